#include "assertion/check.h"

#include "assertion/evaluate.h"
#include "base/text.h"

struct sides {
	const struct timing *variant;
	const struct timing *baseline; /* or NULL */
	struct {
		double **items;
		size_t count;
	} lists; /* that were handed out */
};

bool assertions_need_memory(const struct benchmark *benchmark)
{
	for (size_t i = 0; i < benchmark->assertions.count; i++)
		if (strstr(benchmark->assertions.items[i], ".mem."))
			return true;
	return false;
}

/* Below 0 if Tally does not have it. */
static double quantity_of(const struct timing *timing, const struct sample *sample, const char *name)
{
	if (strcmp(name, "time.avg") == 0)
		return sample->real / 1e3;
	if (strcmp(name, "time.net") == 0)
		return sample->real / 1e3 * (double)timing->calls;
	if (strcmp(name, "time.revs") == 0)
		return (double)timing->calls;
	const json_t *bytes =
		text_starts_with(name, "mem.") ? json_object_get(timing->process_memory, name + strlen("mem.")) : NULL;
	return json_is_integer(bytes) ? json_number_value(bytes) : -1;
}

static struct value look_up(void *context, const char *name, struct error *error)
{
	struct sides *sides = context;
	bool is_baseline = text_starts_with(name, "baseline.");
	const struct timing *timing = is_baseline ? sides->baseline : sides->variant;
	const char *quantity = is_baseline || text_starts_with(name, "variant.") ? strchr(name, '.') + 1 : "";
	if (!timing)
		error_note(error, "It needs a baseline from this machine: use --compare or --against.");
	else if (quantity_of(timing, timing->samples.items, quantity) < 0)
		error_note(error, "Tally has no value for %s.", name);
	if (!timing || error->message)
		return (struct value){0};
	double *list = xcalloc(timing->samples.count, sizeof *list);
	for (size_t i = 0; i < timing->samples.count; i++)
		list[i] = quantity_of(timing, &timing->samples.items[i], quantity);
	APPEND(sides->lists, list);
	return (struct value){VALUE_LIST, .items = list, .count = timing->samples.count};
}

static const struct timing *baseline_of(const struct timing *timing, const struct timing_comparisons *comparisons)
{
	if (!comparisons || comparisons->kind == COMPARED_WITHIN_GROUPS || comparisons->gives_no_verdicts)
		return NULL;
	for (size_t i = 0; i < comparisons->count; i++) {
		const struct timing_comparison *pair = &comparisons->items[i];
		if (pair->after == timing && pair->before && pair->before->samples.count)
			return pair->before;
	}
	return NULL;
}

static void check(struct timing *timing, const char *expression, const struct timing_comparisons *comparisons)
{
	struct sides sides = {.variant = timing, .baseline = baseline_of(timing, comparisons)};
	struct buffer compared = {0};
	struct error obstacle = {0};
	if (!assertion_holds(expression, (struct assertion_source){look_up, &sides}, &compared, &obstacle)) {
		char *sentence = obstacle.message
			? xformat("\"%s\" cannot be checked. %s", expression, obstacle.message)
			: xformat("\"%s\" does not hold: %s.", expression, buffer_text(&compared));
		strings_take(&timing->failed_assertions, text_escaped(sentence, TEXT_LINE));
		free(sentence);
	}
	for (size_t i = 0; i < sides.lists.count; i++)
		free(sides.lists.items[i]);
	free(sides.lists.items);
	error_release(&obstacle);
	buffer_release(&compared);
}

void assertions_check(const struct timings *timings, const struct timing_comparisons *comparisons)
{
	for (size_t i = 0; i < timings->count; i++) {
		struct timing *timing = timings->items[i];
		const struct benchmark *benchmark = timing->bench_case ? timing->bench_case->benchmark : NULL;
		for (size_t j = 0; benchmark && timing->samples.count && j < benchmark->assertions.count; j++)
			check(timing, benchmark->assertions.items[j], comparisons);
	}
}
