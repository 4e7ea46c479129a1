/* A number with a unit means what its digits say, and what Tally writes reads back. */
#include <ctype.h>
#include <math.h>
#include <sys/param.h>

#include "fuzz.h"
#include "model/metrics.h"

static bool parse(enum metric metric, const char *text, int64_t *value)
{
	struct error error = {0};
	return fuzz_outcome(metric_parse(metric, text, value, &error), &error);
}

/* Of a text that was accepted, worked out digit by digit. */
static long double meaning_of(enum metric metric, const char *text)
{
	const char *prefixes = metric == METRIC_MEMORY ? "KMGT" : "KMBT";
	long double digits = 0;
	long double divisor = 1;
	bool is_fraction = false;
	for (; *text && !isalpha((unsigned char)*text); text++) {
		is_fraction |= *text == '.';
		if (isdigit((unsigned char)*text)) {
			digits = 10 * digits + (*text - '0');
			divisor *= is_fraction ? 10 : 1;
		}
	}
	const char *prefix = *text ? strchr(prefixes, toupper((unsigned char)*text)) : NULL;
	return digits / divisor * powl(metric == METRIC_MEMORY ? 1024 : 1000, prefix ? prefix - prefixes + 1 : 0);
}

static void check_round_trip(enum metric metric, int64_t value)
{
	int64_t read;
	REQUIRE(parse(metric, metric_format(metric, value).text, &read));
	REQUIRE(llabs(read - value) <= value / 1990 + (value >= 1000));
	REQUIRE(metric_round(metric, value) == read && metric_round(metric, read) == read);
}

static void check_text(enum metric metric, const char *text)
{
	int64_t value;
	if (!parse(metric, text, &value))
		return;
	long double meaning = meaning_of(metric, text);
	REQUIRE(value >= 0 && value <= METRIC_LIMIT);
	REQUIRE(fabsl(meaning - value) <= 0.5 + meaning * 0x1p-51);
	check_round_trip(metric, value);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
	char *text = fuzz_text(bytes, length);
	uint64_t bits = 0;
	memcpy(&bits, bytes, MIN(length, sizeof bits));
	for (enum metric metric = METRIC_CYCLES; metric <= METRIC_MEMORY; metric++) {
		check_text(metric, text);
		check_round_trip(metric, (int64_t)MIN(bits, METRIC_LIMIT));
	}
	free(text);
	return 0;
}
