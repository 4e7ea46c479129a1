#include "watch/profiler.h"

/* After one save. */
enum {
	MOST_EXPLAINED = 3,
	MOST_PROFILED = 100
};

/* Less than this can come from a shifted heap. */
static const double LEAST_GROWTH = 0.01;

struct batch {
	struct member **items;
	size_t count;
};

static bool start_servers(struct profiler *profiler, const struct counter *model, struct error *error)
{
	if (profiler->counter.engine)
		return true;
	profiler->engine = (struct engine){
		.simulates_caches = true,
		.attribution = ATTRIBUTE_TO_PHP,
		.installation = model->engine->installation,
		.workspace = model->engine->workspace,
	};
	profiler->counter = (struct counter){model->configuration, &profiler->engine, .jobs = model->jobs};
	return engine_find(&profiler->engine, error) && counter_start(&profiler->counter, error);
}

static bool accept_result(struct bench_case *bench_case, void *context, struct error *error)
{
	return true;
}

static bool yield_to_save(const struct counter_progress *progress, void *context, struct error *error)
{
	struct profiler *profiler = context;
	if (!profiler->events->has_news || !counter_may_stop(&profiler->counter))
		return true;
	profiler->events->has_news = false;
	return !inputs_see_save(profiler->inputs, false) || error_set(error, "A save comes first.");
}

/* A profile with another total is of other work, perhaps of code that was saved meanwhile. */
static void take_profile(struct member *member, struct bench_case *stand_in)
{
	int64_t shown = member->shown.of[METRIC_INSTRUCTIONS];
	bool fits = stand_in->profile &&
		(double)llabs(stand_in->measured.of[METRIC_INSTRUCTIONS] - shown) < (double)shown * LEAST_GROWTH;
	member->wants_profile = !stand_in->profile && !stand_in->failure;
	if (fits) {
		member->profile = stand_in->profile;
		member->profiled_instructions = shown;
		stand_in->profile = NULL;
	}
	case_release_result(stand_in);
}

/* The members must have no profile. */
static void profile(struct profiler *profiler, const struct counter *model, const struct batch *batch)
{
	if (!batch->count || inputs_see_save(profiler->inputs, false))
		return;
	struct error ignored = {0};
	struct bench_case *stand_ins = xcalloc(batch->count, sizeof *stand_ins);
	struct cases cases = {0};
	for (size_t i = 0; i < batch->count; i++) {
		stand_ins[i] = case_stand_in(batch->items[i]->bench_case);
		APPEND(cases, &stand_ins[i]);
	}
	profiler->has_failed = profiler->has_failed || !start_servers(profiler, model, &ignored);
	if (!profiler->has_failed)
		counter_run(&profiler->counter, &cases,
			&(struct counter_listener){accept_result, yield_to_save, profiler}, &ignored);
	scratch_release(&profiler->counter.scratch);
	for (size_t i = 0; i < batch->count; i++)
		take_profile(batch->items[i], &stand_ins[i]);
	cases_release(&cases);
	free(stand_ins);
	error_release(&ignored);
}

static bool has_grown(const struct member *member)
{
	double before = (double)member->instructions_before;
	return member->wants_profile && member->profile &&
		member->profiled_instructions == member->instructions_before &&
		(double)member->shown.of[METRIC_INSTRUCTIONS] > before * (1 + LEAST_GROWTH);
}

void profiler_explain(struct profiler *profiler, const struct counter *model, struct document *document)
{
	struct batch batch = {0};
	struct call_profile *earlier[MOST_EXPLAINED];
	for (size_t i = 0; i < profiler->roster->count && batch.count < MOST_EXPLAINED; i++) {
		struct member *member = &profiler->roster->items[i];
		if (!has_grown(member))
			continue;
		earlier[batch.count] = member->profile;
		member->profile = NULL;
		APPEND(batch, member);
	}
	profile(profiler, model, &batch);
	for (size_t i = 0; i < batch.count; i++) {
		if (batch.items[i]->profile)
			recount_add_growth(
				document, batch.items[i]->bench_case->id, earlier[i], batch.items[i]->profile);
		call_profile_free(earlier[i]);
	}
	free(batch.items);
}

void profiler_catch_up(struct profiler *profiler, const struct counter *model)
{
	struct batch batch = {0};
	for (size_t i = 0; i < profiler->roster->count; i++) {
		struct member *member = &profiler->roster->items[i];
		member->wants_profile &= batch.count < MOST_PROFILED &&
			!(member->profile && member->profiled_instructions == member->shown.of[METRIC_INSTRUCTIONS]);
		if (!member->wants_profile)
			continue;
		call_profile_free(member->profile);
		member->profile = NULL;
		APPEND(batch, member);
	}
	profile(profiler, model, &batch);
	free(batch.items);
}

void profiler_release(struct profiler *profiler)
{
	counter_release(&profiler->counter);
	engine_release(&profiler->engine);
	*profiler =
		(struct profiler){.roster = profiler->roster, .inputs = profiler->inputs, .events = profiler->events};
}
