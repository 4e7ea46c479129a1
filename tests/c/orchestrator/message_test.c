#include "../check.h"
#include "process/message.h"

static void test_any_bytes_survive_a_message(void)
{
	uint64_t seed = 4;
	for (int round = 0; round < 5000; round++) {
		char bytes[24];
		size_t length = random_below(&seed, sizeof bytes);
		for (size_t i = 0; i < length; i++)
			bytes[i] = random_below(&seed, 2) ? "%41\"\\\n"[random_below(&seed, 7)]
							  : (char)random_below(&seed, 256);
		json_t *sent = message_new("test", json_pack("{so}", "bytes", message_encode_bytes(bytes, length)));
		char *line = json_dumps(sent, JSON_COMPACT);
		json_t *received = message_parse(line, strlen(line));
		struct buffer decoded = {0};
		message_decode(&decoded, json_object_get(received, "bytes"));
		CHECK(!strchr(line, '\n') && message_is(received, "test"));
		CHECK(decoded.length == length && memcmp(buffer_text(&decoded), bytes, length) == 0);
		buffer_release(&decoded);
		json_decref(received);
		free(line);
		json_decref(sent);
	}
}

static void test_other_lines_are_refused(void)
{
	const char *lines[] = {"", "[]", "{\"type\":\"a\"}", "{\"version\":0,\"type\":\"a\"}", "{\"version\":1,\"ty"};
	for (size_t i = 0; i < COUNT_OF(lines); i++)
		CHECK(!message_parse(lines[i], strlen(lines[i])));
}

static void test_a_string_loses_nothing(void)
{
	json_t *object = json_pack("{ss si}", "text", "a%00b%zz%4", "number", 1);
	char *text = message_string(object, "text");
	CHECK_TEXT(text, "a\\x00b%zz%4");
	CHECK(!message_string(object, "number"));
	free(text);
	json_decref(object);
}

int main(void)
{
	test_any_bytes_survive_a_message();
	test_other_lines_are_refused();
	test_a_string_loses_nothing();
	return check_finish("message");
}
