#include "discover/filter.h"

#include <ctype.h>

#include "base/text.h"
#include "process/message.h"

/* The search for what was meant reads the filter once for each byte of each ID. */
enum {
	LONGEST_ADVISED_FILTER = 1000
};

bool filter_looks_like_pattern(const char *filter)
{
	return filter[0] && strchr("/~#", filter[0]);
}

/* PHP matches these, so that a pattern means what PHP's users expect. */
static size_t match_pattern(bool *chosen, const struct cases *cases, const char *pattern, struct suite_process *process,
	char **problem, struct error *error)
{
	json_t *ids = json_array();
	for (size_t i = 0; i < cases->count; i++)
		json_array_append_new(ids, message_encode(cases->items[i]->id));
	json_t *request = message_new("match", json_pack("{so so}", "pattern", message_encode(pattern), "ids", ids));
	json_t *answer = suite_process_ask(process, request, NULL, NULL, error);
	const json_t *matches = json_object_get(answer, "matches");
	size_t count = json_array_size(matches);
	for (size_t i = 0; i < count; i++) {
		size_t index = (size_t)json_integer_value(json_array_get(matches, i));
		if (index < cases->count)
			chosen[index] = true;
	}
	*problem = message_string(answer, "problem");
	json_decref(answer);
	return count;
}

static const char *skip_signs(const char *text)
{
	while (ispunct((unsigned char)*text) || *text == ' ')
		text++;
	return text;
}

/* The length of the ID's start that is the filter but for case and signs, or 0. */
static size_t match_loosely(const char *id, const char *filter)
{
	const char *end = id;
	for (filter = skip_signs(filter); *filter; filter = skip_signs(filter + 1)) {
		end = end == id ? end : skip_signs(end);
		if (tolower((unsigned char)*end++) != tolower((unsigned char)*filter))
			return 0;
	}
	return (size_t)(end - id);
}

/* Shells drop backslashes, JSON doubles them, and editors copy a method as \App\SortBench::benchSort(). */
static char *advise(const struct cases *cases, const char *filter)
{
	if (!filter_looks_like_pattern(filter) && strpbrk(filter, "*|^$"))
		return xstrdup("A regular expression needs delimiters, like /Sort.*10$/.");
	bool searches = !filter_looks_like_pattern(filter) && strlen(filter) <= LONGEST_ADVISED_FILTER;
	for (size_t i = 0; searches && i < cases->count; i++) {
		for (const char *start = cases->items[i]->id; *start; start++) {
			size_t length = match_loosely(start, filter);
			if (length == strlen(filter) && text_starts_with(start, filter))
				return xstrdup("The name and the value of a parameter must be given in full.");
			if (length)
				return xformat("Did you mean '%.*s'?", (int)length, start);
		}
	}
	return xstrdup("\"tally list\" shows the IDs.");
}

/* Of a benchmark with #[Params], n=10 means that name and that value, and neither len=10 nor n=100. */
static bool id_contains(const struct bench_case *bench_case, const char *text)
{
	if (!strchr(text, '=') || !json_object_get(bench_case->benchmark->plan, "params"))
		return strstr(bench_case->id, text);
	size_t length = strlen(text);
	bool starts_with_name = text[0] != '=' && text[strcspn(text, "@,=")] == '=';
	bool ends_with_value = !strchr("=,", text[length - 1]);
	for (const char *at = bench_case->id; (at = strstr(at, text)); at++)
		if ((!starts_with_name || (at > bench_case->id && strchr("@,", at[-1]))) &&
			(!ends_with_value || !at[length] || at[length] == ','))
			return true;
	return false;
}

static bool apply(
	bool *chosen, const struct cases *cases, const char *filter, struct suite_process *process, struct error *error)
{
	/* A name may be typed as it is or as IDs show it. */
	char *text = text_escaped(filter, TEXT_LINE);
	char *problem = NULL;
	size_t count = 0;
	for (size_t i = 0; i < cases->count; i++) {
		bool contains = id_contains(cases->items[i], text) || id_contains(cases->items[i], filter);
		chosen[i] |= contains;
		count += contains;
	}
	if (filter_looks_like_pattern(filter))
		count += match_pattern(chosen, cases, filter, process, &problem, error);
	if (!count && problem) {
		error_note(
			error, "The filter \"%s\" matches no case, and is no regular expression: %s.", text, problem);
	} else if (!count) {
		char *advice = advise(cases, text);
		error_note(error, "The filter \"%s\" matches no case. %s", text, advice);
		free(advice);
	}
	free(problem);
	free(text);
	return !error->message;
}

bool filter_cases(struct cases *selected, const struct suite *suite, const struct strings *filters,
	struct suite_process *process, struct error *error)
{
	bool *chosen = xcalloc(suite->cases.count, sizeof *chosen);
	bool matched = true;
	for (size_t i = 0; matched && i < filters->count; i++)
		matched = apply(chosen, &suite->cases, filters->items[i], process, error);
	for (size_t i = 0; i < suite->cases.count; i++)
		if (chosen[i] || !filters->count)
			APPEND(*selected, suite->cases.items[i]);
	free(chosen);
	return matched;
}

bool cases_drop_skipped(struct cases *cases, struct error *error)
{
	size_t kept = 0;
	for (size_t i = 0; i < cases->count; i++) {
		struct bench_case *bench_case = cases->items[i];
		if (!bench_case->benchmark->skip_reason) {
			cases->items[kept++] = bench_case;
			continue;
		}
		char *reason = text_escaped(bench_case->benchmark->skip_reason, TEXT_LINE);
		fprintf(stderr, "%s is skipped: %s\n", bench_case->id, reason);
		free(reason);
	}
	cases->count = kept;
	return kept || error_set(error, "Every selected case is skipped.");
}
