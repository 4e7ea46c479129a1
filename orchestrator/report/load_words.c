#include "report/load_words.h"

#include <inttypes.h>
#include <math.h>

#include "base/text.h"
#include "compare/load_doubts.h"
#include "report/timing_text.h"

enum {
	MOST_CAUSES_NAMED = 8
};

const char *const load_figure_titles[FIGURE_COUNT] = {"Rate", "Service", "p50", "p99"};

struct number_text load_count_text(uint64_t count)
{
	struct number_text digits;
	struct number_text grouped = {""};
	size_t length = (size_t)snprintf(digits.text, sizeof digits.text, "%" PRIu64, count);
	for (size_t from = 0, to = 0; from < length; from++) {
		if (from && (length - from) % 3 == 0)
			grouped.text[to++] = ',';
		grouped.text[to++] = digits.text[from];
	}
	return grouped;
}

struct number_text load_rate_text(double rate)
{
	if (rate >= 99.95 || rate == 0)
		return load_count_text((uint64_t)fmin(round(rate), 1e18));
	return number_format("", rate, 1 + (rate < 9.995) + (rate < 0.9995), "");
}

struct number_text load_time_text(double seconds)
{
	if (seconds == 0)
		return (struct number_text){"0"};
	return isnan(seconds) ? (struct number_text){LOAD_UNKNOWN} : time_text(seconds * 1e9);
}

static struct number_text marked(const char *mark, struct number_text number)
{
	struct number_text text;
	snprintf(text.text, sizeof text.text, "%.4s%.27s", mark, number.text);
	return text;
}

const char *load_percentile_title(enum percentile percentile)
{
	return percentile == PERCENTILE_100 ? "Slowest" : percentile_table[percentile].name;
}

struct number_text load_percentile_text(const struct load_phase *phase, enum percentile percentile)
{
	if (!phase->fates[FATE_SUCCESS])
		return load_time_text(NAN);
	return marked(
		load_percentile_is_rough(phase, percentile) ? "~" : "", load_time_text(phase->percentiles[percentile]));
}

static bool is_lower_bound(const struct load_route *route)
{
	return route->peak_kind == PEAK_GENERATOR || route->peak_kind == PEAK_RISING;
}

struct number_text load_figure_text(const struct load_route *route, enum load_figure figure)
{
	double value = load_route_figure(route, figure);
	if (isnan(value) || figure == FIGURE_SERVICE)
		return load_time_text(value);
	if (figure == FIGURE_RATE)
		return marked(is_lower_bound(route) ? "≥ " : "", load_rate_text(value));
	return load_percentile_text(&route->steady, figure == FIGURE_P50 ? PERCENTILE_50 : PERCENTILE_99);
}

const char *load_level_remark(const struct load_route *route, const struct load_phase *level)
{
	if (!load_level_is_usable(level))
		return "not used";
	return load_level_is_generator_bound(level, route->mode) ? "generator busy" : "";
}

char *load_service_sentence(const struct load_route *route)
{
	if (isnan(load_route_service_time(route)))
		return NULL;
	const struct load_phase *single = &route->levels.items[0];
	struct buffer text = {0};
	buffer_printf(&text, "Service time: %s (%s at one connection, less %s of round trip",
		load_time_text(load_route_service_time(route)).text,
		load_time_text(single->percentiles[PERCENTILE_50]).text, load_time_text(route->round_trip).text);
	if (single->connecting)
		buffer_printf(&text, " and %s to connect). The server closes each connection after its answer.",
			load_time_text(single->connecting).text);
	else
		buffer_add(&text, ").");
	return buffer_detach(&text);
}

static const char *advice_on_rising(const struct load_run *run, const struct load_route *route)
{
	if (route->levels.items[route->levels.count - 1].connections < run->most_connections)
		return "The higher levels could not be used. Mend any failures, or give --phase a longer time.";
	if (run->most_connections < LOAD_MOST_CONNECTIONS)
		return "Allow more connections, with --max-connections or \"ulimit -n\".";
	return "It used all the connections that Tally opens. A machine nearer the server needs fewer of them.";
}

static bool is_best_at_concurrency(const struct load_route *route)
{
	for (size_t i = 0; i < route->levels.count; i++)
		if (route->levels.items[i].connections == route->concurrency)
			return route->levels.items[i].rate == route->peak_rate;
	return false;
}

char *load_peak_sentence(const struct load_run *run, const struct load_route *route)
{
	if (route->peak_kind == PEAK_NONE)
		return NULL;
	struct buffer text = {0};
	bool is_self_test = route->mode == LOAD_SELF_TEST;
	buffer_printf(&text, "%s %s requests a second, %s %u connection%s (%s).",
		is_lower_bound(route) ? "At least" : "Maximum:", load_rate_text(route->peak_rate).text,
		is_best_at_concurrency(route) ? "with" : "within 5 % from", route->concurrency,
		text_plural(route->concurrency), load_mode_names[route->mode]);
	if (route->peak_kind == PEAK_GENERATOR)
		buffer_printf(&text, " The generator was the limit, not the server. Make the load on %s.",
			is_self_test ? "another machine, with --pair" : "a machine with more or faster cores");
	if (route->peak_kind == PEAK_RISING)
		buffer_printf(&text, " The sweep never flattened, so the server may take more. %s",
			advice_on_rising(run, route));
	return buffer_detach(&text);
}

void load_add_doubts(const struct load_route *route, struct strings *sentences)
{
	const struct load_phase *steady = &route->steady;
	if (load_phase_fell_short(steady))
		strings_take(sentences,
			xformat("The steady phase fell short: %s of the %s requests a second that were asked. Its "
				"percentiles are not those of a server that keeps up.",
				load_rate_text(steady->rate).text, load_rate_text(steady->asked_rate).text));
	if (load_phase_kept_generator_busy(steady))
		strings_add(sentences,
			"The generator was hardly ever idle in the steady phase, so the percentiles may not be the server's.");
	else if (load_phase_was_sent_late(steady))
		strings_take(sentences,
			xformat("The generator sent 1 in 100 steady requests at least %s late. Those that "
				"queued behind them carry that delay, so the percentiles may not be the server's.",
				load_time_text(steady->generator_lateness).text));
}

static char *causes_sentence(const struct load_phase *totals)
{
	struct buffer text = {0};
	uint64_t left = load_phase_failures(totals);
	buffer_printf(&text,
		"Of %s request%s, %s succeeded and %s failed:", load_count_text(load_phase_due(totals)).text,
		text_plural(load_phase_due(totals)), load_count_text(totals->fates[FATE_SUCCESS]).text,
		load_count_text(left).text);
	for (size_t i = 0; i < totals->causes.count && i < MOST_CAUSES_NAMED; i++) {
		const struct cause *cause = &totals->causes.items[i];
		buffer_printf(&text, "%s %s (%s)", i ? "," : "", cause->name, load_count_text(cause->count).text);
		left -= cause->count;
	}
	if (left)
		buffer_printf(&text, ", other causes (%s)", load_count_text(left).text);
	buffer_add(&text, ".");
	return buffer_detach(&text);
}

void load_add_failures(const struct load_route *route, struct strings *sentences)
{
	struct load_phase totals = load_route_totals(route);
	if (route->problem)
		strings_add(sentences, route->problem);
	if (load_phase_failures(&totals))
		strings_take(sentences, causes_sentence(&totals));
	load_phase_release(&totals);
}

/* With the digits that it takes to tell a figure from a limit that it only just misses. */
static char *limit_sentence(const char *figure, double value, double limit, const char *unit, const char *relation)
{
	int digits = 3;
	while (digits < 15 && value != limit && fabs(value - limit) < fmax(value, limit) * pow(10, 1 - digits))
		digits++;
	int decimals = value > 0 ? (int)fmin(fmax(digits - 1 - floor(log10(value)), 0), 12) : 0;
	return xformat(
		"The %s of %.*f%s %s the limit of %.12g%s.", figure, decimals, value, unit, relation, limit, unit);
}

static char *rate_limit_sentence(const struct load_route *route, double limit, bool is_met)
{
	if (route->peak_kind == PEAK_NONE)
		return xformat("There is no rate to hold against the limit of %.12g/s.", limit);
	const char *figure = !is_met && is_lower_bound(route) ? "rate's lower bound" : "rate";
	return limit_sentence(load_phase_fell_short(&route->steady) ? "steady rate" : figure, load_proven_rate(route),
		limit, "/s", is_met ? "meets" : "is below");
}

static char *p99_limit_sentence(const struct load_route *route, double limit, bool is_met)
{
	double p99 = load_route_figure(route, FIGURE_P99);
	if (isnan(p99))
		return xformat("There is no p99 to hold against the limit of %.12g ms.", limit * 1e3);
	return limit_sentence(load_percentile_is_rough(&route->steady, PERCENTILE_99) ? "rough p99" : "p99", p99 * 1e3,
		limit * 1e3, " ms", is_met ? "meets" : "is above");
}

void load_add_limits(
	const struct load_route *route, const struct load_limits *limits, bool that_are_met, struct strings *sentences)
{
	if (limits->min_rate && load_meets_min_rate(route, limits) == that_are_met)
		strings_take(sentences, rate_limit_sentence(route, limits->min_rate, that_are_met));
	if (limits->max_p99 && load_meets_max_p99(route, limits) == that_are_met)
		strings_take(sentences, p99_limit_sentence(route, limits->max_p99, that_are_met));
}

static bool has_rough(const struct load_phase *phase, enum percentile highest)
{
	return phase->fates[FATE_SUCCESS] && load_percentile_is_rough(phase, highest);
}

void load_add_legend(const struct load_run *run, bool shows_all_percentiles, struct strings *sentences)
{
	bool any_bound = false;
	bool any_rough = false;
	bool any_unused = false;
	for (size_t i = 0; i < run->routes.count; i++) {
		const struct load_route *route = &run->routes.items[i];
		any_bound |= is_lower_bound(route);
		any_rough |= has_rough(&route->steady, shows_all_percentiles ? PERCENTILE_99_9 : PERCENTILE_99);
		for (size_t at = 0; shows_all_percentiles && at < route->levels.count; at++) {
			any_rough |= has_rough(&route->levels.items[at], PERCENTILE_99);
			any_unused |= !load_level_is_usable(&route->levels.items[at]);
		}
	}
	if (any_bound)
		strings_add(sentences, "≥ is a lower bound: the run did not find the server's limit.");
	if (any_rough)
		strings_take(sentences,
			xformat("~ is a rough percentile: fewer than %d requests lie above it.",
				LEAST_ABOVE_PERCENTILE));
	if (any_unused)
		strings_add(sentences, "A level is not used if its rate and latency do not fit its connections.");
}
