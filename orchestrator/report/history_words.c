#include "report/history_words.h"

#include <inttypes.h>
#include <math.h>
#include <time.h>

#include "base/text.h"
#include "report/timing_text.h"

const struct quantity quantities[QUANTITY_COUNT] = {
	{INSTRUMENT_COUNT, METRIC_INSTRUCTIONS, "instructions", "Instructions"},
	{INSTRUMENT_COUNT, METRIC_CYCLES, "cycles", "Cycles"},
	{INSTRUMENT_COUNT, METRIC_MEMORY, "memory", "Memory"},
	{INSTRUMENT_TIME, VALUE_MEDIAN, "time", "Time"},
	{INSTRUMENT_TIME, VALUE_MEMORY, "memory", "Memory while timed"},
};

bool quantity_is_time(const struct quantity *quantity)
{
	return quantity->instrument == INSTRUMENT_TIME && quantity->value == VALUE_MEDIAN;
}

static int64_t whole(double amount)
{
	return llround(fmin(fmax(amount, 0), (double)METRIC_LIMIT));
}

struct number_text quantity_text(const struct quantity *quantity, double amount, double reference)
{
	if (quantity_is_time(quantity))
		return time_text_like(amount, reference);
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
	return quantity_is_time(quantity) ? json_real(amount) : json_integer(whole(amount));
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

static void note_left_out(size_t runs, const char *kind, struct strings *notes)
{
	if (runs)
		strings_take(notes, xformat("Left out: %zu run%s %s.", runs, text_plural(runs), kind));
}

void timeline_add_notes(const struct timeline *timeline, const struct arguments *arguments, struct strings *notes)
{
	note_kept_apart(timeline->kept_apart, notes);
	note_left_out(timeline->runs_elsewhere,
		arguments->since ? "before --since or off this line of commits"
				 : "of other branches (--branch), or of rewritten commits",
		notes);
	note_left_out(timeline->runs_without_commit, "without a commit", notes);
	note_left_out(timeline->runs_uncommitted, "with uncommitted changes", notes);
	note_left_out(timeline->runs_unselected, "of another --tag, --on or --instrument", notes);
	if (timeline->is_cut)
		strings_add(notes, "The clone is shallow. \"git fetch --unshallow\" gets the older commits.");
	if (timeline->commits_ahead)
		strings_take(notes,
			xformat("The last results are %zu commit%s behind %s.", timeline->commits_ahead,
				text_plural(timeline->commits_ahead), timeline->line));
}
