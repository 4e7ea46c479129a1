#include "timing/comparison_options.h"

#include <math.h>
#include <sys/param.h>
#include <uv.h>

#include "cli/parse.h"
#include "timing/pace.h"

enum {
	USUAL_PASSES = 10,
	LONG_PASSES = 20,
	OVERTIME_FACTOR = 3,
	MOST_PASSES = 1000,
	USUAL_ROUNDS = 100,
	LONG_ROUNDS = 400,
	MOST_PERCENT = 100000
};

static const double USUAL_ALPHA = 0.05;
static const double LEAST_ALPHA = 1e-9;
static const double USUAL_THRESHOLD = 0.02;
static const double QUICK_SAMPLE_TIME = 1e6;
static const double QUICK_WARMUP_TIME = 6e6; /* of one process */

/* Digits with at most one point. NAN for anything else. */
static double plain_number(const char *text, const char *optional_unit)
{
	char *end;
	double number = strtod(text, &end);
	bool is_plain = end > text && strspn(text, "0123456789.") == (size_t)(end - text);
	return is_plain && (!*end || strcmp(end, optional_unit) == 0) ? number : NAN;
}

bool comparison_read_percent(const char *option, const char *text, double *fraction, struct error *error)
{
	if (!text)
		return true;
	double percent = plain_number(text, "%");
	*fraction = percent / 100;
	return percent <= MOST_PERCENT ||
		error_set(error, "%s takes a percentage of up to %d, like 2 or 2.5%%, not \"%s\".", option,
			MOST_PERCENT, text);
}

static bool read_rules(struct timing_comparisons *rules, const struct arguments *arguments, struct error *error)
{
	double failing = INFINITY;
	if (!comparison_read_percent("--fail-slower", arguments->fail_slower, &failing, error))
		return false;
	rules->failing_ratio = arguments->fail_slower ? 1 + failing : 0;
	rules->threshold = fmin(USUAL_THRESHOLD, failing);
	rules->alpha = arguments->alpha ? plain_number(arguments->alpha, "") : USUAL_ALPHA;
	if (!(rules->alpha >= LEAST_ALPHA && rules->alpha < 1))
		return error_set(
			error, "--alpha takes a probability between 0 and 1, like 0.01, not \"%s\".", arguments->alpha);
	return comparison_read_percent("--threshold", arguments->threshold, &rules->threshold, error);
}

static bool read_seed(const char *text, uint64_t *seed, struct error *error)
{
	double number = text ? plain_number(text, "") : (uint32_t)uv_hrtime();
	if (!(number <= UINT32_MAX) || (text && strchr(text, '.')))
		return error_set(error, "--seed takes a whole number from 0 to %u, not \"%s\".", UINT32_MAX, text);
	*seed = (uint64_t)number;
	return true;
}

static bool need(const char *given, const char *option, bool is_met, const char *others, struct error *error)
{
	return !given || is_met || error_set(error, "%s needs %s.", option, others);
}

static bool check_combination(const struct arguments *arguments, struct error *error)
{
	static const char ANY[] = "--against, --compare or --compare-within";
	static const char TURNS[] = "--against or --compare-within";
	int kinds = !!arguments->against + !!arguments->compare + arguments->compare_within;
	bool takes_turns = arguments->against || arguments->compare_within;
	if (kinds > 1)
		return error_set(error, "A run makes one kind of comparison: give only one of %s.", ANY);
	if (arguments->rounds && (arguments->samples || arguments->min_samples || arguments->max_time))
		return error_set(error,
			"--rounds fixes the number of samples, so it does not go with --samples, --min-samples or --max-time.");
	return need(arguments->fail_slower, "--fail-slower", kinds, ANY, error) &&
		need(arguments->alpha, "--alpha", kinds, ANY, error) &&
		need(arguments->threshold, "--threshold", kinds, ANY, error) &&
		need(arguments->rounds, "--rounds", takes_turns, TURNS, error) &&
		need(arguments->seed, "--seed", kinds, ANY, error);
}

static bool read_count(const char *option, const char *text, unsigned most, unsigned *count, struct error *error)
{
	return !text || arguments_read_count(option, text, most, count, error);
}

static bool read_counts(struct comparison_options *options, const struct arguments *arguments, struct error *error)
{
	bool needs_passes = options->compares || arguments->save;
	options->passes = !needs_passes ? 0 : arguments->is_long ? LONG_PASSES : USUAL_PASSES;
	options->rounds = arguments->is_long ? LONG_ROUNDS : USUAL_ROUNDS;
	options->has_fixed_rounds = arguments->rounds || arguments->samples || arguments->verify;
	if (!read_count("--processes", arguments->processes, MOST_PASSES, &options->passes, error) ||
		!read_count("--rounds", arguments->rounds, MOST_SAMPLES, &options->rounds, error) ||
		!read_count("--samples", arguments->samples, MOST_SAMPLES, &options->rounds, error) ||
		!read_count("--min-samples", arguments->min_samples, MOST_SAMPLES, &options->least_rounds, error))
		return false;
	if (arguments->processes && options->has_fixed_rounds && options->passes > options->rounds)
		return error_set(error, "%u processes need a sample each, but %s is %u.", options->passes,
			arguments->rounds ? "--rounds" : "--samples", options->rounds);
	if (arguments->verify)
		options->rounds = 1;
	if (options->has_fixed_rounds)
		options->passes = MIN(options->passes, options->rounds);
	bool is_bounded = options->has_fixed_rounds || arguments->processes || arguments->max_time;
	options->most_passes = options->passes * (is_bounded ? 1 : OVERTIME_FACTOR);
	return true;
}

bool comparison_options_read(struct comparison_options *options, const struct arguments *arguments, struct error *error)
{
	*options = (struct comparison_options){
		.compares = arguments->against || arguments->compare || arguments->compare_within,
		.rules.kind = arguments->against ? COMPARED_AGAINST
			: arguments->compare	 ? COMPARED_WITH_SAVED
						 : COMPARED_WITHIN_GROUPS,
		.is_quick = arguments->is_quick,
		.has_longest_time = arguments->max_time,
	};
	return check_combination(arguments, error) && read_rules(&options->rules, arguments, error) &&
		read_seed(arguments->seed, &options->rules.seed, error) && read_counts(options, arguments, error);
}

void comparison_options_adapt(const struct comparison_options *options, struct pace *pace)
{
	/* A benchmark's own number of samples was chosen for its median, and is often too small for a test. */
	int64_t least = MAX(MAX(options->passes, options->least_rounds), pace->samples);
	pace->least_samples = options->has_fixed_rounds ? options->rounds : least;
	pace->samples = MAX(options->rounds, pace->least_samples);
	if (!options->has_longest_time)
		pace->longest_time = pace->sampling_time;
	/* Neighbouring samples see the same machine, the more so the shorter they are. */
	if (options->is_quick) {
		pace->sample_time = fmin(pace->sample_time, QUICK_SAMPLE_TIME);
		pace->warmup_time = fmin(pace->warmup_time, QUICK_WARMUP_TIME * MAX(options->passes, USUAL_PASSES));
	}
}
