#include "compare/load_doubts.h"

#include <math.h>

#define SHORT_SHARE 0.95
#define LATE_SHARE 0.5

/* Less than this is how timers are, and no sign of a busy machine. */
#define USUAL_LATENESS 1e-3

bool load_percentile_is_rough(const struct load_phase *phase, enum percentile percentile)
{
	double needed = round(LEAST_ABOVE_PERCENTILE / fmax(1 - percentile_table[percentile].share, 1e-9));
	return percentile != PERCENTILE_100 && (double)phase->fates[FATE_SUCCESS] < needed;
}

bool load_phase_fell_short(const struct load_phase *phase)
{
	return phase->rate < SHORT_SHARE * phase->asked_rate;
}

bool load_phase_was_sent_late(const struct load_phase *phase)
{
	return (phase->asked_rate && load_phase_kept_generator_busy(phase)) ||
		phase->generator_lateness > fmax(USUAL_LATENESS, LATE_SHARE * phase->percentiles[PERCENTILE_99]);
}
