#include "history/record.h"

#include "model/metrics.h"
#include "results/environment.h"

static const int64_t YEAR_10000 = INT64_C(253402300800000000);

bool value_is_exact(enum instrument instrument, size_t value)
{
	return instrument == INSTRUMENT_COUNT || (instrument == INSTRUMENT_TIME && value == VALUE_MEMORY);
}

bool value_is_rate(enum instrument instrument, size_t value)
{
	return instrument == INSTRUMENT_LOAD && value == VALUE_RATE;
}

bool commit_is_hash(const char *text)
{
	size_t length = strspn(text, "0123456789abcdef");
	return !text[length] && (length == 40 || length == 64);
}

const char *run_facts_flaw(const struct run_facts *facts)
{
	if (facts->commit && !commit_is_hash(facts->commit))
		return "a commit that is not a hash";
	if (facts->started_at < 0 || facts->started_at >= YEAR_10000)
		return "a run with an impossible date";
	if (!environment_is_valid(facts->environment) || (facts->machine && !environment_is_valid(facts->machine)))
		return "a run with a garbled environment";
	return NULL;
}

const char *values_flaw(const double values[VALUE_COUNT])
{
	for (size_t i = 0; i < VALUE_COUNT; i++)
		if (values[i] < 0 || values[i] > (double)METRIC_LIMIT)
			return "a number that nothing can have measured";
	return NULL;
}

void run_facts_release(struct run_facts *facts)
{
	free(facts->commit);
	free(facts->branch);
	free(facts->changes);
	free(facts->command_line);
	strings_release(&facts->tags);
	json_decref(facts->settings);
	json_decref(facts->environment);
	json_decref(facts->machine);
	*facts = (struct run_facts){0};
}

void record_release(struct record *record)
{
	for (size_t i = 0; i < record->results.count; i++) {
		struct result *result = &record->results.items[i];
		free(result->id);
		free(result->checksum);
		json_decref(result->traits);
		json_decref(result->details);
	}
	free(record->results.items);
	run_facts_release(&record->facts);
	*record = (struct record){0};
}
