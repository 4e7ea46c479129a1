/* The protocol of cfspeedtest: GET /__down?bytes=<n> and POST /__up. */
#include <math.h>

#include "load/generator.h"
#include "machine/needs.h"
#include "machine/readings.h"
#include "statistics/summary.h"

enum {
	PINGS = 25,
	TRANSFERS = 10,
	QUICK_TRANSFERS = 3
};

static const struct payload {
	const char *name;
	uint64_t bytes;
} payloads[] = {{"100 kB", 100000}, {"1 MB", 1000000}, {"10 MB", 10000000}, {"25 MB", 25000000}};

struct network_test {
	struct survey *survey;
	struct rating_stage *stage;
	struct generator generator;
	struct transport transport; /* borrowed from the plan */
	char *base; /* without a final slash */
};

static size_t transfers_of(const struct survey_plan *plan)
{
	return plan->is_quick ? QUICK_TRANSFERS : TRANSFERS;
}

/* A transfer that takes longer is the last of its direction. */
static double patience_of(const struct survey_plan *plan)
{
	return survey_phase(plan, 5, 1);
}

/* At 200 Mbit/s, all payloads in both directions take 3 s. */
static double expected_seconds(const struct survey_plan *plan)
{
	return (double)transfers_of(plan) * fmin(3, 2 * patience_of(plan));
}

static bool check_answer(
	struct network_test *test, const struct fetched *fetched, bool is_upload, uint64_t bytes, struct error *error)
{
	const char *route = is_upload ? "POST /__up" : "GET /__down";
	if (fetched->problem) {
		error_note(error, "%s", fetched->problem);
		return rating_stage_give_up(test->stage, RATING_FAILED, "%s got no whole answer.", route);
	}
	if (fetched->status < 200 || fetched->status > 299)
		return rating_stage_give_up(test->stage, RATING_FAILED,
			"The server answered %s with the status %d. It must speak cfspeedtest's protocol.", route,
			fetched->status);
	return is_upload || fetched->bytes == bytes ||
		rating_stage_give_up(test->stage, RATING_FAILED,
			"The server sent %llu bytes where %llu were asked for. It must speak cfspeedtest's protocol.",
			(unsigned long long)fetched->bytes, (unsigned long long)bytes);
}

/* Release what was fetched in any case. */
static bool transfer(
	struct network_test *test, bool is_upload, uint64_t bytes, struct fetched *fetched, struct error *error)
{
	struct request request = {.method = xstrdup(is_upload ? "POST" : "GET")};
	request.url = is_upload ? xformat("%s/__up", test->base)
				: xformat("%s/__down?bytes=%llu", test->base, (unsigned long long)bytes);
	if (is_upload)
		strings_add(&request.headers, "Content-Type: application/octet-stream");
	bool is_whole =
		generator_fetch(&test->generator, &request, &test->transport, is_upload ? bytes : 0, fetched, error) &&
		check_answer(test, fetched, is_upload, bytes, error);
	request_release(&request);
	return is_whole;
}

static bool rate_latency(struct network_test *test, struct error *error)
{
	double times[PINGS + 1];
	bool goes_on = true;
	for (size_t i = 0; goes_on && i < COUNT_OF(times); i++) {
		struct fetched fetched;
		survey_tell(test->survey, "latency");
		goes_on = transfer(test, false, 0, &fetched, error);
		double whole = fetched.first_byte_at - fetched.sending_at, own = server_timing_read(&fetched.headers);
		/* A server that claims more than the whole time is wrong, and would make the network look perfect. */
		times[i] = round(1e9 * (own < whole ? whole - own : whole));
		fetched_release(&fetched);
	}
	if (!goes_on)
		return false;
	/* The first request may still wait for the end of a handshake. */
	struct summary summary = summary_of(times + 1, PINGS, TUKEY_FENCES);
	rating_stage_add(test->stage, xstrdup("latency"), UNIT_NANOSECONDS, summary.median);
	rating_stage_add(test->stage, xstrdup("lowest latency"), UNIT_NANOSECONDS, summary.minimum);
	rating_stage_add(test->stage, xstrdup("highest latency"), UNIT_NANOSECONDS, summary.maximum);
	return true;
}

static bool rate_payload(
	struct network_test *test, bool is_upload, const struct payload *payload, bool *is_slow, struct error *error)
{
	const struct survey_plan *plan = test->survey->plan;
	char *name = xformat("%s %s", is_upload ? "upload" : "download", payload->name);
	double rates[TRANSFERS];
	size_t count = 0;
	bool goes_on = true;
	for (; goes_on && !*is_slow && count < transfers_of(plan); count++) {
		struct fetched fetched;
		survey_tell(test->survey, name);
		goes_on = transfer(test, is_upload, payload->bytes, &fetched, error);
		double seconds = fetched.ended_at - fetched.sending_at;
		rates[count] = 8 * (double)payload->bytes / fmax(seconds, 1e-6);
		*is_slow = seconds > patience_of(plan);
		fetched_release(&fetched);
	}
	if (goes_on)
		rating_stage_add(test->stage, xstrdup(name), UNIT_BITS, summary_of(rates, count, TUKEY_FENCES).median);
	free(name);
	return goes_on;
}

static bool rate_direction(struct network_test *test, bool is_upload, struct error *error)
{
	bool goes_on = true, is_slow = false;
	for (size_t i = 0; goes_on && !is_slow && i < COUNT_OF(payloads); i++)
		goes_on = rate_payload(test, is_upload, &payloads[i], &is_slow, error);
	return goes_on;
}

static bool measure(struct survey *survey, struct rating_stage *stage, struct error *error)
{
	const struct survey_plan *plan = survey->plan;
	struct network_test test = {survey, stage, .transport = *plan->transport, .base = url_text(&plan->network)};
	for (size_t length = strlen(test.base); test.base[length - 1] == '/'; length--)
		test.base[length - 1] = '\0';
	/* The next payload is up to ten times as large as one that was just fast enough. */
	test.transport.timeout = fmin(fmax(30, 20 * patience_of(plan)), LOAD_LONGEST_SECONDS);
	rating_note(stage->settings, "server", "%s", plan->is_cloudflare ? "Cloudflare's" : "one of your own");
	rating_note(stage->settings, "transfers", "%zu", transfers_of(plan));
	bool is_rated = needs_generator(survey, stage, error) &&
		generator_start(&test.generator, survey->installation, error) && rate_latency(&test, error) &&
		rate_direction(&test, false, error) && rate_direction(&test, true, error);
	generator_stop(&test.generator);
	free(test.base);
	return is_rated;
}

const struct survey_stage network_stage = {expected_seconds, measure};
