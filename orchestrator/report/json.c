#include "report/json.h"

#include "base/text.h"
#include "report/explanations.h"
#include "results/explanation_json.h"

enum {
	REPORT_VERSION = 1
};

json_t *json_text(const char *text)
{
	if (!text)
		return json_null();
	char *escaped = text_escaped(text, TEXT_LINES);
	json_t *string = json_string(escaped);
	free(escaped);
	return string;
}

static int append_piece(const char *piece, size_t length, void *out)
{
	buffer_append(out, piece, length);
	return 0;
}

void json_append_compact(struct buffer *out, json_t *value)
{
	json_dump_callback(value, append_piece, out, JSON_COMPACT | JSON_ENCODE_ANY);
	json_decref(value);
}

void json_append(struct buffer *out, json_t *value)
{
	json_dump_callback(value, append_piece, out, JSON_INDENT(2));
	buffer_add(out, "\n");
	json_decref(value);
}

json_t *json_metrics(const struct metrics *metrics)
{
	if (!metrics->present)
		return json_null();
	json_t *object = json_object();
	for (enum metric metric = 0; metric < METRIC_COUNT; metric++)
		if (metrics_have(metrics, metric))
			json_object_set_new(object, metric_names[metric], json_integer(metrics->of[metric]));
	return object;
}

json_t *json_case(const struct bench_case *bench_case)
{
	json_t *object = json_pack("{ss ss so so}", "id", bench_case->id, "status",
		status_names[bench_case->status].key, "measured", json_metrics(&bench_case->measured), "expected",
		json_metrics(&bench_case->expected));
	if (bench_case->failure)
		json_object_set_new(object, "cause", json_text(bench_case->failure));
	else if (bench_case->measured.present)
		json_object_set_new(object, "systemCalls", json_integer(bench_case->system_calls));
	if (bench_case->benchmark->skip_reason)
		json_object_set_new(object, "skipReason", json_text(bench_case->benchmark->skip_reason));
	if (bench_case->waiting_percent && !bench_case->failure)
		json_object_set_new(object, "waitingPercent", json_integer(bench_case->waiting_percent));
	if (explanation_of(bench_case))
		json_object_set_new(object, "explanation", explanation_to_json(bench_case->explanation));
	if (bench_case->benchmark && bench_case->benchmark->assertions.count)
		json_object_set_new(object, "uncheckedAssertions", json_texts(&bench_case->benchmark->assertions));
	if (bench_case->output)
		json_object_set_new(object, "output", json_text(bench_case->output));
	return object;
}

json_t *json_texts(const struct strings *texts)
{
	json_t *array = json_array();
	for (size_t i = 0; i < texts->count; i++)
		json_array_append_new(array, json_text(texts->items[i]));
	return array;
}

static void add_advice(json_t *document, const struct report *report)
{
	json_object_set_new(document, "problems", json_texts(&report->problems));
	json_object_set_new(document, "environmentChanges", json_texts(&report->environment_changes));
	json_object_set_new(document, "environmentAdvice",
		json_text(report->environment_changes.count ? report->environment_advice : NULL));
	json_object_set_new(document, "accept", json_text(report->accept));
	/* Once escaped, it would no longer apply. */
	json_object_set_new(document, "patch",
		report->patch && text_is_harmless(report->patch) ? json_string(report->patch) : json_null());
}

void json_render(struct buffer *out, const struct report *report)
{
	json_t *cases = json_array();
	for (size_t i = 0; i < report->cases->count; i++)
		json_array_append_new(cases, json_case(report->cases->items[i]));
	struct strings stale = {0};
	report_stale(report, &stale);
	json_t *document = json_pack("{si sb sb sO so so}", "version", REPORT_VERSION, "passed", report_passes(report),
		"strict", report->is_strict, "environment", report->environment, "cases", cases, "stale",
		json_texts(&stale));
	if (report->against_commit)
		json_object_set_new(document, "against", json_text(report->against_commit));
	if (report->suite->notes.count)
		json_object_set_new(document, "notes", json_texts(&report->suite->notes));
	add_advice(document, report);
	json_append(out, document);
	strings_release(&stale);
}

void json_add_for_script(struct buffer *out, const char *json)
{
	for (const char *at = json; *at;) {
		const char *end = strchrnul(at, '<');
		buffer_append(out, at, (size_t)(end - at));
		buffer_add(out, *end ? "\\u003c" : "");
		at = *end ? end + 1 : end;
	}
}
