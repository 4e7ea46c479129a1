/* When a figure of a load test says less than it seems to. */
#ifndef COMPARE_LOAD_DOUBTS_H
#define COMPARE_LOAD_DOUBTS_H

#include "model/load_phase.h"

enum {
	LEAST_ABOVE_PERCENTILE = 5
};

/* Fewer than that many requests lie above it, so a single slow one moves it. Never true of the slowest request. */
bool load_percentile_is_rough(const struct load_phase *phase, enum percentile percentile);

/* Never true of a phase without an asked rate. */
bool load_phase_fell_short(const struct load_phase *phase);
bool load_phase_was_sent_late(const struct load_phase *phase);

#endif
