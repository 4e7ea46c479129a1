#include "report/history_words.h"

#include <inttypes.h>
#include <math.h>
#include <time.h>

#include "base/text.h"
#include "report/load_words.h"
#include "report/timing_text.h"

const struct quantity quantities[QUANTITY_COUNT] = {
	{INSTRUMENT_COUNT, false, METRIC_INSTRUCTIONS, "instructions", "Instructions"},
	{INSTRUMENT_COUNT, false, METRIC_CYCLES, "cycles", "Cycles"},
	{INSTRUMENT_COUNT, false, METRIC_MEMORY, "memory", "Memory"},
	{INSTRUMENT_TIME, false, VALUE_MEDIAN, "time", "Time"},
	{INSTRUMENT_TIME, false, VALUE_MEMORY, "memory", "Memory while timed"},
	{INSTRUMENT_LOAD, false, VALUE_RATE, "rps", "Maximum requests a second"},
	{INSTRUMENT_LOAD, false, VALUE_P50, "p50", "Median under load"},
	{INSTRUMENT_LOAD, true, VALUE_P99, "p99", "99th percentile under load"},
};

bool quantity_is_time(const struct quantity *quantity)
{
	return !quantity_is_exact(quantity) && !quantity_is_rate(quantity);
}

bool quantity_is_rate(const struct quantity *quantity)
{
	return value_is_rate(quantity->instrument, quantity->value);
}

bool quantity_is_exact(const struct quantity *quantity)
{
	return value_is_exact(quantity->instrument, quantity->value);
}

static int64_t whole(double amount)
{
	return llround(fmin(fmax(amount, 0), (double)METRIC_LIMIT));
}

struct number_text quantity_text(const struct quantity *quantity, double amount, double reference)
{
	if (quantity_is_time(quantity))
		return time_text_like(amount, reference);
	if (quantity_is_rate(quantity))
		return load_rate_text(amount);
	return metric_format_like(
		(enum metric)quantity->value, whole(amount), whole(reference > 0 ? reference : amount));
}

struct number_text quantity_change_text(const struct quantity *quantity, double from, double change)
{
	struct number_text text = {"0.0 %"};
	if (from <= 0 && change > 0)
		snprintf(text.text, sizeof text.text, "+%.20s", quantity_text(quantity, change, change).text);
	else if (from > 0 && fabs(change / from) >= 0.0005)
		text = ratio_change_text(1 + change / from);
	return text;
}

json_t *quantity_json(const struct quantity *quantity, double amount)
{
	return quantity_is_exact(quantity) ? json_integer(whole(amount)) : json_real(amount);
}

struct number_text run_place_text(const struct run_facts *run)
{
	struct number_text text;
	if (run->commit)
		snprintf(text.text, sizeof text.text, "%.7s%s", run->commit, run->changes ? "+" : "");
	else
		snprintf(text.text, sizeof text.text, "#%" PRId64, run->id);
	return text;
}

struct number_text run_start_text(const struct run_facts *run)
{
	struct number_text text = {""};
	time_t seconds = run->started_at / 1000000;
	struct tm parts;
	if (localtime_r(&seconds, &parts))
		strftime(text.text, sizeof text.text, "%Y-%m-%d %H:%M", &parts);
	return text;
}

void history_add_short(struct buffer *out, const char *text, size_t columns)
{
	struct buffer escaped = {0};
	text_escape(&escaped, text, strlen(text), TEXT_LINE);
	for (size_t bytes = 4 * columns; text_width(buffer_text(&escaped)) > columns; bytes--) {
		buffer_truncate(&escaped, 0);
		text_escape(&escaped, text, strnlen(text, 4 * columns + 4), TEXT_LINE);
		text_shorten(&escaped, bytes);
	}
	buffer_add(out, buffer_text(&escaped));
	buffer_release(&escaped);
}

static const struct {
	unsigned difference;
	const char *cause;
	const char *mix;
} kinds[] = {
	{DIFFERS_IN_HARDWARE, "other hardware", "hardware"},
	{DIFFERS_IN_PHP, "another PHP build or --on", "php"},
	{DIFFERS_IN_BENCHMARK, "another version of a benchmark", "benchmark"},
};

void history_add_mixes(struct buffer *out, unsigned differences)
{
	for (size_t i = 0; i < COUNT_OF(kinds); i++)
		if (differences & kinds[i].difference)
			buffer_printf(out, " --mix=%s", kinds[i].mix);
}

static void note_kept_apart(unsigned differences, struct strings *notes)
{
	for (size_t i = 0; i < COUNT_OF(kinds); i++)
		if (differences & kinds[i].difference)
			strings_take(
				notes, xformat("Kept apart: results of %s (--mix=%s).", kinds[i].cause, kinds[i].mix));
}

static void note_lower_bounds(const struct timeline *timeline, struct strings *notes)
{
	size_t count = 0;
	for (size_t i = 0; i < timeline->tracks.count; i++) {
		const struct track *track = &timeline->tracks.items[i];
		for (size_t j = 0; track->instrument == INSTRUMENT_LOAD && j < track->count; j++)
			count += isnan(track->points[j].values[VALUE_RATE]) &&
				timeline_compares(timeline, track, &track->points[j]);
	}
	if (count)
		strings_take(notes,
			xformat("Left out: %zu rate%s of load tests that found no maximum.", count,
				text_plural(count)));
}

static bool has_load(const struct timeline *timeline)
{
	return timeline->tracks.count &&
		timeline->tracks.items[timeline->tracks.count - 1].instrument == INSTRUMENT_LOAD;
}

static void note_left_out(size_t runs, const char *kind, struct strings *notes)
{
	if (runs)
		strings_take(notes, xformat("Left out: %zu run%s %s.", runs, text_plural(runs), kind));
}

void timeline_add_notes(const struct timeline *timeline, const struct arguments *arguments, struct strings *notes)
{
	note_kept_apart(timeline->kept_apart, notes);
	if (timeline->kept_apart & DIFFERS_IN_BENCHMARK && has_load(timeline))
		strings_add(notes, "A route's version is its server, mode, HTTP version and I/O delay.");
	note_lower_bounds(timeline, notes);
	if (timeline->routes_without_numbers)
		strings_take(notes,
			xformat("Left out: %zu result%s of routes that failed or have no sure number (\"tally report\").",
				timeline->routes_without_numbers, text_plural(timeline->routes_without_numbers)));
	note_left_out(timeline->runs_elsewhere,
		arguments->since ? "before --since or off this line of commits"
				 : "of other branches (--branch), or of rewritten commits",
		notes);
	note_left_out(timeline->runs_without_commit, "without a commit", notes);
	note_left_out(timeline->runs_uncommitted, "with uncommitted changes", notes);
	note_left_out(timeline->runs_of_load, "of \"tally load\", whose limits are --min-rps and --max-p99", notes);
	note_left_out(timeline->runs_unselected, "of another --tag, --on or --instrument", notes);
	if (timeline->is_cut)
		strings_add(notes, "The clone is shallow. \"git fetch --unshallow\" gets the older commits.");
	if (timeline->commits_ahead)
		strings_take(notes,
			xformat("The last results are %zu commit%s behind %s.", timeline->commits_ahead,
				text_plural(timeline->commits_ahead), timeline->line));
}
