#include "process/message.h"

#include <ctype.h>

#include "base/path.h"
#include "protocol.h"

json_t *message_new(const char *type, json_t *members)
{
	json_object_set_new(members, "version", json_integer(PROTOCOL_VERSION));
	json_object_set_new(members, "type", json_string(type));
	return members;
}

json_t *message_parse(const char *line, size_t length)
{
	json_t *message = json_loadb(line, length, 0, NULL);
	if (message_integer(message, "version") == PROTOCOL_VERSION && json_is_string(json_object_get(message, "type")))
		return message;
	json_decref(message);
	return NULL;
}

bool message_is(const json_t *message, const char *type)
{
	const char *actual = json_string_value(json_object_get(message, "type"));
	return actual && strcmp(actual, type) == 0;
}

json_t *message_encode_bytes(const char *bytes, size_t length)
{
	static const char hex[] = "0123456789ABCDEF";
	struct buffer encoded = {0};
	for (size_t i = 0; i < length; i++) {
		unsigned char byte = (unsigned char)bytes[i];
		if (byte < 0x80 && byte != '%' && byte)
			buffer_append(&encoded, &bytes[i], 1);
		else
			buffer_append(&encoded, (char[]){'%', hex[byte >> 4], hex[byte & 15]}, 3);
	}
	json_t *string = json_stringn_nocheck(buffer_text(&encoded), encoded.length);
	buffer_release(&encoded);
	return string;
}

json_t *message_encode(const char *text)
{
	return text ? message_encode_bytes(text, strlen(text)) : json_null();
}

json_t *message_encode_all(const struct strings *texts)
{
	json_t *array = json_array();
	for (size_t i = 0; i < texts->count; i++)
		json_array_append_new(array, message_encode(texts->items[i]));
	return array;
}

void message_decode(struct buffer *out, const json_t *string)
{
	for (const char *text = json_string_value(string); text && *text;) {
		size_t plain = strcspn(text, "%");
		if (!plain && isxdigit((unsigned char)text[1]) && isxdigit((unsigned char)text[2])) {
			buffer_repeat(out, (char)strtol((char[]){text[1], text[2], '\0'}, NULL, 16), 1);
			text += 3;
		} else {
			buffer_append(out, text, plain ? plain : 1);
			text += plain ? plain : 1;
		}
	}
}

char *message_text(const json_t *string)
{
	struct buffer bytes = {0};
	message_decode(&bytes, string);
	const char *start = buffer_text(&bytes);
	if (strlen(start) == bytes.length)
		return buffer_detach(&bytes);
	struct buffer text = {0};
	for (size_t at = 0; at <= bytes.length; at += strlen(start + at) + 1)
		buffer_printf(&text, "%s%s", at ? "\\x00" : "", start + at);
	buffer_release(&bytes);
	return buffer_detach(&text);
}

char *message_string(const json_t *object, const char *key)
{
	const json_t *string = json_object_get(object, key);
	return json_is_string(string) ? message_text(string) : NULL;
}

void message_strings(const json_t *object, const char *key, struct strings *out)
{
	const json_t *array = json_object_get(object, key);
	for (size_t i = 0; i < json_array_size(array); i++)
		strings_take(out, message_text(json_array_get(array, i)));
}

bool message_is_count(const json_t *number, json_int_t most)
{
	return json_is_integer(number) && json_integer_value(number) >= 0 && json_integer_value(number) <= most;
}

json_int_t message_integer(const json_t *object, const char *key)
{
	return json_integer_value(json_object_get(object, key));
}

char *message_location(const json_t *object)
{
	char *file = message_string(object, "file");
	json_int_t line = message_integer(object, "line");
	char *location = NULL;
	if (file && *file)
		location =
			line ? xformat("%s:%" JSON_INTEGER_FORMAT, path_shown(file), line) : xstrdup(path_shown(file));
	free(file);
	return location;
}
