#include "history/timeline.h"

#include <math.h>
#include <sys/param.h>

#include "base/path.h"
#include "history/commit_line.h"
#include "history/run_choice.h"
#include "history/stored_filter.h"
#include "history/track.h"

#define NOWHERE SIZE_MAX

/* track.h says what a place is. */
struct placed_run {
	int64_t id;
	size_t index; /* among the runs, which is its age */
	size_t place;
};

struct layout {
	struct timeline *timeline;
	struct commit_line line;
	struct placed_run *runs; /* by ID */
	size_t places;
	struct point *slots; /* one for each place, for the track at hand */
};

static unsigned read_mixes(const struct strings *names)
{
	if (strings_contain(names, "all"))
		return DIFFERS_IN_HARDWARE | DIFFERS_IN_PHP | DIFFERS_IN_BENCHMARK;
	return (strings_contain(names, "hardware") ? DIFFERS_IN_HARDWARE : 0) |
		(strings_contain(names, "php") ? DIFFERS_IN_PHP : 0) |
		(strings_contain(names, "benchmark") ? DIFFERS_IN_BENCHMARK : 0);
}

/* A load test is of no case of the suite, and must not make a commit look measured. */
static bool is_passed_over(const struct run_facts *run, const struct arguments *arguments)
{
	return arguments->drift && run->instrument == INSTRUMENT_LOAD;
}

static bool read_line(
	struct layout *layout, const char *directory, const struct arguments *arguments, struct error *error)
{
	const struct runs *runs = &layout->timeline->runs;
	json_t *wanted = json_object();
	for (size_t i = 0; i < runs->count; i++)
		if (runs->items[i].commit && run_is_selected(&runs->items[i], arguments) &&
			!is_passed_over(&runs->items[i], arguments))
			json_object_set_new_nocheck(wanted, runs->items[i].commit, json_true());
	char *root = path_repository(directory);
	bool names_commit = arguments->branch || arguments->since;
	if (!root && names_commit)
		error_note(error, "%s needs a git repository, and the project is in none.",
			arguments->branch ? "--branch" : "--since");
	else if (root && (names_commit || json_object_size(wanted)))
		commit_line_read(&layout->line, directory, arguments->branch, arguments->since, wanted, error);
	free(root);
	json_decref(wanted);
	return !error->message;
}

/* A branch that has no commit of its own yet shares its commit with another, but not its changes. */
static bool has_changes_of_line(const struct run_facts *run, const struct commit_line *line)
{
	return run->branch ? strcmp(run->branch, line->name) == 0 : strcmp(line->name, "HEAD") == 0;
}

static size_t place_on_line(struct layout *layout, const json_t *places, const struct run_facts *run)
{
	const json_t *place = run->commit ? json_object_get(places, run->commit) : NULL;
	if (place && (!run->changes || has_changes_of_line(run, &layout->line)))
		return (size_t)json_integer_value(place) + (run->changes != NULL);
	layout->timeline->runs_elsewhere += run->commit != NULL;
	layout->timeline->runs_without_commit += !run->commit;
	return NOWHERE;
}

/* An experiment must neither fail the check for drift nor hide one. */
static void leave_out_changes(struct layout *layout, const struct run_facts *run)
{
	const struct commit_line *line = &layout->line;
	layout->timeline->runs_uncommitted++;
	layout->timeline->has_dirty_tip |= line->count && run->commit && strcmp(run->commit, line->items->hash) == 0;
}

static int by_id(const void *one, const void *other)
{
	int64_t a = ((const struct placed_run *)one)->id;
	int64_t b = ((const struct placed_run *)other)->id;
	return (a > b) - (a < b);
}

static void place_runs(struct layout *layout, const struct arguments *arguments)
{
	struct timeline *timeline = layout->timeline;
	const struct commit_line *line = &layout->line;
	json_t *places = json_object();
	for (size_t i = 0; i < line->count; i++)
		json_object_set_new_nocheck(
			places, line->items[line->count - 1 - i].hash, json_integer(2 * (json_int_t)i));
	layout->runs = xcalloc(timeline->runs.count, sizeof *layout->runs);
	for (size_t i = 0; i < timeline->runs.count; i++) {
		const struct run_facts *run = &timeline->runs.items[i];
		size_t place = NOWHERE;
		if (!run_is_selected(run, arguments))
			timeline->runs_unselected++;
		else if (is_passed_over(run, arguments))
			timeline->runs_of_load++;
		else if (arguments->drift && run->changes)
			leave_out_changes(layout, run);
		else
			place = line->count ? place_on_line(layout, places, run) : 2 * i;
		layout->runs[i] = (struct placed_run){run->id, i, place};
	}
	json_decref(places);
	qsort(layout->runs, timeline->runs.count, sizeof *layout->runs, by_id);
	layout->places = 2 * (line->count ? line->count : timeline->runs.count);
}

static bool has_number(const double *values)
{
	for (size_t i = 0; i < VALUE_COUNT; i++)
		if (!isnan(values[i]))
			return true;
	return false;
}

static bool add_points(const struct layout *layout, const struct store *store, const struct series *series,
	struct points *points, struct error *error)
{
	const struct runs *runs = &layout->timeline->runs;
	struct stored_points stored = {0};
	bool is_read = store_read_points(store, series->id, &stored, error);
	size_t at = 0;
	for (size_t i = 0; i < stored.count; i++) {
		while (at < runs->count && layout->runs[at].id < stored.items[i].run)
			at++;
		const struct placed_run *run = &layout->runs[at];
		/* Another command may have added a run since they were listed. */
		if (at == runs->count || run->id != stored.items[i].run || run->place == NOWHERE)
			continue;
		if (!has_number(stored.items[i].values)) {
			layout->timeline->routes_without_numbers += series->instrument == INSTRUMENT_LOAD;
			continue;
		}
		struct point point = {.station = run->place, .run = &runs->items[run->index], .series = series};
		memcpy(point.values, stored.items[i].values, sizeof point.values);
		APPEND(*points, point);
	}
	free(stored.items);
	return is_read;
}

static bool read_tracks(struct layout *layout, const struct store *store, struct error *error)
{
	const struct series_list *list = &layout->timeline->series;
	struct points points = {0};
	layout->slots = xcalloc(layout->places, sizeof *layout->slots);
	for (size_t i = 0; i < list->count && add_points(layout, store, &list->items[i], &points, error); i++) {
		const struct series *series = &list->items[i];
		if (i + 1 < list->count && series[1].instrument == series->instrument &&
			strcmp(series[1].case_id, series->case_id) == 0)
			continue;
		track_add(layout->timeline, &points, layout->slots);
	}
	free(points.items);
	return !error->message;
}

static struct station station_of_run(const struct run_facts *run)
{
	return (struct station){
		.commit = xstrdup_or_null(run->commit), .date = run->started_at / 1000000, .is_dirty = run->changes};
}

/* `next` is the first commit, counted from the oldest, that no station has passed yet. */
static struct station station_on_line(const struct commit_line *line, size_t place, size_t *next)
{
	const struct line_commit *oldest = &line->items[line->count - 1];
	size_t index = place / 2;
	const struct line_commit *commit = oldest - index;
	struct station station = {
		.commit = xstrdup(commit->hash),
		.subject = xstrdup(commit->subject),
		.date = commit->date,
		.is_dirty = place % 2,
	};
	if (*next)
		station.skipped_commits = index + station.is_dirty - *next;
	for (size_t i = *next ? *next : index; i <= index; i++)
		line_commit_add_tags(oldest - i, &station.releases);
	*next = index + 1;
	return station;
}

/* The places that have a point become the stations. */
static void make_stations(const struct layout *layout)
{
	struct timeline *timeline = layout->timeline;
	const struct track *end = timeline->tracks.items + timeline->tracks.count;
	size_t *stations = xcalloc(layout->places, sizeof *stations);
	for (const struct track *track = timeline->tracks.items; track < end; track++)
		for (size_t i = 0; i < track->count; i++)
			stations[track->points[i].station] = 1;
	size_t next = 0;
	for (size_t place = 0; place < layout->places; place++) {
		if (!stations[place])
			continue;
		stations[place] = timeline->stations.count;
		APPEND(timeline->stations,
			layout->line.count ? station_on_line(&layout->line, place, &next)
					   : station_of_run(&timeline->runs.items[place / 2]));
	}
	for (const struct track *track = timeline->tracks.items; track < end; track++)
		for (size_t i = 0; i < track->count; i++)
			track->points[i].station = stations[track->points[i].station];
	timeline->commits_ahead = next ? layout->line.count - next : 0;
	free(stations);
}

bool timeline_load(struct timeline *timeline, const char *directory, const struct arguments *arguments,
	const struct strings *filters, struct error *error)
{
	*timeline = (struct timeline){.mixes = read_mixes(&arguments->mixes), .mixes_series = arguments->mixes.count};
	struct layout layout = {.timeline = timeline};
	struct store store = {0};
	if (store_open(&store, arguments->history, directory, STORE_READ, error) &&
		store_list_runs(&store, &timeline->runs, error) &&
		stored_filter_series(&store, filters, &timeline->series, error) &&
		read_line(&layout, directory, arguments, error)) {
		timeline->line = layout.line.count ? xstrdup(layout.line.name) : NULL;
		timeline->is_cut = layout.line.is_cut;
		place_runs(&layout, arguments);
		if (timeline->runs.count && read_tracks(&layout, &store, error) && timeline->tracks.count)
			make_stations(&layout);
	}
	free(layout.slots);
	free(layout.runs);
	commit_line_release(&layout.line);
	store_close(&store);
	return !error->message;
}

size_t timeline_last_station(const struct timeline *timeline, enum instrument instrument)
{
	size_t last = 0;
	for (size_t i = 0; i < timeline->tracks.count; i++) {
		const struct track *track = &timeline->tracks.items[i];
		if (track->instrument == instrument)
			last = MAX(last, track->points[track->count - 1].station);
	}
	return last;
}

void timeline_release(struct timeline *timeline)
{
	for (size_t i = 0; i < timeline->stations.count; i++) {
		free(timeline->stations.items[i].commit);
		free(timeline->stations.items[i].subject);
		strings_release(&timeline->stations.items[i].releases);
	}
	for (size_t i = 0; i < timeline->tracks.count; i++)
		free(timeline->tracks.items[i].points);
	free(timeline->stations.items);
	free(timeline->tracks.items);
	free(timeline->line);
	series_list_release(&timeline->series);
	runs_release(&timeline->runs);
	*timeline = (struct timeline){0};
}
