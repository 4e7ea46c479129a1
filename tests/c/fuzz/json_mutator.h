/*
 * For targets that read JSON documents, one after the other. Changed bytes seldom get past jansson, whose
 * coverage libFuzzer cannot see either, so most mutations change one value of a parsed document instead.
 */
#ifndef TESTS_JSON_MUTATOR_H
#define TESTS_JSON_MUTATOR_H
#ifdef WITH_LIBFUZZER

#include <jansson.h>
#include <sys/param.h>

#include "../check.h"
#include "fuzz.h"

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t length, size_t most);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t length, size_t most, unsigned seed);

struct place {
	json_t *parent;
	const char *key; /* NULL in an array */
	size_t index;
	json_t *value;
};

struct places {
	struct place *items;
	size_t count;
};

static void list_places(json_t *parent, struct places *places)
{
	const char *key;
	size_t index;
	json_t *value;
	json_object_foreach (parent, key, value) {
		APPEND(*places, ((struct place){parent, key, 0, value}));
		list_places(value, places);
	}
	json_array_foreach (parent, index, value) {
		APPEND(*places, ((struct place){parent, NULL, index, value}));
		list_places(value, places);
	}
}

static json_t *mutate_string(const json_t *string)
{
	uint8_t bytes[300];
	size_t length = MIN(json_string_length(string), sizeof bytes);
	memcpy(bytes, json_string_value(string), length);
	json_t *changed = json_stringn((char *)bytes, LLVMFuzzerMutate(bytes, length, sizeof bytes));
	return changed ? changed : json_string("%00%FF%");
}

static json_t *new_value(const struct places *places, const json_t *old, uint64_t *seed)
{
	static const char *const awkward[] = {"null", "true", "false", "[]", "{}", "\"\"", "0", "-1", "1", "2", "101",
		"0.5", "1e308", "-1e308", "4294967297", "9000000000000000", "9000000000000001", "9223372036854775807",
		"-9223372036854775808"};
	if (json_is_string(old) && random_below(seed, 3))
		return mutate_string(old);
	if (random_below(seed, 2))
		return json_deep_copy(places->items[random_below(seed, (uint32_t)places->count)].value);
	return json_loads(awkward[random_below(seed, COUNT_OF(awkward))], JSON_DECODE_ANY, NULL);
}

static void mutate_place(const struct places *places, uint64_t *seed)
{
	struct place at = places->items[random_below(seed, (uint32_t)places->count)];
	struct place other = places->items[random_below(seed, (uint32_t)places->count)];
	uint32_t kind = random_below(seed, 6);
	if (kind == 0 && at.key)
		json_object_del(at.parent, at.key);
	else if (kind == 0)
		json_array_remove(at.parent, at.index);
	else if (kind == 1 && at.key)
		json_object_set_new(at.parent, other.key ? other.key : "other", json_deep_copy(other.value));
	else if (kind == 1)
		json_array_insert_new(at.parent, at.index, json_deep_copy(at.value));
	else if (at.key)
		json_object_set_new(at.parent, at.key, new_value(places, at.value, seed));
	else
		json_array_set_new(at.parent, at.index, new_value(places, at.value, seed));
}

static json_t *read_documents(const uint8_t *bytes, size_t length)
{
	json_t *documents = json_array();
	json_error_t end;
	for (size_t at = 0; at < length; at += (size_t)end.position)
		if (json_array_append_new(
			    documents, json_loadb((const char *)bytes + at, length - at, JSON_DISABLE_EOF_CHECK, &end)))
			break;
	return documents;
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t length, size_t most, unsigned seed)
{
	uint64_t state = seed;
	json_t *documents = read_documents(bytes, length);
	struct places places = {0};
	struct buffer out = {0};
	list_places(documents, &places);
	if (places.count && random_below(&state, 8)) {
		mutate_place(&places, &state);
		for (size_t i = 0; i < json_array_size(documents); i++) {
			char *line = json_dumps(json_array_get(documents, i), JSON_COMPACT | JSON_ENCODE_ANY);
			buffer_printf(&out, "%s\n", line ? line : "");
			free(line);
		}
	}
	if (out.length && out.length <= most)
		memcpy(bytes, out.bytes, length = out.length);
	else
		length = LLVMFuzzerMutate(bytes, length, most);
	buffer_release(&out);
	free(places.items);
	json_decref(documents);
	return length;
}

#endif
#endif
