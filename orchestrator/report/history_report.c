#include "report/history_report.h"

#include <inttypes.h>
#include <math.h>
#include <sys/param.h>

#include "base/text.h"
#include "history/run_choice.h"
#include "report/json.h"
#include "statistics/summary.h"

enum {
	DOCUMENT_VERSION = 1,
	SPARKLINE_WIDTH = 16,
	RUNS_WIDTH = 80
};

static const char *const bars[] = {"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};

/* The least that the full height stands for, so that wobble and noise stay low. */
static const double LEAST_COUNTED_RANGE = 0.02;
static const double LEAST_TIMED_RANGE = 0.2;

/* The first point that reached the least value, or the highest rate. */
static size_t find_best(const struct quantity *quantity, const struct course *course)
{
	size_t best = 0;
	for (size_t i = 1; i < course->count; i++)
		if (quantity_is_rate(quantity) ? course->values[i] > course->values[best]
					       : course->values[i] < course->values[best])
			best = i;
	return best;
}

/* Of more points than bars it shows evenly spaced counts, from the first to the last, or else medians. */
static void add_sparkline(struct buffer *out, const struct quantity *quantity, const struct course *course, double best)
{
	size_t width = MIN(course->count, SPARKLINE_WIDTH);
	double heights[SPARKLINE_WIDTH];
	bool is_exact = quantity_is_exact(quantity);
	double range = best * (is_exact ? LEAST_COUNTED_RANGE : LEAST_TIMED_RANGE);
	for (size_t i = 0; i < width; i++) {
		size_t start = i * course->count / width;
		size_t end = (i + 1) * course->count / width;
		size_t sample = width > 1 ? i * (course->count - 1) / (width - 1) : 0;
		double value =
			is_exact ? course->values[sample] : statistics_median(course->values + start, end - start);
		heights[i] = fabs(value - best);
		range = fmax(range, heights[i]);
	}
	size_t top = COUNT_OF(bars) - 1;
	for (size_t i = 0; i < width; i++) {
		size_t from_best = heights[i] > 0 ? (size_t)lround(fmin(heights[i] / range, 1) * (double)top) : 0;
		buffer_add(out, bars[quantity_is_rate(quantity) ? top - from_best : from_best]);
	}
}

static void add_row(struct block *table, const struct quantity *quantity, const struct track *track,
	const struct course *course, bool is_old)
{
	size_t best_at = find_best(quantity, course);
	double best = course->values[best_at];
	double last = course->values[course->count - 1];
	struct buffer text = {0};
	add_sparkline(&text, quantity, course, best);
	table_add_cell(table, TONE_PLAIN, track->case_id);
	table_add_cell(table, TONE_PLAIN, buffer_text(&text));
	buffer_truncate(&text, 0);
	buffer_printf(&text, "%s%s", is_old ? "*" : "", quantity_text(quantity, last, best).text);
	table_add_cell(table, TONE_PLAIN, buffer_text(&text));
	table_add_cell(table, TONE_PLAIN, quantity_change_text(quantity, best, last - best).text);
	table_add_cell(table, TONE_PLAIN, quantity_text(quantity, best, best).text);
	table_add_cell(table, TONE_PLAIN, run_place_text(track->points[course->points[best_at]].run).text);
	buffer_release(&text);
}

/* Sizes in IDs then rise. */
static int by_id(const void *left, const void *right)
{
	return strverscmp(((const struct track *)left)->case_id, ((const struct track *)right)->case_id);
}

/* Whether any case has the quantity. */
static bool add_table(
	struct document *document, const struct timeline *timeline, const struct quantity *quantity, bool *has_old)
{
	struct block *table = NULL;
	size_t last_station = timeline_last_station(timeline, quantity->instrument);
	struct track *sorted = xcalloc(timeline->tracks.count, sizeof *sorted);
	memcpy(sorted, timeline->tracks.items, timeline->tracks.count * sizeof *sorted);
	qsort(sorted, timeline->tracks.count, sizeof *sorted, by_id);
	for (const struct track *track = sorted; track < sorted + timeline->tracks.count; track++) {
		if (track->instrument != quantity->instrument)
			continue;
		struct course course = timeline_course(timeline, track, quantity->value);
		if (course.count && !table) {
			table = document_add_table(document, 1,
				(const char *[]){quantity->title, "Trend", "Last", "Distance", "Best", "At", NULL});
			table->kind = BLOCK_CASE_TABLE;
		}
		if (course.count) {
			bool is_old = track->points[course.points[course.count - 1]].station < last_station;
			add_row(table, quantity, track, &course, is_old);
			*has_old |= is_old;
		}
		course_release(&course);
	}
	free(sorted);
	return table;
}

static bool is_asked_for(const struct history_report *report, const struct quantity *quantity)
{
	return !report->metric || strcmp(report->metric, quantity->key) == 0;
}

static void add_tables(struct document *document, const struct history_report *report)
{
	enum instrument shown = 0;
	bool has_old = false;
	for (const struct quantity *quantity = quantities; quantity < quantities + QUANTITY_COUNT; quantity++)
		if (is_asked_for(report, quantity) &&
			(report->shows_every_metric || quantity->is_always_shown || shown != quantity->instrument) &&
			add_table(document, report->timeline, quantity, &has_old))
			shown = quantity->instrument;
	if (!shown)
		document_add(document, BLOCK_TEXT, TONE_NOTICE, "None of these runs measured %s.", report->metric);
	if (has_old)
		document_add(document, BLOCK_TEXT, TONE_PLAIN, "* Not measured as lately as the others.");
}

struct shown_run {
	const struct run_facts *facts;
	size_t station;
};

struct shown_runs {
	struct shown_run *items;
	size_t count;
};

static int by_station(const void *left_item, const void *right_item)
{
	const struct shown_run *left = left_item, *right = right_item;
	if (left->station != right->station)
		return left->station < right->station ? -1 : 1;
	return (left->facts > right->facts) - (left->facts < right->facts);
}

/* Those that the numbers come from. The caller frees the items. */
static struct shown_runs find_runs(const struct timeline *timeline)
{
	struct shown_runs runs = {0};
	bool *is_seen = xcalloc(timeline->runs.count, sizeof *is_seen);
	for (size_t i = 0; i < timeline->tracks.count; i++) {
		const struct track *track = &timeline->tracks.items[i];
		for (const struct point *point = track->points; point < track->points + track->count; point++) {
			bool *seen = &is_seen[point->run - timeline->runs.items];
			if (*seen || !timeline_compares(timeline, track, point))
				continue;
			*seen = true;
			APPEND(runs, ((struct shown_run){point->run, point->station}));
		}
	}
	free(is_seen);
	if (runs.count)
		qsort(runs.items, runs.count, sizeof *runs.items, by_station);
	return runs;
}

static void add_about(struct block *table, const struct station *station, const struct run_facts *run, size_t columns)
{
	struct buffer about = {0};
	struct buffer shown = {0};
	for (size_t i = 0; i < run->tags.count; i++)
		buffer_printf(&about, "[%s] ", run->tags.items[i]);
	if (station->releases.count)
		buffer_printf(&about, "(%s) ", station->releases.items[station->releases.count - 1]);
	buffer_add(&about, station->is_dirty ? "Uncommitted changes" : station->subject ? station->subject : "");
	history_add_short(&shown, buffer_text(&about), columns);
	table_add_cell(table, TONE_PLAIN, buffer_text(&shown));
	buffer_release(&about);
	buffer_release(&shown);
}

static void add_runs(struct document *document, const struct history_report *report)
{
	const struct timeline *timeline = report->timeline;
	struct shown_runs runs = find_runs(timeline);
	size_t shown = MIN(runs.count, report->most_runs);
	char *limit = shown < runs.count ? xformat(", the last %zu listed", shown) : xstrdup("");
	document_add(document, BLOCK_HEADING, TONE_PLAIN, "History%s%s: %zu run%s%s", timeline->line ? " of " : "",
		timeline->line ? timeline->line : "", runs.count, text_plural(runs.count), limit);
	free(limit);
	struct block *table =
		document_add_table(document, 5, (const char *[]){"Run", "Commit", "Started", "Kind", "", NULL});
	size_t taken = strlen("  123456   1234567+   2000-01-01 00:00   count   ");
	for (const struct shown_run *run = runs.items + runs.count - shown; shown--; run++) {
		char id[32];
		snprintf(id, sizeof id, "%" PRId64, run->facts->id);
		table_add_cell(table, TONE_PLAIN, id);
		table_add_cell(table, TONE_PLAIN, run->facts->commit ? run_place_text(run->facts).text : "-");
		table_add_cell(table, TONE_PLAIN, run_start_text(run->facts).text);
		table_add_cell(table, TONE_PLAIN, instrument_key(run->facts->instrument));
		add_about(table, &timeline->stations.items[run->station], run->facts, RUNS_WIDTH - taken);
	}
	free(runs.items);
}

static void compose(struct document *document, const void *subject, struct room room)
{
	const struct history_report *report = subject;
	add_runs(document, report);
	add_tables(document, report);
	for (size_t i = 0; i < report->notes->count; i++)
		document_add(document, BLOCK_TEXT, TONE_NOTICE, "%s", report->notes->items[i]);
}

struct composer composer_of_history(const struct history_report *report)
{
	return (struct composer){compose, report};
}

static json_t *runs_json(const struct timeline *timeline)
{
	struct shown_runs runs = find_runs(timeline);
	json_t *array = json_array();
	for (size_t i = 0; i < runs.count; i++) {
		const struct run_facts *run = runs.items[i].facts;
		const struct station *station = &timeline->stations.items[runs.items[i].station];
		json_array_append_new(array,
			json_pack("{sI ss sI so so so sb sb so so}", "run", (json_int_t)run->id, "instrument",
				instrument_key(run->instrument), "startedAt", (json_int_t)run->started_at, "commit",
				json_text(run->commit), "subject", json_text(station->subject), "releases",
				json_texts(&station->releases), "dirty", station->is_dirty, "replayed",
				run->is_replayed, "on", json_text(run_environment_name(run)), "tags",
				json_texts(&run->tags)));
	}
	free(runs.items);
	return array;
}

static json_t *course_json(const struct quantity *quantity, const struct track *track, const struct course *course)
{
	json_t *runs = json_array();
	json_t *values = json_array();
	for (size_t i = 0; i < course->count; i++) {
		json_array_append_new(runs, json_integer(track->points[course->points[i]].run->id));
		json_array_append_new(values, quantity_json(quantity, course->values[i]));
	}
	size_t best = find_best(quantity, course);
	size_t last = course->count - 1;
	return json_pack("{so ss ss sO sO sO so so so}", "id", json_text(track->case_id), "instrument",
		instrument_key(track->instrument), "metric", quantity->key, "last", json_array_get(values, last),
		"best", json_array_get(values, best), "bestRun", json_array_get(runs, best), "distance",
		course->values[best] > 0 ? json_real(course->values[last] / course->values[best] - 1) : json_null(),
		"runs", runs, "values", values);
}

/* Series by series, since a tree of a million values would take a hundred times their room. */
void history_render_json(struct buffer *out, const struct history_report *report)
{
	const struct timeline *timeline = report->timeline;
	json_append_compact(out,
		json_pack("{si so so so}", "version", DOCUMENT_VERSION, "line", json_text(timeline->line), "notes",
			json_texts(report->notes), "runs", runs_json(timeline)));
	buffer_truncate(out, out->length - 1);
	buffer_add(out, ",\"series\":[");
	const char *separator = "\n";
	for (size_t i = 0; i < timeline->tracks.count; i++) {
		const struct track *track = &timeline->tracks.items[i];
		for (const struct quantity *quantity = quantities; quantity < quantities + QUANTITY_COUNT; quantity++) {
			if (quantity->instrument != track->instrument || !is_asked_for(report, quantity))
				continue;
			struct course course = timeline_course(timeline, track, quantity->value);
			if (course.count) {
				buffer_add(out, separator);
				json_append_compact(out, course_json(quantity, track, &course));
				separator = ",\n";
			}
			course_release(&course);
		}
	}
	buffer_add(out, "]}\n");
}
