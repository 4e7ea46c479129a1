#include "histogram.h"

#include <math.h>
#include <sys/param.h>

enum {
	FINE = 1 << HISTOGRAM_FINE_BITS
};

static unsigned bucket_of(uint64_t value)
{
	unsigned shift = 63 - HISTOGRAM_FINE_BITS - (unsigned)__builtin_clzll(value | FINE);
	return shift * FINE + (unsigned)(value >> shift);
}

static uint64_t top_of(unsigned bucket)
{
	unsigned shift = bucket < FINE ? 0 : bucket / FINE - 1;
	return ((uint64_t)(bucket - shift * FINE + 1) << shift) - 1;
}

void histogram_add(struct histogram *histogram, uint64_t nanoseconds)
{
	nanoseconds = MIN(nanoseconds, (UINT64_C(1) << HISTOGRAM_BITS) - 1);
	histogram->buckets[bucket_of(nanoseconds)]++;
	histogram->count++;
	histogram->longest = MAX(histogram->longest, nanoseconds);
}

void histogram_merge(struct histogram *histogram, const struct histogram *other)
{
	for (unsigned bucket = 0; bucket < HISTOGRAM_BUCKETS; bucket++)
		histogram->buckets[bucket] += other->buckets[bucket];
	histogram->count += other->count;
	histogram->longest = MAX(histogram->longest, other->longest);
}

uint64_t histogram_percentile(const struct histogram *histogram, double share)
{
	/* 0.999 x 1000 is a hair above 999 in binary. */
	uint64_t rank = (uint64_t)ceil(share * (double)histogram->count - 1e-6);
	uint64_t seen = 0;
	for (unsigned bucket = 0; bucket < HISTOGRAM_BUCKETS; bucket++) {
		seen += histogram->buckets[bucket];
		if (seen && seen >= rank)
			return MIN(top_of(bucket), histogram->longest);
	}
	return 0;
}
