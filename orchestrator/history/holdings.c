#include "history/holdings.h"

#include <math.h>

#include "results/machine.h"

unsigned values_present(const double values[VALUE_COUNT])
{
	unsigned present = 0;
	for (size_t i = 0; i < VALUE_COUNT; i++)
		present |= isnan(values[i]) ? 0 : 1U << i;
	return present;
}

static bool is_like(const struct run_facts *run, const struct run_facts *like)
{
	const json_t *names[] = {json_object_get(run->settings, "on"), json_object_get(like->settings, "on")};
	bool is = run->instrument == like->instrument && run->commit && !run->changes &&
		(names[0] == names[1] || json_equal(names[0], names[1])) &&
		json_equal(run->environment, like->environment) &&
		(run->instrument == INSTRUMENT_COUNT ||
			(run->machine && machine_is_same(like->machine, run->machine, NULL)));
	for (size_t i = 0; is && i < like->tags.count; i++)
		is = strings_contain(&run->tags, like->tags.items[i]);
	return is;
}

static struct holding *row_of(struct holdings *holdings, const char *commit)
{
	if (!json_object_get(holdings->rows, commit)) {
		json_object_set_new_nocheck(holdings->rows, commit, json_integer((json_int_t)holdings->count));
		APPEND(*holdings, xcalloc(holdings->cases->count, sizeof(struct holding)));
	}
	return holdings->items[json_integer_value(json_object_get(holdings->rows, commit))];
}

/* A run that will do. */
struct source {
	int64_t id;
	struct holding *row;
	bool is_replay;
};

struct sources {
	struct source *items; /* by id */
	size_t count;
};

static int compare_sources(const void *first, const void *second)
{
	int64_t one = ((const struct source *)first)->id, other = ((const struct source *)second)->id;
	return (one > other) - (one < other);
}

static void take_points(const struct holdings *holdings, const struct sources *sources,
	const struct stored_points *points, size_t index)
{
	for (const struct stored_point *point = points->items; points->count && point < points->items + points->count;
		point++) {
		const struct source *source = bsearch(&(struct source){.id = point->run}, sources->items,
			sources->count, sizeof *sources->items, compare_sources);
		unsigned present = values_present(point->values);
		if (!source || (present ? (holdings->needed_values & ~present) != 0 : !source->is_replay))
			continue;
		source->row[index].is_known = true;
		memcpy(source->row[index].values, point->values, sizeof point->values);
	}
}

/* Without one, nothing says that the stored result is of the same code. */
static bool has_checksum(const struct bench_case *bench_case, const char *checksum)
{
	return bench_case->benchmark->checksum && strcmp(bench_case->benchmark->checksum, checksum) == 0;
}

static bool read_cases(
	const struct holdings *holdings, const struct store *store, const struct sources *sources, struct error *error)
{
	const struct cases *cases = holdings->cases;
	struct series_list list = {0};
	json_t *indices = json_object();
	for (size_t i = 0; i < cases->count; i++)
		json_object_set_new(indices, cases->items[i]->id, json_integer((json_int_t)i));
	store_list_series(store, &(struct strings){0}, &list, error);
	for (size_t i = 0; !error->message && i < list.count; i++) {
		const struct series *series = &list.items[i];
		const json_t *found = json_object_get(indices, series->case_id);
		size_t index = (size_t)json_integer_value(found);
		struct stored_points points = {0};
		if (found && series->instrument == holdings->like->instrument &&
			has_checksum(cases->items[index], series->checksum) &&
			store_read_points(store, series->id, &points, error))
			take_points(holdings, sources, &points, index);
		free(points.items);
	}
	json_decref(indices);
	series_list_release(&list);
	return !error->message;
}

bool holdings_read(struct holdings *holdings, const struct store *store, struct error *error)
{
	struct runs runs = {0};
	struct sources sources = {0};
	holdings->rows = json_object();
	store_list_runs(store, &runs, error);
	for (size_t i = 0; !error->message && i < runs.count; i++) {
		const struct run_facts *run = &runs.items[i];
		if (!is_like(run, holdings->like))
			continue;
		struct source source = {
			run->id, row_of(holdings, run->commit), json_object_get(run->settings, SETTING_OF_REPLAY)};
		APPEND(sources, source);
	}
	if (sources.count) {
		qsort(sources.items, sources.count, sizeof *sources.items, compare_sources);
		read_cases(holdings, store, &sources, error);
	}
	free(sources.items);
	runs_release(&runs);
	return !error->message;
}

const struct holding *holdings_find(const struct holdings *holdings, const char *commit, size_t index)
{
	const json_t *row = json_object_get(holdings->rows, commit);
	const struct holding *holding = row ? &holdings->items[json_integer_value(row)][index] : NULL;
	return holding && holding->is_known ? holding : NULL;
}

void holdings_release(struct holdings *holdings)
{
	for (size_t i = 0; i < holdings->count; i++)
		free(holdings->items[i]);
	free(holdings->items);
	json_decref(holdings->rows);
	*holdings = (struct holdings){0};
}
