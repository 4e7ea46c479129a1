#include "results/timing_file.h"

#include "base/replacement.h"
#include "process/message.h"
#include "report/json.h"
#include "results/file.h"
#include "results/redact.h"
#include "statistics/summary.h"

static json_t *encode_marks(const struct summary *summary, const struct timing *timing)
{
	json_t *marks = json_array();
	for (enum mark mark = 0; mark < MARK_COUNT; mark++)
		if (summary_has_mark(summary, timing, mark))
			json_array_append_new(marks, json_string(mark_keys[mark]));
	return marks;
}

static json_t *encode_summary(const struct summary *summary)
{
	return json_pack("{sf sf sf sf sf sf sf sf sf sf sf sf sI}", "medianNs", summary->median, "madNs", summary->mad,
		"minNs", summary->minimum, "lowerQuartileNs", summary->lower_quartile, "upperQuartileNs",
		summary->upper_quartile, "maxNs", summary->maximum, "meanNs", summary->all.mean, "deviationNs",
		summary->all.deviation, "cleanMeanNs", summary->clean.mean, "cleanDeviationNs",
		summary->clean.deviation, "lowFenceNs", summary->low_fence, "highFenceNs", summary->high_fence,
		"outliers", (json_int_t)summary->outliers);
}

json_t *timing_measured_to_json(const struct timing *timing, double outlier_range)
{
	if (!timing->samples.count)
		return json_null();
	struct summary summary = summary_of_timing(timing, outlier_range);
	struct processor_times processor = summary_processor_times(timing);
	json_t *measured = encode_summary(&summary);
	json_object_update_new(measured,
		json_pack("{sf sf sI sI so}", "userNs", processor.user, "systemNs", processor.system, "memory",
			(json_int_t)summary_memory(timing), "samples", (json_int_t)summary.count, "marks",
			encode_marks(&summary, timing)));
	return measured;
}

static json_t *encode_samples(const struct timing *timing)
{
	json_t *real = json_array(), *user = json_array(), *system = json_array(), *memory = json_array(),
	       *process = json_array();
	for (size_t i = 0; i < timing->samples.count; i++) {
		const struct sample *sample = &timing->samples.items[i];
		json_array_append_new(real, json_real(sample->real));
		json_array_append_new(user, json_real(sample->user));
		json_array_append_new(system, json_real(sample->system));
		json_array_append_new(memory, json_integer(sample->memory));
		json_array_append_new(process, json_integer(sample->process));
	}
	return json_pack("{so so so so so}", "realNs", real, "userNs", user, "systemNs", system, "memory", memory,
		"process", process);
}

static json_t *encode_steps(const struct timing *timing, double outlier_range)
{
	json_t *steps = json_array();
	for (size_t i = 0; i < timing->steps.count; i++) {
		const struct timed_step *step = &timing->steps.items[i];
		struct summary summary = summary_of(step->real.items, step->real.count, outlier_range);
		json_t *real = json_array();
		for (size_t j = 0; j < step->real.count; j++)
			json_array_append_new(real, json_real(step->real.items[j]));
		json_array_append_new(steps,
			json_pack("{so so so}", "name", json_text(step->name), "measured", encode_summary(&summary),
				"realNs", real));
	}
	return steps;
}

json_t *parameters_to_json(json_t *parameters, const char *id)
{
	json_t *object = json_object();
	const char *name;
	json_t *value;
	json_object_foreach (parameters, name, value) {
		char *text = message_text(value);
		if (parameter_is_public(text, id))
			json_object_set_new(object, name, json_text(text));
		free(text);
	}
	return object;
}

static json_t *encode_sampling(const struct timing *timing)
{
	return json_pack("{sI sI sI sf sf sb sb sb so}", "calls", (json_int_t)timing->calls, "processes",
		(json_int_t)timing->processes, "collections", (json_int_t)timing->collections, "collectionNs",
		timing->collection_time, "resolutionNs", timing->resolution, "unsteady", timing->is_unsteady, "cold",
		timing->pace.is_cold, "processPerSample", timing->pace.has_process_per_sample, "samples",
		encode_samples(timing));
}

static void set_text(json_t *object, const char *key, const char *text)
{
	if (text)
		json_object_set_new(object, key, json_text(text));
}

json_t *timing_to_json(const struct timing *timing, double outlier_range)
{
	json_t *entry = json_pack("{ss ss so sn}", "id", timing->id, "status", status_names[timing_status(timing)].key,
		"measured", timing_measured_to_json(timing, outlier_range), "expected");
	if (json_object_size(timing->parameters))
		json_object_set_new(entry, "parameters", parameters_to_json(timing->parameters, timing->id));
	if (timing->samples.count)
		json_object_update_new(entry, encode_sampling(timing));
	if (timing->samples.count && timing->reference > 0)
		json_object_set_new(entry, "referenceNs", json_real(timing->reference));
	if (timing->steps.count)
		json_object_set_new(entry, "steps", encode_steps(timing, outlier_range));
	if (timing->process_memory)
		json_object_set(entry, "processMemory", timing->process_memory);
	if (timing->failed_assertions.count)
		json_object_set_new(entry, "failedAssertions", json_texts(&timing->failed_assertions));
	set_text(entry, "cause", timing->failure);
	set_text(entry, "skipReason", timing->skip_reason);
	set_text(entry, "output", timing->output);
	return entry;
}

json_t *timed_run_to_json(const struct timed_run *run, double outlier_range)
{
	json_t *cases = json_array();
	for (size_t i = 0; i < run->timings.count; i++)
		json_array_append_new(cases, timing_to_json(run->timings.items[i], outlier_range));
	return json_pack("{ss si sO sO so sO*}", "format", TIMING_FILE_FORMAT, "version", TIMING_FILE_VERSION,
		"environment", run->environment, "machine", run->machine, "cases", cases, "history", run->history);
}

bool timing_file_may_replace(const char *path, struct error *error)
{
	return results_file_is_absent_or_of(path, TIMING_FILE_FORMAT) ||
		error_set(error, "%s is not a timed run, so Tally does not replace it.", path);
}

void timing_json_redact(json_t *entry, const struct timing *timing, const struct strings *variables)
{
	char *cause = redact_text(timing->failure, variables);
	char *output = redact_text(timing->failure ? timing->output : NULL, variables);
	json_object_del(entry, "output");
	set_text(entry, "cause", cause);
	set_text(entry, "output", output);
	free(output);
	free(cause);
}

bool timing_file_write(const char *path, const struct timed_run *run, double outlier_range,
	const struct strings *variables, struct error *error)
{
	json_t *document = timed_run_to_json(run, outlier_range);
	for (size_t i = 0; i < run->timings.count; i++)
		timing_json_redact(
			json_array_get(json_object_get(document, "cases"), i), run->timings.items[i], variables);
	struct buffer text = {0};
	json_append_compact(&text, document);
	buffer_add(&text, "\n");
	struct error problem = {0};
	if (!timing_file_is_within_limits(&text, &problem))
		error_note(error,
			"The run is not saved in %s: it %s. Take fewer samples, or save it in parts with --filter.",
			path, problem.message);
	bool written = !problem.message && timing_file_may_replace(path, error) && file_replace(path, &text, error);
	error_release(&problem);
	buffer_release(&text);
	return written;
}
