#include "statistics/holm.h"

#include <math.h>

#include "base/memory.h"

static int by_raw_p(const void *first, const void *second)
{
	double one = (*(struct holm_test *const *)first)->raw_p, other = (*(struct holm_test *const *)second)->raw_p;
	return (one > other) - (one < other);
}

void holm_correct(struct holm_test *tests, size_t count, double alpha)
{
	struct holm_test **ranked = xcalloc(count + 1, sizeof(struct holm_test *));
	for (size_t i = 0; i < count; i++)
		ranked[i] = &tests[i];
	qsort(ranked, count, sizeof(struct holm_test *), by_raw_p);
	double p = 0, level = alpha;
	for (size_t i = 0; i < count; i++) {
		/* The procedure stops at the first test that fails, so those after it keep its level. */
		if (p < alpha)
			level = alpha / (double)(count - i);
		p = fmin(1, fmax(p, ranked[i]->raw_p * (double)(count - i)));
		ranked[i]->p = p;
		ranked[i]->level = level;
	}
	free(ranked);
}
