#include "timing/pace.h"

#include <ctype.h>
#include <math.h>
#include <sys/param.h>

#include "cli/parse.h"
#include "process/message.h"

static const double MILLISECOND = 1e6;
static const double SECOND = 1e9;
static const double LONGEST_OPTION = 86400e9;

static bool read_count(const char *option, const char *text, unsigned most, int64_t *count, struct error *error)
{
	unsigned value;
	*count = text && arguments_read_count(option, text, most, &value, error) ? (int64_t)value : PACE_FREE;
	return !error->message;
}

static bool read_time(const char *option, const char *text, double *time, struct error *error)
{
	*time = text ? arguments_nanoseconds(text) : PACE_FREE;
	return !text || *time <= LONGEST_OPTION ||
		error_set(error, "%s takes a time of up to a day, like 2, 1.5s or 200ms, not \"%s\".", option, text);
}

static bool check_combination(const struct arguments *arguments, struct error *error)
{
	if (arguments->is_quick && arguments->is_long)
		return error_set(error, "--quick does not go with --long.");
	if (arguments->samples && (arguments->min_samples || arguments->max_time))
		return error_set(error, "--samples fixes the number of samples, so it does not go with %s.",
			arguments->min_samples ? "--min-samples" : "--max-time");
	return true;
}

bool pace_options_read(struct pace_options *options, const struct arguments *arguments, struct error *error)
{
	*options = (struct pace_options){.scale = arguments->is_quick ? QUICK_SCALE : arguments->is_long ? 4 : 1};
	bool skips_warmup = arguments->warmup && strcmp(arguments->warmup, "0") == 0;
	if (!check_combination(arguments, error) ||
		(!skips_warmup &&
			!read_count("--warmup", arguments->warmup, MOST_CALLS, &options->warmup_calls, error)) ||
		!read_count("--calls", arguments->calls, MOST_CALLS, &options->calls, error) ||
		!read_count("--samples", arguments->samples, MOST_SAMPLES, &options->samples, error) ||
		!read_count("--min-samples", arguments->min_samples, MOST_SAMPLES, &options->least_samples, error) ||
		!read_time("--max-time", arguments->max_time, &options->longest_time, error) ||
		!read_time("--pause", arguments->pause, &options->pause, error))
		return false;
	if (options->longest_time == 0)
		options->longest_time = PACE_FREE;
	/* It is added to a command line that may have any of the others. */
	if (arguments->verify)
		*options = (struct pace_options){1, .calls = 1, .samples = 1, PACE_FREE, PACE_FREE};
	return true;
}

static int64_t count_of(int64_t option, const json_t *own, const char *key, int64_t least, int64_t most)
{
	if (option != PACE_FREE || !json_is_integer(json_object_get(own, key)))
		return option;
	return MAX(least, MIN(most, message_integer(own, key)));
}

static double number_of(const json_t *own, const char *key)
{
	return fmax(0, json_number_value(json_object_get(own, key)));
}

static void limit_samples(struct pace *pace, const struct pace_options *options)
{
	if (options->least_samples != PACE_FREE)
		pace->least_samples = options->least_samples;
	else if (options->longest_time != PACE_FREE)
		pace->least_samples = 1;
	else if (pace->samples != PACE_FREE)
		pace->least_samples = pace->samples;
	if (options->longest_time != PACE_FREE) {
		pace->longest_time = options->longest_time;
		pace->sampling_time = fmin(pace->sampling_time, pace->longest_time);
		pace->warmup_time = fmin(pace->warmup_time, pace->longest_time / 2);
		pace->sample_time = fmin(pace->sample_time, fmax(MILLISECOND, pace->longest_time / 20));
	} else if (pace->samples != PACE_FREE) {
		pace->longest_time = LONGEST_OPTION * MOST_SAMPLES;
	}
}

struct pace pace_of(const json_t *own, const json_t *plan, const struct pace_options *options)
{
	struct pace pace = {
		.warmup_calls = count_of(options->warmup_calls, own, "warmup", 0, MOST_CALLS),
		.least_warmup_calls = MAX(0, message_integer(plan, "warmup")),
		.calls = count_of(options->calls, own, "calls", 1, MOST_CALLS),
		.samples = count_of(options->samples, own, "samples", 1, MOST_SAMPLES),
		.pause = options->pause == PACE_FREE ? number_of(own, "pause") * 1e3 : options->pause,
		.sample_time = 10 * MILLISECOND,
		.warmup_time = SECOND * options->scale,
		.sampling_time = 2 * SECOND * options->scale,
		.longest_time = 6 * SECOND * options->scale,
		.least_samples = 20,
		.time_limit = number_of(own, "timeLimit") * SECOND,
		.retry_threshold = number_of(own, "retryThreshold") / 100,
		.has_process_per_sample = json_is_true(json_object_get(own, "processPerSample")),
		.is_cold = json_is_true(json_object_get(own, "cold")),
	};
	if (pace.has_process_per_sample) {
		pace.warmup_calls = pace.is_cold ? 0 : MAX(0, pace.warmup_calls);
		pace.calls = pace.is_cold ? 1 : MAX(1, pace.calls);
	}
	limit_samples(&pace, options);
	return pace;
}
