#include "timing/reference.h"

#include <uv.h>

#include "statistics/summary.h"

enum {
	VALUES = 251,
	STRIDE = 97
};

/* Like an interpreter, a sort is made of calls and branches. Saved runs hold its time, so it must stay as it is. */
double reference_time(double duration)
{
	double values[VALUES], elapsed = 0;
	uint64_t pieces = 0;
	for (uint64_t start = uv_hrtime(); !pieces || elapsed < duration; pieces++) {
		for (int i = 0; i < VALUES; i++)
			values[i] = i * STRIDE % VALUES;
		statistics_sort(values, VALUES);
		elapsed = (double)(uv_hrtime() - start);
	}
	return elapsed / (double)pieces;
}
