#include "timing/reading.h"

#include <math.h>
#include <time.h>

#include "process/message.h"
#include "statistics/summary.h"

/* The loop's cost varies with what it calls by about this share of itself. */
static const double LOOP_DOUBT = 0.25;

static bool read_times(const json_t *list, double times[MOST_STEPS], size_t *count)
{
	*count = json_array_size(list);
	for (size_t i = 0; i < *count; i++) {
		if (i == MOST_STEPS || !message_is_count(json_array_get(list, i), INT64_MAX))
			return false;
		times[i] = json_number_value(json_array_get(list, i));
	}
	return *count;
}

bool reading_parse(struct reading *reading, const json_t *message, int64_t calls)
{
	static const char *const counts[] = {"duration", "user", "system", "memory", "collections", "collectionTime"};
	*reading = (struct reading){
		.calls = calls,
		.duration = (double)message_integer(message, "duration"),
		.user = (double)message_integer(message, "user"),
		.system = (double)message_integer(message, "system"),
		.memory = message_integer(message, "memory"),
		.collections = message_integer(message, "collections"),
		.collection_time = (double)message_integer(message, "collectionTime"),
	};
	for (size_t i = 0; i < COUNT_OF(counts); i++)
		if (!message_is_count(json_object_get(message, counts[i]), METRIC_LIMIT))
			return false;
	double trials[MOST_STEPS];
	size_t trial_count;
	json_int_t loop_calls = message_integer(message, "loopCalls");
	if (loop_calls < 1 || !read_times(json_object_get(message, "loop"), trials, &trial_count) ||
		!read_times(json_object_get(message, "steps"), reading->steps, &reading->step_count))
		return false;
	reading->loop_cost = statistics_median(trials, trial_count) / (double)loop_calls;
	for (size_t i = 0; i < reading->step_count; i++)
		reading->real += reading->steps[i];
	return true;
}

static void add_steps(const struct reading *reading, struct timing *timing)
{
	const json_t *chain = timing->bench_case ? json_object_get(timing->bench_case->benchmark->plan, "chain") : NULL;
	for (size_t i = timing->steps.count; i < json_array_size(chain); i++)
		APPEND(timing->steps, (struct timed_step){.name = message_string(json_array_get(chain, i), "name")});
	double loop_cost = reading->loop_cost / (double)reading->step_count;
	for (size_t i = 0; i < timing->steps.count; i++)
		APPEND(timing->steps.items[i].real, fmax(0, reading->steps[i] / (double)reading->calls - loop_cost));
}

void reading_add_to(const struct reading *reading, struct timing *timing)
{
	double calls = (double)reading->calls;
	struct sample sample = {
		.real = fmax(0, reading->real / calls - reading->loop_cost),
		.user = reading->user / calls,
		.system = reading->system / calls,
		.memory = reading->memory,
		.process = timing->processes - 1,
	};
	APPEND(timing->samples, sample);
	add_steps(reading, timing);
	timing->collections += reading->collections;
	timing->collection_time += reading->collection_time;

	struct timespec tick;
	clock_getres(CLOCK_MONOTONIC, &tick);
	double resolution = (double)tick.tv_nsec / calls + LOOP_DOUBT * reading->loop_cost;
	timing->resolution = timing->samples.count > 1 ? fmin(timing->resolution, resolution) : resolution;
}
