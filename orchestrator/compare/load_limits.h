/* What a route of a load test must achieve. */
#ifndef COMPARE_LOAD_LIMITS_H
#define COMPARE_LOAD_LIMITS_H

#include "model/load.h"

/* 0 is no limit. */
struct load_limits {
	double min_rate; /* requests a second */
	double max_p99; /* seconds, in the steady phase */
};

/* The peak, or what the steady phase achieved if the server could not keep up even a share of that. */
double load_proven_rate(const struct load_route *route);

/* A limit is met only if the run shows it: a rate that is a lower bound must reach it too. No limit is always met. */
bool load_meets_min_rate(const struct load_route *route, const struct load_limits *limits);
bool load_meets_max_p99(const struct load_route *route, const struct load_limits *limits);

/* It has not failed, and meets both. */
bool load_route_passes(const struct load_route *route, const struct load_limits *limits);

#endif
