#include "compare/load_change.h"

#include <math.h>
#include <sys/param.h>

#include "compare/load_doubts.h"

/* One run has no variance, so these are rules of thumb: a smaller factor, either way, is not called a change. */
static const double least_factors[FIGURE_COUNT] = {1.1, 1.2, 1.2, 1.5};

/* Nor is a difference that waking a process can make. */
#define LEAST_SECONDS 50e-6

enum {
	LEAST_FOR_A_RATE = 20
};

static enum percentile percentile_of(enum load_figure figure)
{
	return figure == FIGURE_P99 ? PERCENTILE_99 : PERCENTILE_50;
}

double load_route_figure(const struct load_route *route, enum load_figure figure)
{
	if (figure == FIGURE_RATE)
		return route->peak_kind == PEAK_NONE ? NAN : route->peak_rate;
	if (figure == FIGURE_SERVICE)
		return load_route_service_time(route);
	return route->steady.fates[FATE_SUCCESS] ? route->steady.percentiles[percentile_of(figure)] : NAN;
}

const struct load_route *load_run_find(const struct load_run *run, const char *name)
{
	for (size_t i = 0; i < run->routes.count; i++)
		if (strcmp(run->routes.items[i].name, name) == 0)
			return &run->routes.items[i];
	return NULL;
}

void load_add_unmatched(const struct load_run *run, const struct load_run *other, struct strings *names)
{
	for (size_t i = 0; i < run->routes.count; i++)
		if (!load_run_find(other, run->routes.items[i].name))
			strings_add(names, run->routes.items[i].name);
}

/* The figure must be known. */
static const struct load_phase *phase_behind(const struct load_route *route, enum load_figure figure)
{
	if (figure >= FIGURE_P50)
		return &route->steady;
	size_t at = 0;
	while (figure == FIGURE_RATE && at + 1 < route->levels.count &&
		route->levels.items[at].rate != route->peak_rate)
		at++;
	return &route->levels.items[at];
}

static bool is_too_brief(const struct load_phase *phase, enum load_figure figure)
{
	return phase->seconds < LOAD_QUICK_PACE.level ||
		(figure == FIGURE_RATE ? phase->fates[FATE_SUCCESS] < LEAST_FOR_A_RATE
				       : load_percentile_is_rough(phase, percentile_of(figure)));
}

/* The larger it is, the less can be said. READING_BETTER if nothing speaks against the figure. */
static enum load_reading doubt_about(const struct load_route *route, enum load_figure figure)
{
	if (isnan(load_route_figure(route, figure)))
		return READING_UNKNOWN;
	if (figure == FIGURE_RATE && route->peak_kind != PEAK_MAXIMUM)
		return READING_LOWER_BOUND;
	if (load_route_has_failed(route))
		return READING_FAILED;
	const struct load_phase *phase = phase_behind(route, figure);
	if (load_phase_fell_short(phase))
		return READING_FELL_SHORT;
	if (load_phase_was_sent_late(phase))
		return READING_SENT_LATE;
	return is_too_brief(phase, figure) ? READING_TOO_BRIEF : READING_BETTER;
}

/* A service time is the difference of two times, and as uncertain as they are: `travel_time` is what was taken off. */
static bool is_small(const struct load_change *change, enum load_figure figure, double travel_time)
{
	double low = fmin(change->now, change->before) + travel_time;
	double high = fmax(change->now, change->before) + travel_time;
	return high < low * least_factors[figure] || (figure != FIGURE_RATE && high - low < LEAST_SECONDS);
}

static bool have_other_rates(const struct load_phase *one, const struct load_phase *other)
{
	return !is_small(&(struct load_change){.now = one->asked_rate, .before = other->asked_rate}, FIGURE_RATE, 0);
}

struct load_change load_change_of(
	const struct load_route *now, const struct load_route *before, enum load_figure figure)
{
	struct load_change change = {load_route_figure(now, figure), load_route_figure(before, figure), NAN,
		MAX(doubt_about(now, figure), doubt_about(before, figure))};
	if (change.reading < READING_LOWER_BOUND && change.before > 0 && isfinite(change.now / change.before))
		change.ratio = change.now / change.before;
	if (change.reading != READING_BETTER)
		return change;
	if (is_small(&change, figure,
		    figure == FIGURE_SERVICE ? fmax(load_route_travel_time(now), load_route_travel_time(before)) : 0))
		change.reading = READING_SMALL;
	else if (figure >= FIGURE_P50 && have_other_rates(&now->steady, &before->steady))
		change.reading = READING_OTHER_RATE;
	else if ((change.now > change.before) != (figure == FIGURE_RATE))
		change.reading = READING_WORSE;
	return change;
}
