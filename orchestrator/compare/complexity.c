#include "compare/complexity.h"

#include <math.h>

#include "model/formula.h"

const struct bench_case *complexity_base(const struct benchmark *benchmark)
{
	return benchmark->complexity ? benchmark->complexity->base : NULL;
}

void complexity_add_bases(struct cases *selected)
{
	struct cases all = {0};
	for (size_t next = 0; next < selected->count;) {
		const struct benchmark *benchmark = selected->items[next]->benchmark;
		for (size_t i = 0; i < benchmark->cases.count; i++) {
			struct bench_case *bench_case = benchmark->cases.items[i];
			bool is_selected = next < selected->count && selected->items[next] == bench_case;
			next += is_selected;
			if (is_selected || bench_case == complexity_base(benchmark))
				APPEND(all, bench_case);
		}
	}
	cases_release(selected);
	*selected = all;
}

void complexity_expect(struct bench_case *bench_case, const struct expression *formula)
{
	const struct bench_case *base = complexity_base(bench_case->benchmark);
	struct wide most = wide_multiply(wide_from((long double)base->measured.of[METRIC_INSTRUCTIONS]),
		formula_growth(formula, base->size, bench_case->size));
	/* No count is above the limit, so stopping there changes no verdict. */
	metrics_set(&bench_case->expected, METRIC_INSTRUCTIONS, llroundl(fminl(wide_value(most), METRIC_LIMIT)));
}
