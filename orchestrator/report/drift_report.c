#include "report/drift_report.h"

#include "base/text.h"
#include "report/json.h"

enum {
	DOCUMENT_VERSION = 1,
	MOST_LISTED_CHANGES = 12,
	LISTED_OF_MORE = 3,
	SHARES_OF_AN_EVEN_CREEP = 20, /* no change of it is worth naming */
	MOST_LISTED_UNCHECKED = 5,
	LINE_WIDTH = 78
};

static const struct point *point_at(const struct drifted *found, size_t index)
{
	return &found->track->points[found->course.points[index]];
}

static struct number_text place_at(const struct drifted *found, size_t index)
{
	return run_place_text(point_at(found, index)->run);
}

/* How many commits the change at this point may have come with. */
static size_t count_suspects(const struct timeline *timeline, const struct drifted *found, size_t index)
{
	size_t count = 0;
	for (size_t i = point_at(found, index - 1)->station + 1; i <= point_at(found, index)->station; i++)
		count += 1 + timeline->stations.items[i].skipped_commits;
	return count;
}

static void add_rise(struct buffer *out, const struct timeline *timeline, const struct drifted *found,
	const char *label, const struct step *step)
{
	size_t start = out->length;
	size_t suspects = timeline->line ? count_suspects(timeline, found, step->point) : 1;
	const char *subject = timeline->stations.items[point_at(found, step->point)->station].subject;
	buffer_printf(out, "%s %s ", label,
		quantity_change_text(found->quantity, step->before, step->after - step->before).text);
	if (suspects > 1)
		buffer_printf(out, "among the %zu commits of %s..%s", suspects, place_at(found, step->point - 1).text,
			place_at(found, step->point).text);
	else
		buffer_printf(out, "at %s%s", place_at(found, step->point).text, subject && *subject ? " " : "");
	if (suspects == 1 && subject)
		history_add_short(out, subject, LINE_WIDTH - (out->length - start));
	buffer_add(out, "\n");
}

/* The largest, in their order. */
static void add_rises(struct buffer *out, const struct timeline *timeline, const struct drifted *found,
	const char *label, const struct rises *rises, size_t most)
{
	bool *is_listed = xcalloc(rises->count, sizeof *is_listed);
	for (size_t listed = 0; listed < most && listed < rises->count; listed++) {
		size_t largest = SIZE_MAX;
		for (size_t i = 0; i < rises->count; i++)
			if (!is_listed[i] &&
				(largest == SIZE_MAX || rises->items[i].lasting > rises->items[largest].lasting))
				largest = i;
		is_listed[largest] = true;
	}
	for (size_t i = 0; i < rises->count; i++)
		if (is_listed[i])
			add_rise(out, timeline, found, label, &rises->items[i].step);
	free(is_listed);
}

static void add_changes(struct buffer *out, const struct timeline *timeline, const struct drifted *found)
{
	const struct drift *drift = &found->drift;
	add_rises(out, timeline, found, "step", &drift->steps, MOST_LISTED_CHANGES);
	if (drift->steps.count > MOST_LISTED_CHANGES)
		buffer_printf(out, "and %zu smaller steps\n", drift->steps.count - MOST_LISTED_CHANGES);
	if (drift->creep.amount <= 0)
		return;
	const struct rises *parts = &drift->creep.parts;
	bool is_time = quantity_is_time(found->quantity);
	double start = is_time ? drift->best : found->course.values[drift->creep.from];
	buffer_printf(out, "creep %s over %s..%s",
		quantity_change_text(found->quantity, start, drift->creep.amount).text,
		place_at(found, drift->creep.from).text, place_at(found, drift->creep.to).text);
	if (!is_time && parts->count)
		buffer_printf(out, ", in %zu change%s", parts->count, text_plural(parts->count));
	bool has_many = parts->count > MOST_LISTED_CHANGES;
	bool is_even = has_many;
	for (size_t i = 0; i < parts->count; i++)
		is_even &= parts->items[i].lasting * SHARES_OF_AN_EVEN_CREEP < drift->creep.amount;
	buffer_add(out, has_many && !is_even ? "; the largest:\n" : "\n");
	if (!is_even)
		add_rises(out, timeline, found, " ", parts, has_many ? LISTED_OF_MORE : MOST_LISTED_CHANGES);
}

static void add_summary(struct buffer *out, const struct drifted *found)
{
	const struct drift *drift = &found->drift;
	const struct quantity *quantity = found->quantity;
	buffer_printf(out, "%s %s: %s at %s, now %s (%s allowed)", quantity->key,
		quantity_change_text(quantity, drift->best, drift->today - drift->best).text,
		quantity_text(quantity, drift->best, drift->best).text, place_at(found, drift->base).text,
		quantity_text(quantity, drift->today, drift->best).text,
		quantity_change_text(quantity, drift->best, drift->allowed).text);
}

static bool starts_case(const struct drift_report *report, size_t index)
{
	return !index || report->found.items[index - 1].bench_case != report->found.items[index].bench_case;
}

static size_t count_cases(const struct drift_report *report)
{
	size_t count = 0;
	for (size_t i = 0; i < report->found.count; i++)
		count += starts_case(report, i);
	return count;
}

static void add_verdict(struct document *document, const struct drift_report *report)
{
	const struct timeline *timeline = report->timeline;
	char *scope = xformat("%zu case%s, over %zu %s%s", report->checked, text_plural(report->checked),
		report->compared_stations, timeline->line ? "measured commits of " : "runs",
		timeline->line ? timeline->line : "");
	if (report->found.count)
		document_add(document, BLOCK_HEADING, TONE_BAD, "Drift in %zu of %s", count_cases(report), scope);
	else if (report->restarts.count || report->unchecked.count || report->outdated || timeline->commits_ahead)
		document_add(document, BLOCK_HEADING, TONE_NOTICE, "Checked in part: no drift in %s", scope);
	else
		document_add(document, BLOCK_HEADING, TONE_GOOD, "No drift in %s", scope);
	free(scope);
	for (size_t i = 0; i < report->notes.count; i++)
		document_add(document, BLOCK_TEXT, TONE_NOTICE, "%s", report->notes.items[i]);
}

static char *describe_restart(const struct restart *restart)
{
	struct buffer text = {0};
	buffer_printf(&text, "%s: %s before %s need", restart->bench_case->id,
		restart->instrument == INSTRUMENT_TIME ? "times" : "counts", run_place_text(restart->first).text);
	history_add_mixes(&text, restart->differences);
	return buffer_detach(&text);
}

static void add_restarts(struct document *document, const struct drift_report *report)
{
	struct strings lines = {0};
	for (size_t i = 0; i < report->restarts.count; i++)
		strings_take(&lines, describe_restart(&report->restarts.items[i]));
	document_add_sentences(
		document, TONE_NOTICE, "Not checked against earlier results", &lines, MOST_LISTED_UNCHECKED);
	if (lines.count && report->timeline->line)
		document_add(document, BLOCK_TEXT, TONE_PLAIN,
			"\n\"tally replay\" measures those commits again, as of today.");
	strings_release(&lines);
}

static void compose(struct document *document, const void *subject, struct room room)
{
	const struct drift_report *report = subject;
	struct buffer text = {0};
	add_verdict(document, report);
	size_t cases = 0;
	for (size_t i = 0; i < report->found.count; i++) {
		const struct drifted *found = &report->found.items[i];
		cases += starts_case(report, i);
		if (cases > room.cases)
			continue;
		if (starts_case(report, i))
			document_add(document, BLOCK_HEADING, TONE_PLAIN, "%s", found->track->case_id);
		add_summary(&text, found);
		document_add(document, BLOCK_TEXT, TONE_PLAIN, "%s", buffer_text(&text));
		buffer_release(&text);
		add_changes(&text, report->timeline, found);
		document_add(document, BLOCK_LIST, TONE_PLAIN, "%s", buffer_text(&text));
		buffer_release(&text);
	}
	document_add_rest(document, cases, room.cases);
	document_add_sentences(
		document, TONE_NOTICE, "Not checked, for too few results", &report->unchecked, MOST_LISTED_UNCHECKED);
	add_restarts(document, report);
	if (report->found.count && report->timeline->line)
		document_add(document, BLOCK_TEXT, TONE_PLAIN,
			"\nTo accept all that came up to a commit, pass it as --since.");
}

struct composer composer_of_drift(const struct drift_report *report)
{
	return (struct composer){compose, report};
}

struct findings drift_findings(const struct drift_report *report)
{
	struct findings findings = {0};
	for (size_t i = 0; i < report->found.count; i++) {
		const struct drifted *found = &report->found.items[i];
		const struct benchmark *benchmark = found->bench_case->benchmark;
		struct buffer message = {0};
		if (!starts_case(report, i))
			continue;
		buffer_printf(&message, "%s has drifted: ", found->track->case_id);
		add_summary(&message, found);
		findings_add(&findings,
			(struct finding){SEVERITY_FAILURE, "drift", found->track->case_id, message.bytes, "drifted",
				benchmark->declared_in, .line = benchmark->line});
	}
	return findings;
}

static json_t *run_json(const struct run_facts *run)
{
	return json_pack("{sI so}", "run", (json_int_t)run->id, "commit", json_text(run->commit));
}

static json_t *place_json(const struct drifted *found, size_t index)
{
	return run_json(point_at(found, index)->run);
}

static json_t *rises_json(const struct drifted *found, const struct rises *rises)
{
	json_t *array = json_array();
	for (size_t i = 0; i < rises->count; i++) {
		const struct step *step = &rises->items[i].step;
		json_array_append_new(array,
			json_pack("{so so so so}", "from", place_json(found, step->point - 1), "to",
				place_json(found, step->point), "before", quantity_json(found->quantity, step->before),
				"after", quantity_json(found->quantity, step->after)));
	}
	return array;
}

static json_t *drifted_json(const struct drifted *found)
{
	const struct drift *drift = &found->drift;
	const struct quantity *quantity = found->quantity;
	json_t *creep = drift->creep.amount > 0
		? json_pack("{so so so so}", "from", place_json(found, drift->creep.from), "to",
			  place_json(found, drift->creep.to), "amount", quantity_json(quantity, drift->creep.amount),
			  "changes", rises_json(found, &drift->creep.parts))
		: json_null();
	return json_pack("{so ss ss so so so so so so}", "id", json_text(found->track->case_id), "instrument",
		instrument_key(quantity->instrument), "metric", quantity->key, "best",
		quantity_json(quantity, drift->best), "bestAt", place_json(found, drift->base), "last",
		quantity_json(quantity, drift->today), "allowed", quantity_json(quantity, drift->allowed), "steps",
		rises_json(found, &drift->steps), "creep", creep);
}

static json_t *restarts_json(const struct drift_report *report)
{
	json_t *array = json_array();
	for (size_t i = 0; i < report->restarts.count; i++) {
		const struct restart *restart = &report->restarts.items[i];
		json_array_append_new(array,
			json_pack("{so ss so}", "id", json_text(restart->bench_case->id), "instrument",
				instrument_key(restart->instrument), "from", run_json(restart->first)));
	}
	return array;
}

void drift_render_json(struct buffer *out, const struct drift_report *report)
{
	json_t *drifts = json_array();
	for (size_t i = 0; i < report->found.count; i++)
		json_array_append_new(drifts, drifted_json(&report->found.items[i]));
	json_append(out,
		json_pack("{si sb so sI so so so so}", "version", DOCUMENT_VERSION, "passed", !report->found.count,
			"line", json_text(report->timeline->line), "checked", (json_int_t)report->checked, "unchecked",
			json_texts(&report->unchecked), "restarted", restarts_json(report), "notes",
			json_texts(&report->notes), "drifts", drifts));
}

void drift_report_release(struct drift_report *report)
{
	for (size_t i = 0; i < report->found.count; i++) {
		course_release(&report->found.items[i].course);
		drift_release(&report->found.items[i].drift);
	}
	free(report->found.items);
	free(report->restarts.items);
	strings_release(&report->unchecked);
	strings_release(&report->notes);
}
