#include "results/environment.h"

#include <sys/utsname.h>
#include <unistd.h>

#include "base/text.h"
#include "process/message.h"

enum {
	MOST_FACTS = 200,
	LONGEST_FACT = 10000
};

static void add_php_facts(json_t *environment, json_t *facts)
{
	const char *key;
	json_t *encoded;
	json_object_foreach (facts, key, encoded) {
		char *value = message_string(facts, key);
		char *escaped = text_escaped(value ? value : "", TEXT_LINE);
		json_object_set_new(environment, key, json_string(escaped));
		free(escaped);
		free(value);
	}
}

/* glibc and PHP pick their string functions by this. Valgrind hides the rest of the processor. */
static const char *vector_instructions(void)
{
#ifdef __x86_64__
	return __builtin_cpu_supports("avx2") ? " with AVX2" : " without AVX2";
#else
	return "";
#endif
}

json_t *environment_describe(const json_t *php_build, const char *engine)
{
	struct utsname system;
	char libc[64] = "other than glibc";
	json_t *environment = json_object();
	uname(&system);
#ifdef _CS_GNU_LIBC_VERSION
	confstr(_CS_GNU_LIBC_VERSION, libc, sizeof libc);
#endif
	add_php_facts(environment, json_object_get(php_build, "facts"));
	json_object_set_new(environment, "libc", json_string(libc));
	json_object_set_new(environment, "architecture", json_sprintf("%s%s", system.machine, vector_instructions()));
	json_object_set_new(environment, "engine", json_string(engine));
	return environment;
}

bool environment_is_valid(const json_t *environment)
{
	const char *key;
	json_t *value;
	json_object_foreach ((json_t *)environment, key, value)
		if (!json_is_string(value) || json_string_length(value) > LONGEST_FACT)
			return false;
	return json_object_size(environment) > 0 && json_object_size(environment) <= MOST_FACTS;
}

static void add_missing_words(struct buffer *out, const char *label, const char *text, const char *other)
{
	struct strings words = {0};
	struct strings others = {0};
	strings_split(&words, text, ' ');
	strings_split(&others, other, ' ');
	size_t before = out->length;
	for (size_t i = 0; i < words.count; i++) {
		if (strings_contain(&others, words.items[i]))
			continue;
		if (out->length == before)
			buffer_printf(out, "%s%s", before ? ";" : "", label);
		buffer_printf(out, " %s", words.items[i]);
	}
	strings_release(&others);
	strings_release(&words);
}

/* Of a long list, only what came and went is worth reading. */
static char *describe_change(const char *key, const char *now, const char *before)
{
	struct buffer words = {0};
	if (now && before && (strcmp(key, "extensions") == 0 || strcmp(key, "settings") == 0)) {
		add_missing_words(&words, " now with", now, before);
		add_missing_words(&words, " no longer with", before, now);
	}
	char *line = words.length
		? xformat("%s:%s", key, words.bytes)
		: xformat("%s: %s, was %s", key, now ? now : "not known", before ? before : "not known");
	buffer_release(&words);
	return line;
}

void environment_compare(const json_t *now, const json_t *before, struct strings *changes)
{
	json_t *both = json_copy((json_t *)now);
	json_object_update_missing(both, (json_t *)before);
	const char *key;
	json_t *value;
	json_object_foreach (both, key, value) {
		const json_t *new_value = json_object_get(now, key);
		const json_t *old_value = json_object_get(before, key);
		if (!json_equal(new_value, old_value))
			strings_take(changes,
				describe_change(key, json_string_value(new_value), json_string_value(old_value)));
	}
	json_decref(both);
}
