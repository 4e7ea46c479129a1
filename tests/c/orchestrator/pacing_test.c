/* Calibration, warm-up and the number of samples, on a made-up clock. */
#include "../check.h"

#include <math.h>

#include "timing/pace.h"
#include "timing/pacing.h"

static double now;

/* A call costs `first` at the start, and less and less until `settled_at`, when it costs `last`. */
struct body {
	double first;
	double last;
	double settled_at;
	int64_t calls;
};

static uint64_t read_clock(void)
{
	return (uint64_t)now;
}

static bool run(void *context, int64_t calls, struct reading *reading)
{
	struct body *body = context;
	double cost = body->first * pow(body->last / body->first, fmin(1, now / body->settled_at));
	*reading = (struct reading){calls, .real = cost * (double)calls, .duration = cost * (double)calls};
	now += reading->duration;
	body->calls += calls;
	return true;
}

static struct pace_options no_options(void)
{
	return (struct pace_options){1, PACE_FREE, PACE_FREE, PACE_FREE, PACE_FREE, PACE_FREE, PACE_FREE};
}

static struct timing warm_up(struct body *body, struct pace_options options)
{
	struct timing timing = {.pace = pace_of(NULL, NULL, &options)};
	now = 0;
	CHECK(pacing_warm_up(&timing, (struct batch_source){run, body, read_clock}));
	return timing;
}

static void check_warm_ups(void)
{
	struct timing timing = warm_up(&(struct body){100, 100, 1, 0}, no_options());
	CHECK(timing.calls == 100000 && !timing.is_unsteady && now >= 0.5e9 && now < 0.52e9);

	timing = warm_up(&(struct body){4000, 1000, 0.7e9, 0}, no_options());
	CHECK(timing.calls == 10000 && !timing.is_unsteady && now > 0.7e9 && now < 0.9e9);

	timing = warm_up(&(struct body){1e6, 1000, 5e9, 0}, no_options());
	CHECK(timing.is_unsteady && now >= 1e9 && now < 1.02e9);

	struct body slow = {3e9, 3e9, 1, 0};
	timing = warm_up(&slow, no_options());
	CHECK(timing.calls == 1 && !timing.is_unsteady && slow.calls == 2);

	/* Only the first call is slow. */
	timing = warm_up(&(struct body){3e9, 100, 1, 0}, no_options());
	CHECK(timing.calls == 100000 && now >= 3.5e9);
	struct pace_options brief = no_options();
	for (brief.warmup_calls = 0; brief.warmup_calls < 2; brief.warmup_calls++)
		CHECK(warm_up(&(struct body){2e7, 100, 1, 0}, brief).calls == 100000);

	struct pace_options fixed = no_options();
	struct body counted = {100, 100, 1, 0};
	fixed.warmup_calls = 7;
	fixed.calls = 3;
	CHECK(warm_up(&counted, fixed).calls == 3 && counted.calls == 7);
}

/* Samples take `length`, and lie evenly within `noise` of their middle. */
static size_t count_samples(struct pace_options options, double length, double noise)
{
	struct timing timing = {.pace = pace_of(NULL, NULL, &options)};
	uint64_t seed = 1;
	while (pacing_wants_sample(&timing, (double)timing.samples.count * length))
		APPEND(timing.samples,
			(struct sample){.real = 1000 + noise * ((double)random_below(&seed, 2001) - 1000)});
	size_t count = timing.samples.count;
	timing_drop_samples(&timing);
	return count;
}

static void check_numbers_of_samples(void)
{
	struct pace_options options = no_options();
	CHECK(count_samples(options, 1e7, 0.01) == 200);
	CHECK(count_samples(options, 1e7, 0.5) == 600);
	CHECK(count_samples(options, 1e9, 0.01) == 20);
	options.scale = QUICK_SCALE;
	CHECK(count_samples(options, 1e7, 0.01) == 100);
	options.longest_time = 3e9;
	CHECK(count_samples(options, 1e9, 0.5) == 3);
	options.least_samples = 5;
	CHECK(count_samples(options, 1e9, 0.5) == 5);
	options = no_options();
	options.samples = 4000;
	CHECK(count_samples(options, 1e9, 0) == 4000);
}

int main(void)
{
	check_warm_ups();
	check_numbers_of_samples();
	return check_finish("pacing");
}
