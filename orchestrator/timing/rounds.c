#include "timing/rounds.h"

#include <math.h>
#include <sched.h>
#include <sys/param.h>

#include "measure/class_hooks.h"
#include "process/loop.h"
#include "timing/pace.h"
#include "timing/pacing.h"
#include "timing/reference.h"

/* Of the time that is meant for sampling. */
static const double LONGEST_OVERTIME = 3;

struct heat *rounds_add_heat(struct rounds *rounds)
{
	APPEND(rounds->heats, (struct heat){0});
	return &rounds->heats.items[rounds->heats.count - 1];
}

void heat_add(struct heat *heat, struct timer *timer, struct timing *timing)
{
	APPEND(heat->entrants, ((struct entrant){.sampler = {.timer = timer, .timing = timing}}));
}

struct pace rounds_share_warm_up(const struct pace *pace, unsigned passes)
{
	struct pace share = *pace;
	share.warmup_time /= passes;
	return share;
}

static size_t count_rounds(const struct heat *heat)
{
	return heat->ends.count ? heat->ends.items[heat->ends.count - 1] : 0;
}

/* The one whose pace and samples stand for the heat's, or NULL if none can go on. */
static const struct timing *find_leader(const struct heat *heat)
{
	for (size_t i = 0; i < heat->entrants.count; i++) {
		const struct timing *timing = heat->entrants.items[i].sampler.timing;
		if (!timing->failure && !timing->skip_reason)
			return timing;
	}
	return NULL;
}

static int64_t share_of(int64_t count, unsigned pass, unsigned passes)
{
	return (count * (pass + 1) + passes - 1) / passes;
}

/* By the end of each pass, the heat is to have done that share of all that is asked of it. */
static bool wants_round(const struct heat *heat, unsigned pass, unsigned passes)
{
	const struct timing *leader = find_leader(heat);
	if (!leader)
		return false;
	struct timing so_far = *leader;
	struct pace *pace = &so_far.pace;
	int64_t most = pace->samples == PACE_FREE ? MAX(MOST_FREE_SAMPLES, pace->least_samples) : pace->samples;
	if (pace->samples != PACE_FREE)
		pace->samples = share_of(pace->samples, pass, passes);
	pace->least_samples = share_of(pace->least_samples, pass, passes);
	pace->sampling_time *= (pass + 1.0) / passes;
	pace->longest_time *= (pass + 1.0) / passes;
	return (int64_t)so_far.samples.count < share_of(most, pass, passes) &&
		pacing_wants_sample(&so_far, heat->spent / (double)heat->entrants.count);
}

static size_t *new_order(size_t count)
{
	size_t *order = xcalloc(count, sizeof *order);
	for (size_t i = 0; i < count; i++)
		order[i] = i;
	return order;
}

/* Each random order is followed by its reverse, so that going first and a steady drift favour nobody. */
static void reorder(struct rounds *rounds, size_t *order, size_t count, size_t turn)
{
	for (size_t i = 0; i < (turn % 2 ? count / 2 : count); i++) {
		size_t other = turn % 2 ? count - 1 - i : i + (size_t)nrand48(rounds->random) % (count - i);
		size_t moved = order[i];
		order[i] = order[other];
		order[other] = moved;
	}
}

static bool share_class(const struct sampler *one, const struct sampler *other)
{
	return one->timer == other->timer &&
		benchmarks_share_class(one->timing->bench_case->benchmark, other->timing->bench_case->benchmark);
}

/* Call it before a sampler runs anything, and with NULL at the end. */
static void hand_over(struct rounds *rounds, const struct sampler *next, struct error *error)
{
	const struct sampler *latest = rounds->latest;
	if (next && (next->timing->failure || next->timing->skip_reason))
		return;
	rounds->latest = next;
	if (!latest || (next && share_class(latest, next)) || !loop_may_go_on(error))
		return;
	char *failure = class_hooks_leave(&latest->timer->pool);
	if (failure)
		timing_fail(latest->timing, "%s", failure);
	free(failure);
}

static bool prepare(struct rounds *rounds, struct entrant *entrant, struct error *error)
{
	struct timing *timing = entrant->sampler.timing;
	struct pace whole = timing->pace;
	timing->pace = rounds_share_warm_up(&whole, rounds->passes);
	timing->is_unsteady = false;
	hand_over(rounds, &entrant->sampler, error);
	bool prepared = sampler_prepare(&entrant->sampler, error);
	entrant->unsteady_passes += timing->is_unsteady;
	timing->pace = whole;
	return prepared;
}

static void take_round(struct rounds *rounds, struct heat *heat, struct error *error)
{
	for (size_t i = 0; i < heat->entrants.count && !error->message; i++) {
		struct sampler *sampler = &heat->entrants.items[heat->order[i]].sampler;
		double pause = sampler->timing->samples.count ? sampler->timing->pace.pause : 0;
		uint64_t start = uv_hrtime();
		hand_over(rounds, sampler, error);
		sampler_take(sampler, error);
		heat->spent += (double)(uv_hrtime() - start) - pause;
	}
}

static void note_machines_speed(struct heat *heat)
{
	double reference = log(reference_time(heat->entrants.items[0].sampler.timing->pace.sample_time));
	for (size_t i = 0; i < heat->entrants.count; i++)
		heat->entrants.items[i].reference += reference;
}

static void run_pass(struct rounds *rounds, struct heat *heat, unsigned pass, struct error *error)
{
	size_t count = heat->entrants.count, taken = count_rounds(heat);
	if (!heat->ends.count) {
		heat->set_up_order = new_order(count);
		heat->order = new_order(count);
	}
	size_t *order = heat->set_up_order;
	reorder(rounds, order, count, heat->ends.count);
	for (size_t i = 0; i < count && prepare(rounds, &heat->entrants.items[order[i]], error); i++)
		continue;
	while (!error->message && wants_round(heat, pass, rounds->passes)) {
		reorder(rounds, heat->order, count, taken++);
		take_round(rounds, heat, error);
	}
	for (size_t i = 0; i < count; i++)
		sampler_finish(&heat->entrants.items[order[i]].sampler, error);
	APPEND(heat->ends, taken);
	note_machines_speed(heat);
}

/*
 * The heats of a pass share its servers, which start side by side. CPUs differ in speed, from moment to moment too, so
 * a heat keeps to one: that which the kernel has just found free for this process.
 */
static void ready_timers(const struct rounds *rounds, const struct heat *heat, unsigned pass)
{
	int cpu = sched_getcpu();
	for (size_t i = 0; i < heat->entrants.count; i++) {
		struct timer *timer = heat->entrants.items[i].sampler.timer;
		if (timer->generation != pass + 1)
			timer_renew(timer, pass + 1, rounds->seed);
		timer->cpu = cpu;
		timer->has_cpu = cpu >= 0 && heat->entrants.count > 1;
	}
}

/* One short warm-up that ends too early says little. */
static void finish(const struct rounds *rounds, struct heat *heat, struct error *error)
{
	for (size_t i = 0; i < heat->entrants.count && !error->message; i++) {
		const struct entrant *entrant = &heat->entrants.items[i];
		struct timing *timing = entrant->sampler.timing;
		if (heat->ends.count) {
			timing->is_unsteady = 2 * (size_t)entrant->unsteady_passes > heat->ends.count;
			timing->reference = exp(entrant->reference / (double)heat->ends.count);
		}
		if (rounds->on_finished)
			rounds->on_finished(timing, rounds->context, error);
	}
}

/* Alone, a case with a process for each sample has no need of passes, and so keeps its retries. */
static bool needs_no_passes(const struct heat *heat)
{
	return heat->entrants.count == 1 && heat->entrants.items[0].sampler.timing->pace.has_process_per_sample;
}

static void time_alone(struct rounds *rounds, const struct sampler *sampler, struct error *error)
{
	hand_over(rounds, sampler, error);
	double duration = sampler->timing->pace.sample_time;
	double before = reference_time(duration);
	sampler_time(sampler->timer, sampler->timing, error);
	sampler->timing->reference = sqrt(before * reference_time(duration));
}

/* The next heat may not run, so only a lone case that surely will can take the class over. */
static void leave_heat(struct rounds *rounds, const struct heat *heat, struct error *error)
{
	const struct heat *end = rounds->heats.items + rounds->heats.count;
	const struct heat *next = heat + 1;
	while (next < end && !find_leader(next))
		next++;
	bool may_take_over = next < end && needs_no_passes(heat) && needs_no_passes(next);
	hand_over(rounds, may_take_over ? &next->entrants.items[0].sampler : NULL, error);
}

/* The strictest level at which Holm's method can test a case. */
static double strictest_level(const struct rounds *rounds)
{
	size_t pairs = 0;
	for (size_t i = 0; i < rounds->heats.count; i++)
		pairs += rounds->heats.items[i].entrants.count - 1;
	return rounds->alpha / (double)pairs;
}

static bool wants_overtime(const struct rounds *rounds, const struct heat *heat)
{
	const struct timing *leader = find_leader(heat);
	if (!leader || heat->spent > LONGEST_OVERTIME * leader->pace.sampling_time * (double)heat->entrants.count)
		return false;
	for (size_t i = 0; i < heat->entrants.count; i++) {
		const struct timing *other = heat->entrants.items[i].sampler.timing;
		struct evidence evidence = evidence_of_rounds(leader, other, &heat->ends);
		if (other != leader && evidence_is_vague(&evidence, strictest_level(rounds)))
			return true;
	}
	return false;
}

static bool advance(struct rounds *rounds, struct heat *heat, unsigned pass, struct error *error)
{
	bool is_last = pass + 1 >= rounds->passes;
	if (heat->is_finished)
		return true;
	if (needs_no_passes(heat) ? is_last && find_leader(heat) : wants_round(heat, pass, rounds->passes)) {
		if (rounds->on_pass && !rounds->on_pass(pass, find_leader(heat), rounds->context, error))
			return false;
		ready_timers(rounds, heat, pass);
		if (needs_no_passes(heat))
			time_alone(rounds, &heat->entrants.items[0].sampler, error);
		else
			run_pass(rounds, heat, pass, error);
		leave_heat(rounds, heat, error);
	}
	/* Overtime comes in twos, so that each side is set up first as often as the other. */
	bool is_halfway = is_last && (pass + 1 - rounds->passes) % 2;
	heat->is_finished =
		is_last && (pass + 1 >= rounds->most_passes || !(is_halfway || wants_overtime(rounds, heat)));
	if (heat->is_finished)
		finish(rounds, heat, error);
	return !error->message;
}

bool rounds_run(struct rounds *rounds, struct error *error)
{
	/* Seeds that are neighbours would otherwise begin with the same orders. */
	uint64_t mixed = (rounds->seed + UINT64_C(1)) * UINT64_C(0x9e3779b97f4a7c15) >> 16;
	for (size_t i = 0; i < COUNT_OF(rounds->random); i++)
		rounds->random[i] = (unsigned short)(mixed >> 16 * i);
	for (unsigned pass = 0; pass < rounds->most_passes; pass++)
		for (size_t i = 0; i < rounds->heats.count; i++)
			if (!advance(rounds, &rounds->heats.items[i], pass, error))
				return false;
	return true;
}

void rounds_describe(const struct rounds *rounds, struct timing_comparisons *comparisons)
{
	for (size_t i = 0; i < rounds->heats.count; i++) {
		const struct heat *heat = &rounds->heats.items[i];
		comparisons->rounds = MAX(comparisons->rounds, (unsigned)count_rounds(heat));
		comparisons->processes = MAX(comparisons->processes, (unsigned)heat->ends.count);
	}
}

void rounds_release(struct rounds *rounds)
{
	for (size_t i = 0; i < rounds->heats.count; i++) {
		free(rounds->heats.items[i].entrants.items);
		free(rounds->heats.items[i].set_up_order);
		free(rounds->heats.items[i].order);
		free(rounds->heats.items[i].ends.items);
	}
	free(rounds->heats.items);
	*rounds = (struct rounds){0};
}
