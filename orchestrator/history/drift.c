#include "history/drift.h"

#include <math.h>

#include "statistics/summary.h"

/* Below this share of a creep's typical change, a change is wobble. */
static const double WOBBLE = 0.1;

struct account {
	struct drift *drift;
	struct allowance allowance;
	struct rises small;
};

static double allowed_at(const struct account *account, double level)
{
	const struct drift *drift = account->drift;
	double way = fmin(fmax((level - drift->best) / (drift->today - drift->best), 0), 1);
	return account->allowance.at_best + way * (account->allowance.today - account->allowance.at_best);
}

/* Each returns what is left of the fall. */
static double undo_latest(struct rises *rises, double fall)
{
	while (rises->count && fall >= rises->items[rises->count - 1].lasting)
		fall -= rises->items[--rises->count].lasting;
	if (!rises->count)
		return fall;
	rises->items[rises->count - 1].lasting -= fall;
	return 0;
}

/*
 * A large fall is most likely the revert of the step that has its size, whatever came between them. A small remainder
 * may be of either commit, so it counts towards the creep without a name.
 */
static double undo_closest_step(struct account *account, double fall)
{
	struct rises *steps = &account->drift->steps;
	struct rise *closest = steps->items;
	for (struct rise *rise = closest; rise < steps->items + steps->count; rise++)
		if (fabs(rise->lasting - fall) <= fabs(closest->lasting - fall))
			closest = rise;
	double left = closest->lasting - fall;
	closest->lasting = left;
	if (left > allowed_at(account, closest->step.before))
		return 0;
	steps->count--;
	memmove(closest, closest + 1, (size_t)(steps->items + steps->count - closest) * sizeof *closest);
	return fmax(-left, 0);
}

static void enter(struct account *account, struct step change)
{
	struct rises *steps = &account->drift->steps;
	double amount = change.after - change.before;
	if (amount > 0) {
		struct rises *rises = amount > allowed_at(account, change.before) ? steps : &account->small;
		APPEND(*rises, ((struct rise){change, amount}));
		return;
	}
	double fall = -amount;
	while (steps->count && fall > allowed_at(account, change.after))
		fall = undo_closest_step(account, fall);
	undo_latest(steps, undo_latest(&account->small, fall));
}

static double sum(const struct rises *rises)
{
	double total = 0;
	for (size_t i = 0; i < rises->count; i++)
		total += rises->items[i].lasting;
	return total;
}

/* Half of the sum comes from rises of at least this size. */
static double typical_size(const struct rises *rises)
{
	double *sizes = xcalloc(rises->count + 1, sizeof *sizes);
	for (size_t i = 0; i < rises->count; i++)
		sizes[i] = rises->items[i].lasting;
	statistics_sort(sizes, rises->count);
	size_t at = 0;
	for (double rest = sum(rises) / 2; at + 1 < rises->count && sizes[at] < rest; at++)
		rest -= sizes[at];
	double typical = sizes[at];
	free(sizes);
	return typical;
}

/* What the steps leave unexplained is the creep. */
static void find_creep(struct account *account, double least)
{
	struct drift *drift = account->drift;
	double amount = drift->today - drift->best - sum(&drift->steps);
	if (amount > least || !drift->steps.count) {
		drift->creep.amount = amount;
		double wobble = WOBBLE * typical_size(&account->small);
		for (size_t i = 0; i < account->small.count; i++)
			if (account->small.items[i].lasting >= wobble)
				APPEND(drift->creep.parts, account->small.items[i]);
	}
	free(account->small.items);
}

size_t drift_find_best(const double *values, size_t count)
{
	size_t best = 0;
	for (size_t i = 1; i < count; i++)
		if (values[i] <= values[best])
			best = i;
	return best;
}

struct drift drift_of_counts(const double *values, size_t count, struct allowance allowance)
{
	size_t base = drift_find_best(values, count);
	struct drift drift = {
		.base = base, .best = values[base], .today = values[count - 1], .allowed = allowance.at_best};
	drift.exists = drift.today > drift.best + fmax(drift.allowed, 0);
	if (!drift.exists)
		return drift;
	struct account account = {&drift, allowance, {0}};
	for (size_t i = base + 1; i < count; i++)
		enter(&account, (struct step){i, values[i - 1], values[i]});
	find_creep(&account, drift.allowed);
	const struct rises *parts = &drift.creep.parts;
	drift.creep.from = parts->count ? parts->items[0].step.point - 1 : base;
	drift.creep.to = parts->count ? parts->items[parts->count - 1].step.point : count - 1;
	return drift;
}

/* No single run sets a level, and today's shares no run with the best. */
static struct drift find_levels(const double *values, size_t count)
{
	struct drift drift = {
		.best = INFINITY, .today = statistics_median(values + count - LEVEL_POINTS, LEVEL_POINTS)};
	for (size_t i = 0; i + FEWEST_TIMES <= count; i++) {
		double level = statistics_median(values + i, LEVEL_POINTS);
		if (level <= drift.best) {
			drift.best = level;
			drift.base = i + LEVEL_POINTS / 2;
		}
	}
	return drift;
}

struct drift drift_of_times(const double *values, size_t count, double threshold)
{
	struct drift drift = find_levels(values, count);
	drift.allowed = threshold * drift.best;
	const double *last = values + count - LEVEL_POINTS;
	if (drift.best <= 0 || last[drift_find_best(last, LEVEL_POINTS)] <= drift.best + drift.allowed)
		return drift;
	double noise = steps_noise_ratio(values, count);
	drift.exists = drift.today > drift.best * noise;
	if (!drift.exists)
		return drift;
	struct account account = {&drift, {drift.allowed, threshold * drift.today}, {0}};
	struct steps steps = steps_of_times(values, count);
	for (size_t i = 0; i < steps.count; i++)
		if (steps.items[i].point > drift.base)
			enter(&account, steps.items[i]);
	free(steps.items);
	find_creep(&account, fmax(drift.allowed, (noise - 1) * drift.today));
	drift.creep.from = drift.base;
	drift.creep.to = count - 1;
	return drift;
}

void drift_release(struct drift *drift)
{
	free(drift->steps.items);
	free(drift->creep.parts.items);
	*drift = (struct drift){0};
}
