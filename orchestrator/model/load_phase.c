#include "model/load_phase.h"

#include <math.h>

#include "base/memory.h"
#include "model/load_plan.h"
#include "process/message.h"

#define MOST_REQUESTS (INT64_C(1) << 40)
#define LARGEST_NUMBER 1e15
#define ALWAYS_BUSY 0.9

enum {
	MOST_CAUSES = 2000
};

const char *const fate_names[FATE_COUNT] = {"successes", "unexpectedStatuses", "timeouts", "errors", "unfinished"};

const struct percentile_entry percentile_table[PERCENTILE_COUNT] = {
	{"p50", 0.5}, {"p75", 0.75}, {"p90", 0.9}, {"p95", 0.95}, {"p99", 0.99}, {"p99.9", 0.999}, {"max", 1}};

bool load_phase_kept_generator_busy(const struct load_phase *phase)
{
	return phase->generator_busy >= ALWAYS_BUSY;
}

uint64_t load_phase_failures(const struct load_phase *phase)
{
	uint64_t failures = 0;
	for (int fate = FATE_SUCCESS + 1; fate < FATE_COUNT; fate++)
		failures += phase->fates[fate];
	return failures;
}

uint64_t load_phase_due(const struct load_phase *phase)
{
	return phase->fates[FATE_SUCCESS] + load_phase_failures(phase);
}

json_t *seconds_to_json(double seconds)
{
	return isnan(seconds) ? json_null() : json_integer(llround(seconds * 1e9));
}

static json_t *requests_to_json(const struct load_phase *phase)
{
	json_t *requests = json_pack("{sI}", "due", (json_int_t)load_phase_due(phase));
	for (int fate = 0; fate < FATE_COUNT; fate++)
		json_object_set_new(requests, fate_names[fate], json_integer((json_int_t)phase->fates[fate]));
	return requests;
}

json_t *load_phase_to_json(const struct load_phase *phase)
{
	if (!phase->connections)
		return json_null();
	json_t *causes = json_object();
	for (size_t i = 0; i < phase->causes.count; i++)
		json_object_set_new(
			causes, phase->causes.items[i].name, json_integer((json_int_t)phase->causes.items[i].count));
	json_t *latency = json_pack("{so}", "mean", seconds_to_json(phase->mean));
	for (int i = 0; i < PERCENTILE_COUNT; i++)
		json_object_set_new(latency, percentile_table[i].name, seconds_to_json(phase->percentiles[i]));
	return json_pack("{si sf so sf so so so so sI so s{sf sf so}}", "connections", (int)phase->connections,
		"seconds", phase->seconds, "askedRps", phase->asked_rate ? json_real(phase->asked_rate) : json_null(),
		"rps", phase->rate, "requests", requests_to_json(phase), "causes", causes, "latencyNs", latency,
		"connectingNs", seconds_to_json(phase->connecting), "bytes", (json_int_t)phase->bytes, "http",
		phase->http_version ? json_real(phase->http_version / 10.0) : json_null(), "generator", "busy",
		phase->generator_busy, "cpu", phase->generator_cpu, "latenessNs",
		seconds_to_json(phase->generator_lateness));
}

static bool read_number(const json_t *object, const char *key, double *number)
{
	const json_t *member = json_object_get(object, key);
	*number = json_number_value(member);
	return json_is_number(member) && *number >= 0 && *number <= LARGEST_NUMBER;
}

static bool read_number_or_null(const json_t *object, const char *key, double *number)
{
	return read_number(object, key, number) || json_is_null(json_object_get(object, key));
}

static bool read_time(const json_t *object, const char *key, bool is_known, double *seconds)
{
	bool is_number = read_number(object, key, seconds);
	*seconds = is_known ? *seconds / 1e9 : NAN;
	return is_known ? is_number : json_is_null(json_object_get(object, key));
}

static bool read_requests(struct load_phase *phase, const json_t *requests)
{
	for (int fate = 0; fate < FATE_COUNT; fate++) {
		if (!message_is_count(json_object_get(requests, fate_names[fate]), MOST_REQUESTS))
			return false;
		phase->fates[fate] = (uint64_t)message_integer(requests, fate_names[fate]);
	}
	return (uint64_t)message_integer(requests, "due") == load_phase_due(phase);
}

static bool read_causes(struct load_phase *phase, json_t *causes)
{
	const char *name;
	json_t *count;
	uint64_t sum = 0;
	if (!json_is_object(causes) || json_object_size(causes) > MOST_CAUSES)
		return false;
	json_object_foreach (causes, name, count) {
		if (!message_is_count(count, MOST_REQUESTS))
			return false;
		causes_add(&phase->causes, name, (uint64_t)json_integer_value(count));
		sum += (uint64_t)json_integer_value(count);
	}
	return sum == load_phase_failures(phase);
}

static bool read_latency(struct load_phase *phase, const json_t *latency)
{
	bool is_known = phase->fates[FATE_SUCCESS];
	for (int i = 0; i < PERCENTILE_COUNT; i++)
		if (!read_time(latency, percentile_table[i].name, is_known, &phase->percentiles[i]) ||
			(i && phase->percentiles[i] < phase->percentiles[i - 1]))
			return false;
	return read_time(latency, "mean", is_known, &phase->mean);
}

static bool read_generator(struct load_phase *phase, const json_t *generator)
{
	return read_number(generator, "busy", &phase->generator_busy) &&
		read_number(generator, "cpu", &phase->generator_cpu) &&
		read_time(generator, "latenessNs", true, &phase->generator_lateness);
}

bool load_phase_from_json(struct load_phase *phase, const json_t *json)
{
	*phase = (struct load_phase){0};
	if (json_is_null(json))
		return true;
	double http;
	if (!message_is_count(json_object_get(json, "connections"), LOAD_MOST_CONNECTIONS) ||
		!message_is_count(json_object_get(json, "bytes"), INT64_MAX) ||
		!read_number_or_null(json, "http", &http) || http > 9)
		return false;
	phase->connections = (unsigned)message_integer(json, "connections");
	phase->bytes = (uint64_t)message_integer(json, "bytes");
	phase->http_version = (unsigned)lround(http * 10);
	return phase->connections && read_number(json, "seconds", &phase->seconds) &&
		read_number_or_null(json, "askedRps", &phase->asked_rate) && read_number(json, "rps", &phase->rate) &&
		read_requests(phase, json_object_get(json, "requests")) &&
		(phase->rate > 0) == (phase->fates[FATE_SUCCESS] > 0) &&
		read_causes(phase, json_object_get(json, "causes")) &&
		read_latency(phase, json_object_get(json, "latencyNs")) &&
		read_time(json, "connectingNs", true, &phase->connecting) &&
		read_generator(phase, json_object_get(json, "generator"));
}

void load_phase_release(struct load_phase *phase)
{
	causes_release(&phase->causes);
	*phase = (struct load_phase){0};
}

void causes_add(struct causes *causes, const char *name, uint64_t count)
{
	if (!count)
		return;
	size_t at = 0;
	while (at < causes->count && strcmp(causes->items[at].name, name) != 0)
		at++;
	if (at == causes->count)
		APPEND(*causes, ((struct cause){.name = xstrdup(name)}));
	struct cause grown = {causes->items[at].name, causes->items[at].count + count};
	for (; at && causes->items[at - 1].count < grown.count; at--)
		causes->items[at] = causes->items[at - 1];
	causes->items[at] = grown;
}

void causes_release(struct causes *causes)
{
	for (size_t i = 0; i < causes->count; i++)
		free(causes->items[i].name);
	free(causes->items);
	*causes = (struct causes){0};
}
