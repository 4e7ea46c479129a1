#include <math.h>

#include "../check.h"
#include "load/levels.h"

/* A server that answers in proportion to its connections, until its workers are busy. */
struct model {
	unsigned workers;
	double service_time;
	double round_trip;
	double generator_ceiling; /* 0 for none */
};

static void add_level(struct load_route *route, const struct model *model, unsigned connections)
{
	double rate =
		fmin(connections / (model->service_time + model->round_trip), model->workers / model->service_time);
	bool is_bound = model->generator_ceiling && rate > model->generator_ceiling;
	struct load_phase level = {
		.connections = connections,
		.rate = is_bound ? model->generator_ceiling : rate,
		.fates[FATE_SUCCESS] = 100,
		.generator_busy = is_bound ? 1 : 0.3,
		.generator_cpu = is_bound ? 1 : 0.3,
	};
	level.mean = connections / level.rate;
	APPEND(route->levels, level);
}

static struct load_route sweep(const struct model *model, unsigned told_workers, unsigned cores, unsigned most)
{
	struct load_route route = {0};
	struct sweep_basis basis = {told_workers, cores, model->service_time, model->round_trip, most, 30};
	for (unsigned connections = 1; connections; connections = levels_next(&route, &basis))
		add_level(&route, model, connections);
	levels_judge(&route);
	return route;
}

static void check_sweep(struct load_route route, const char *expected)
{
	struct buffer text = {0};
	for (size_t i = 0; i < route.levels.count; i++)
		buffer_printf(&text, "%u ", route.levels.items[i].connections);
	buffer_printf(&text, "%s %.0f at %u", peak_kind_names[route.peak_kind], route.peak_rate, route.concurrency);
	CHECK_TEXT(buffer_text(&text), expected);
	buffer_release(&text);
	load_route_release(&route);
}

static void test_examples(void)
{
	struct model pool = {4, 0.1, 0.00002, 0};
	check_sweep(sweep(&pool, 4, 2, 512), "1 2 3 4 9 16 maximum 40 at 4");
	check_sweep(sweep(&pool, 0, 0, 512), "1 2 4 8 16 maximum 40 at 4");
	check_sweep(sweep(&pool, 0, 0, 4), "1 2 4 still-rising 40 at 4");
	/* One connection more is too little to show that the rate is flat. */
	check_sweep(sweep(&pool, 0, 0, 5), "1 2 4 5 still-rising 40 at 4");
	check_sweep(sweep(&pool, 4, 0, 1), "1 still-rising 10 at 1");
	check_sweep(sweep(&(struct model){32, 0.1, 0, 0}, 32, 4, 512), "1 4 7 18 32 128 maximum 320 at 32");
	check_sweep(sweep(&(struct model){4, 0.001, 0.009, 0}, 4, 0, 512), "1 3 8 21 40 160 maximum 4000 at 40");
	check_sweep(sweep(&(struct model){8, 0.0001, 0.1, 0}, 8, 0, 512), "1 3 12 42 147 512 still-rising 5115 at 512");
	/* Eight connections would each wait 40 s, and time out. */
	check_sweep(sweep(&(struct model){2, 10, 0, 0}, 0, 0, 512), "1 2 4 maximum 0 at 2");
	/* Three pools behind one address. */
	check_sweep(sweep(&(struct model){24, 0.1, 0, 0}, 4, 0, 512), "1 2 3 4 9 16 32 64 maximum 240 at 32");
	check_sweep(sweep(&(struct model){64, 0.0001, 0, 30000}, 0, 0, 512), "1 2 4 8 16 generator-limited 30000 at 4");
}

static void test_a_level_that_breaks_littles_law_is_not_used(void)
{
	struct model pool = {4, 0.1, 0, 0};
	struct load_route route = sweep(&pool, 0, 0, 8);
	route.levels.items[3].rate = 80;
	levels_judge(&route);
	check_sweep(route, "1 2 4 8 still-rising 40 at 4");
}

static void test_any_server(void)
{
	uint64_t seed = 4;
	for (int round = 0; round < 3000; round++) {
		struct model model = {
			.workers = 1 + random_below(&seed, 1U << random_below(&seed, 10)),
			.service_time = 1e-5 * (1 + random_below(&seed, 1U << random_below(&seed, 16))),
			.round_trip = 1e-5 * random_below(&seed, 1U << random_below(&seed, 14)),
		};
		unsigned most = 1 + random_below(&seed, 512);
		struct load_route route =
			sweep(&model, random_below(&seed, 2) * model.workers, random_below(&seed, 64), most);
		double capacity = model.workers / model.service_time;
		for (size_t i = 1; i < route.levels.count; i++)
			CHECK(route.levels.items[i].connections > route.levels.items[i - 1].connections &&
				route.levels.items[i].connections <= most);
		CHECK(route.levels.count <= 16);
		if (route.peak_kind == PEAK_MAXIMUM)
			CHECK(fabs(route.peak_rate / capacity - 1) < 1e-9);
		else
			CHECK(most < 4 * ceil(capacity * (model.service_time + model.round_trip)));
		load_route_release(&route);
	}
}

int main(void)
{
	test_examples();
	test_a_level_that_breaks_littles_law_is_not_used();
	test_any_server();
	return check_finish("levels");
}
