#include "report/replay_log.h"

#include <math.h>
#include <uv.h>

#include "base/text.h"
#include "report/json.h"
#include "report/timing_text.h"

enum {
	LONGEST_TITLE = 60,
	MOST_CAUSES = 3,
	MINUTE = 60,
	HOUR = 3600
};

static const double LEAST_SHOWN_CHANGE = 0.01;
static const char *const fate_keys[FATE_COUNT] = {"measured", "unchanged", "known", "too-old", "failed"};

static double seconds_since(uint64_t start)
{
	return (double)(uv_hrtime() - start) / 1e9;
}

static struct number_text duration_text(double seconds)
{
	if (seconds >= 2 * HOUR)
		return number_format("", seconds / HOUR, 1, " h");
	return seconds >= 2 * MINUTE ? number_format("", seconds / MINUTE, 0, " min")
				     : number_format("", seconds, seconds < 10, " s");
}

static void add_totals(struct buffer *out, const struct replay_log *log, const size_t *totals)
{
	const char *const words[FATE_COUNT] = {
		log->instrument == INSTRUMENT_TIME ? "timed" : "counted", "unchanged", "known", "too old", "failed"};
	const char *separator = "";
	for (enum fate fate = 0; fate < FATE_COUNT; fate++) {
		if (!totals[fate])
			continue;
		char *text = xformat("%zu %s", totals[fate], words[fate]);
		buffer_add(out, separator);
		terminal_paint(&log->progress.terminal, out, fate == FATE_FAILED ? TONE_BAD : TONE_PLAIN, text);
		separator = ", ";
		free(text);
	}
}

bool replay_log_begin(struct replay_log *log, struct error *error)
{
	const struct itinerary *itinerary = log->itinerary;
	struct buffer out = {0};
	log->progress.terminal = terminal_open(log->writes_json ? stderr : stdout);
	log->commits = json_array();
	log->earlier_values = xcalloc(log->cases->count, sizeof *log->earlier_values);
	log->started_at = uv_hrtime();
	buffer_printf(&out, "Replaying %zu case%s on %zu commit%s.\n", log->cases->count,
		text_plural(log->cases->count), itinerary->count, text_plural(itinerary->count));
	if (itinerary->has_earlier_start)
		buffer_add(&out,
			"The range's start is no first parent of its end, so this begins at the last one that it contains.\n");
	if (itinerary->off_line)
		buffer_add(&out, "Some tags are on merged branches. The history shows those with --branch=<tag>.\n");
	return terminal_write(&log->progress.terminal, &out, error);
}

bool replay_log_status(struct replay_log *log, const char *activity, struct error *error)
{
	if (!log->progress.terminal.is_live)
		return true;
	struct buffer status = {0};
	size_t paced = log->done_laborious_stops - (log->done_laborious_stops > 0);
	buffer_printf(&status, "Commit %zu / %zu", log->done_stops + 1, log->itinerary->count);
	if (paced) {
		double left = (double)(log->laborious_stops - log->done_laborious_stops);
		buffer_printf(&status, ", about %s left",
			duration_text(seconds_since(log->paced_from) / (double)paced * left).text);
	}
	buffer_printf(&status, "  %s", activity);
	bool shown = progress_show_status(&log->progress, status.bytes, error);
	buffer_release(&status);
	return shown;
}

static void add_title(struct buffer *out, const struct replay_log *log, const struct stop *stop)
{
	struct buffer title = {0};
	text_escape(&title, stop->title, strlen(stop->title), TEXT_LINE);
	text_shorten(&title, LONGEST_TITLE);
	for (size_t i = 0; i < stop->tags.count; i++) {
		buffer_add(&title, i ? ", " : " (");
		text_escape(&title, stop->tags.items[i], strlen(stop->tags.items[i]), TEXT_LINE);
	}
	int digits = snprintf(NULL, 0, "%zu", log->itinerary->count);
	buffer_printf(out, "%*zu/%zu  %s%s  ", digits, log->done_stops, log->itinerary->count, title.bytes,
		stop->tags.count ? ")" : "");
	buffer_release(&title);
}

/* Instructions and the median come first among the values. */
static void add_largest_change(struct buffer *out, struct replay_log *log, const struct replayed *results)
{
	double largest = 1;
	const char *id = NULL;
	for (size_t i = 0; i < log->cases->count; i++) {
		double earlier = log->earlier_values[i], value = results[i].values[0];
		if (isnan(value))
			continue;
		log->earlier_values[i] = value;
		if (earlier > 0 && fabs(value / earlier - 1) > fmax(fabs(largest - 1), LEAST_SHOWN_CHANGE)) {
			largest = value / earlier;
			id = log->cases->items[i]->id;
		}
	}
	if (!id)
		return;
	buffer_printf(out, "  %s ", id);
	terminal_paint(
		&log->progress.terminal, out, largest > 1 ? TONE_BAD : TONE_GOOD, ratio_change_text(largest).text);
}

/* A fault that lasts for many commits is spelled out at the first. */
static void add_causes(struct buffer *out, struct replay_log *log, const struct replayed *results, const char *problem)
{
	struct strings causes = {0};
	if (problem)
		strings_add(&causes, problem);
	for (size_t i = 0; i < log->cases->count && causes.count < MOST_CAUSES; i++)
		if (results[i].cause)
			strings_take(&causes, xformat("%s: %s", log->cases->items[i]->id, results[i].cause));
	for (size_t i = 0; i < causes.count; i++)
		if (!strings_contain(&log->causes, causes.items[i]))
			text_indent(out, "      ", causes.items[i]);
	strings_release(&log->causes);
	log->causes = causes;
}

static json_t *json_values(enum instrument instrument, const double *values)
{
	if (instrument == INSTRUMENT_TIME)
		return isnan(values[VALUE_MEDIAN]) ? json_null() : json_pack("{sf}", "medianNs", values[VALUE_MEDIAN]);
	struct metrics metrics = {0};
	for (enum metric metric = 0; metric < METRIC_COUNT; metric++)
		if (!isnan(values[metric]))
			metrics_set(&metrics, metric, (int64_t)values[metric]);
	return json_metrics(&metrics);
}

static json_t *json_commit(
	const struct replay_log *log, const struct stop *stop, const struct replayed *results, const char *problem)
{
	json_t *cases = json_array();
	for (size_t i = 0; i < log->cases->count; i++)
		json_array_append_new(cases,
			json_pack("{ss ss so so}", "id", log->cases->items[i]->id, "status", fate_keys[results[i].fate],
				"measured", json_values(log->instrument, results[i].values), "cause",
				json_text(results[i].cause)));
	return json_pack("{ss so so so so}", "commit", stop->commit, "title", json_text(stop->title), "tags",
		json_texts(&stop->tags), "problem", json_text(problem), "cases", cases);
}

bool replay_log_commit(struct replay_log *log, const struct replayed *results, bool was_laborious, const char *problem,
	struct error *error)
{
	if (!progress_erase_status(&log->progress, error))
		return false;
	const struct stop *stop = &log->itinerary->items[log->done_stops++];
	size_t totals[FATE_COUNT] = {0};
	for (size_t i = 0; i < log->cases->count; i++) {
		totals[results[i].fate]++;
		log->totals[results[i].fate]++;
	}
	log->failed_stops += totals[FATE_FAILED] > 0;
	if (was_laborious && !log->done_laborious_stops++)
		log->paced_from = uv_hrtime();
	if (log->writes_json)
		json_array_append_new(log->commits, json_commit(log, stop, results, problem));
	struct buffer out = {0};
	add_title(&out, log, stop);
	add_totals(&out, log, totals);
	add_largest_change(&out, log, results);
	buffer_add(&out, "\n");
	add_causes(&out, log, results, problem);
	return terminal_write(&log->progress.terminal, &out, error);
}

static bool has_numbers(const struct replay_log *log)
{
	return log->totals[FATE_MEASURED] || log->totals[FATE_UNCHANGED] || log->totals[FATE_KNOWN];
}

static bool write_json(const struct replay_log *log, json_t *environment, struct error *error)
{
	struct terminal terminal = terminal_open(stdout);
	struct buffer out = {0};
	json_t *totals = json_object();
	for (enum fate fate = 0; fate < FATE_COUNT; fate++)
		json_object_set_new(totals, fate_keys[fate], json_integer((json_int_t)log->totals[fate]));
	json_append(&out,
		json_pack("{si sO sO so}", "version", 1, "environment", environment, "commits", log->commits, "totals",
			totals));
	return terminal_write(&terminal, &out, error);
}

bool replay_log_finish(struct replay_log *log, json_t *environment, const char *options, struct error *error)
{
	struct buffer out = {0};
	buffer_printf(&out, "\nReplayed %zu commit%s in %s: ", log->done_stops, text_plural(log->done_stops),
		duration_text(seconds_since(log->started_at)).text);
	add_totals(&out, log, log->totals);
	buffer_add(&out, ".\n");
	if (log->failed_stops)
		buffer_printf(&out, "Cases failed at %zu commit%s. The same command tries only those again.\n",
			log->failed_stops, text_plural(log->failed_stops));
	if (has_numbers(log))
		buffer_printf(
			&out, "To see what moved:\n  tally history --drift%s\n  tally graph%s\n", options, options);
	else
		buffer_add(&out, "No case ran at any of these commits.\n");
	return terminal_write(&log->progress.terminal, &out, error) &&
		(!log->writes_json || write_json(log, environment, error));
}

bool replay_log_is_whole(const struct replay_log *log)
{
	return has_numbers(log) && !log->failed_stops;
}

void replay_log_release(struct replay_log *log)
{
	struct error ignored = {0};
	if (log->progress.has_status_line)
		progress_erase_status(&log->progress, &ignored);
	error_release(&ignored);
	json_decref(log->commits);
	free(log->earlier_values);
	strings_release(&log->causes);
}
