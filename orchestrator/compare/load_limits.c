#include "compare/load_limits.h"

#include "compare/load_doubts.h"

double load_proven_rate(const struct load_route *route)
{
	return load_phase_fell_short(&route->steady) ? route->steady.rate : route->peak_rate;
}

bool load_meets_min_rate(const struct load_route *route, const struct load_limits *limits)
{
	return load_proven_rate(route) >= limits->min_rate;
}

bool load_meets_max_p99(const struct load_route *route, const struct load_limits *limits)
{
	return !limits->max_p99 ||
		(route->steady.fates[FATE_SUCCESS] && route->steady.percentiles[PERCENTILE_99] <= limits->max_p99);
}

bool load_route_passes(const struct load_route *route, const struct load_limits *limits)
{
	return !load_route_has_failed(route) && load_meets_min_rate(route, limits) && load_meets_max_p99(route, limits);
}
