#include "compare/culprits.h"

#include <sys/param.h>

#include "compare/profile_diff.h"
#include "compare/verdict.h"

/* A function that explains less than this share of what the first one does is noise from a shifted heap. */
static const double LEAST_SHARE = 0.01;

/* Instructions are the steadier of the two, and stand in for memory, which profiles do not hold. */
static enum metric metric_to_explain(const struct bench_case *bench_case)
{
	bool only_cycles = verdict_of_metric(bench_case, METRIC_CYCLES) == STATUS_SLOWER &&
		verdict_of_metric(bench_case, METRIC_INSTRUCTIONS) != STATUS_SLOWER;
	return only_cycles ? METRIC_CYCLES : METRIC_INSTRUCTIONS;
}

/* How much slower than expected it is; 0 if that metric did not fail. */
static int64_t excess_of(const struct bench_case *bench_case, enum metric metric)
{
	return verdict_of_metric(bench_case, metric) == STATUS_SLOWER
		? bench_case->measured.of[metric] - bench_case->expected.of[metric]
		: 0;
}

bool culprits_profile_is_unsteady(const struct bench_case *bench_case)
{
	enum metric metric = METRIC_INSTRUCTIONS;
	int64_t measured = bench_case->measured.of[metric];
	return metrics_have(&bench_case->measured, metric) &&
		llabs(cost_of(bench_case->profile->total, metric) - measured) >
		MAX(measured / 100, excess_of(bench_case, metric) / 2);
}

/* Where the earlier profile was slow already, the little that differs from it is not the cause. */
static bool has_grown(const struct bench_case *bench_case, enum metric metric)
{
	int64_t growth =
		cost_of(bench_case->profile->total, metric) - cost_of(bench_case->earlier_profile->total, metric);
	return growth > excess_of(bench_case, metric) / 10;
}

static struct explaining_function *add_function(struct explanation *explanation,
	const struct profiled_function *function, struct cost self, struct cost inclusive)
{
	struct explaining_function *added = &explanation->functions[explanation->count++];
	*added = (struct explaining_function){
		.kind = function->kind,
		.name = xstrdup(function->name),
		.file = function->file ? xstrdup(function->file) : NULL,
		.line = function->line,
		.calls = function->calls,
		.self = cost_of(self, explanation->metric),
		.inclusive = cost_of(inclusive, explanation->metric),
	};
	return added;
}

static void add_grown(struct explanation *explanation, const struct bench_case *bench_case)
{
	struct profile_diff diff =
		profile_diff_make(bench_case->earlier_profile, bench_case->profile, explanation->metric);
	double least = 0;
	for (size_t i = 0; i < diff.changes.count && explanation->count < MOST_EXPLAINING_FUNCTIONS; i++) {
		const struct function_change *change = &diff.changes.items[i];
		if (change->weight <= least || !change->newer)
			continue;
		add_function(explanation, change->newer, change->self, change->inclusive)->earlier_calls =
			change->older ? change->older->calls : 0;
		least = MAX(least, change->weight * LEAST_SHARE);
	}
	profile_diff_release(&diff);
}

static void add_heaviest(struct explanation *explanation, const struct call_profile *profile)
{
	bool *is_taken = xcalloc(profile->functions.count + 1, sizeof *is_taken);
	while (explanation->count < MOST_EXPLAINING_FUNCTIONS) {
		const struct profiled_function *heaviest = NULL;
		for (size_t i = 0; i < profile->functions.count; i++) {
			const struct profiled_function *function = &profile->functions.items[i];
			int64_t most = heaviest ? cost_of(heaviest->self, explanation->metric) : 0;
			if (!is_taken[i] && cost_of(function->self, explanation->metric) > most)
				heaviest = function;
		}
		if (!heaviest)
			break;
		is_taken[heaviest - profile->functions.items] = true;
		add_function(explanation, heaviest, heaviest->self, heaviest->inclusive);
	}
	free(is_taken);
}

void culprits_find(struct bench_case *bench_case)
{
	explanation_free(bench_case->explanation);
	struct explanation *explanation = bench_case->explanation = xcalloc(1, sizeof *explanation);
	explanation->metric = metric_to_explain(bench_case);
	if (!bench_case->profile || culprits_profile_is_unsteady(bench_case)) {
		explanation->basis = bench_case->profile ? BASIS_UNSTEADY : BASIS_NO_PROFILE;
		return;
	}
	if (bench_case->earlier_profile && has_grown(bench_case, explanation->metric))
		add_grown(explanation, bench_case);
	if (explanation->count) {
		explanation->basis = BASIS_GROWTH;
		return;
	}
	explanation->basis = bench_case->earlier_profile ? BASIS_NO_GROWTH : BASIS_HEAVIEST;
	add_heaviest(explanation, bench_case->profile);
}
