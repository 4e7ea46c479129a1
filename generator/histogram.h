/* Any number of durations in a fixed space. All zero is an empty one. */
#ifndef GENERATOR_HISTOGRAM_H
#define GENERATOR_HISTOGRAM_H

#include <stdint.h>

enum {
	HISTOGRAM_FINE_BITS = 8, /* 256 buckets for each doubling */
	HISTOGRAM_BITS = 44, /* nearly five hours of nanoseconds */
	HISTOGRAM_BUCKETS = (HISTOGRAM_BITS - HISTOGRAM_FINE_BITS + 1) << HISTOGRAM_FINE_BITS
};

struct histogram {
	uint64_t count;
	uint64_t longest;
	uint64_t buckets[HISTOGRAM_BUCKETS];
};

void histogram_add(struct histogram *histogram, uint64_t nanoseconds);
void histogram_merge(struct histogram *histogram, const struct histogram *other);

/* The least duration that this share of them does not exceed: never too low, and at most 0.4 % too high. 0 if empty. */
uint64_t histogram_percentile(const struct histogram *histogram, double share);

#endif
