/* What the command line says about comparing times. */
#ifndef TIMING_COMPARISON_OPTIONS_H
#define TIMING_COMPARISON_OPTIONS_H

#include "base/error.h"
#include "cli/options.h"
#include "model/timing.h"

struct comparison_options {
	bool compares;
	struct timing_comparisons rules; /* its kind, alpha, threshold, failing ratio and seed; it owns nothing */
	unsigned passes; /* 0 for a plain run */
	unsigned most_passes;
	unsigned rounds; /* unless time runs out first */
	bool has_fixed_rounds;
	unsigned least_rounds;
	bool is_quick;
	bool has_longest_time;
};

bool comparison_options_read(
	struct comparison_options *options, const struct arguments *arguments, struct error *error);

/* Without a text, the fraction stays. */
bool comparison_read_percent(const char *option, const char *text, double *fraction, struct error *error);

/* Turns the pace of a case alone into that of one that takes turns with others. */
void comparison_options_adapt(const struct comparison_options *options, struct pace *pace);

#endif
