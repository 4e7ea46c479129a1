#include "model/timing.h"

#include "base/text.h"

struct timing *timing_new(const struct bench_case *bench_case, const struct pace *pace)
{
	const char *skip_reason = bench_case->benchmark->skip_reason;
	struct timing *timing = xcalloc(1, sizeof *timing);
	timing->id = xstrdup(bench_case->id);
	timing->bench_case = bench_case;
	timing->parameters = json_incref(bench_case->parameters);
	timing->pace = *pace;
	timing->skip_reason = xstrdup_or_null(skip_reason);
	return timing;
}

void timing_drop_samples(struct timing *timing)
{
	for (size_t i = 0; i < timing->steps.count; i++) {
		free(timing->steps.items[i].name);
		free(timing->steps.items[i].real.items);
	}
	free(timing->steps.items);
	free(timing->samples.items);
	timing->steps.items = NULL;
	timing->samples.items = NULL;
	timing->steps.count = timing->samples.count = 0;
	timing->collections = 0;
	timing->collection_time = 0;
}

void timing_free(struct timing *timing)
{
	if (!timing)
		return;
	timing_drop_samples(timing);
	free(timing->id);
	json_decref(timing->parameters);
	json_decref(timing->process_memory);
	strings_release(&timing->failed_assertions);
	free(timing->skip_reason);
	free(timing->failure);
	free(timing->output);
	free(timing);
}

json_t *timing_process_memory(const json_t *object)
{
	json_int_t peak, final, real;
	return json_unpack((json_t *)object, "{sI sI sI}", "peak", &peak, "final", &final, "real", &real)
		? NULL
		: json_pack("{sI sI sI}", "peak", peak, "final", final, "real", real);
}

void timing_fail(struct timing *timing, const char *format, ...)
{
	timing_drop_samples(timing);
	if (timing->failure)
		return;
	va_list arguments;
	va_start(arguments, format);
	timing->failure = xvformat(format, arguments);
	va_end(arguments);
}

enum status timing_status(const struct timing *timing)
{
	if (timing->samples.count)
		return STATUS_NEW;
	return timing->skip_reason && !timing->failure ? STATUS_SKIPPED : STATUS_NOT_MEASURED;
}

bool parameter_is_public(const char *value, const char *id)
{
	char *shown = text_escaped(value, TEXT_LINE);
	bool is_public = !value[strspn(value, "0123456789.E+-")] || strstr(id, shown);
	free(shown);
	return is_public;
}

double *timing_real_times(const struct timing *timing)
{
	double *times = xcalloc(timing->samples.count + 1, sizeof *times);
	for (size_t i = 0; i < timing->samples.count; i++)
		times[i] = timing->samples.items[i].real;
	return times;
}

struct cases timings_cases(const struct timings *timings)
{
	struct cases cases = {0};
	for (size_t i = 0; i < timings->count; i++)
		APPEND(cases, (struct bench_case *)timings->items[i]->bench_case);
	return cases;
}

void timings_release(struct timings *timings)
{
	for (size_t i = 0; i < timings->count; i++)
		timing_free(timings->items[i]);
	free(timings->items);
	*timings = (struct timings){0};
}

void timed_run_release(struct timed_run *run)
{
	json_decref(run->environment);
	json_decref(run->machine);
	json_decref(run->history);
	timings_release(&run->timings);
	*run = (struct timed_run){0};
}

void timing_comparisons_release(struct timing_comparisons *comparisons)
{
	free(comparisons->before_name);
	strings_release(&comparisons->warnings);
	free(comparisons->items);
	*comparisons = (struct timing_comparisons){0};
}
