/* The paths of a size reach PHP as they were written, whatever bytes their keys have. */
#include "discover/sizes.h"
#include "fuzz.h"
#include "process/message.h"

static const char *const parameters[] = {"a", "items", "log", "größe"};

static bool parse(struct expression *size, const char *text)
{
	struct error error = {0};
	struct expression_scope scope = {parameters, COUNT_OF(parameters), .has_paths = true};
	return fuzz_outcome(expression_parse(size, text, &scope, &error), &error);
}

static void require_path(const char *text, const struct strings *path)
{
	struct expression alone;
	if (strlen(text) > EXPRESSION_MOST_BYTES)
		return;
	REQUIRE(parse(&alone, text) && alone.inputs.count == 1 && alone.inputs.items[0].path.count == path->count);
	for (size_t i = 0; i < path->count; i++)
		REQUIRE(strcmp(alone.inputs.items[0].path.items[i], path->items[i]) == 0);
	expression_release(&alone);
}

static void check_input(const char *text, const struct expression_input *input, const json_t *sent)
{
	REQUIRE(input->start < input->end && input->end <= strlen(text) && json_array_size(sent) == input->path.count);
	char *underlined = strndup(text + input->start, input->end - input->start);
	require_path(underlined, &input->path);
	free(underlined);

	struct buffer quoted = {0};
	for (size_t i = 0; i < input->path.count; i++) {
		char *key = message_text(json_array_get(sent, i));
		buffer_add(&quoted, i ? "['" : "");
		for (const char *at = key; *at; at++) {
			buffer_repeat(&quoted, '\\', *at == '\'' || *at == '\\');
			buffer_append(&quoted, at, 1);
		}
		buffer_add(&quoted, i ? "']" : "");
		free(key);
	}
	require_path(quoted.bytes, &input->path);
	buffer_release(&quoted);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
	char *text = fuzz_text(bytes, length);
	struct strings names = {0};
	strings_add_all(&names, parameters, COUNT_OF(parameters));
	json_t *question = json_pack("{so so}", "size", message_encode(text), "parameters", message_encode_all(&names));
	json_t *reply = sizes_paths(question);
	const json_t *paths = json_object_get(reply, "paths");
	struct expression size;
	bool parsed = parse(&size, text);
	REQUIRE(json_array_size(paths) == (parsed ? size.inputs.count : 0));
	for (size_t i = 0; i < json_array_size(paths); i++)
		check_input(text, &size.inputs.items[i], json_array_get(paths, i));
	expression_release(&size);
	json_decref(reply);
	json_decref(question);
	strings_release(&names);
	free(text);
	return 0;
}
