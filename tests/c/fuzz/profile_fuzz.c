/* A profile gives the numbers that were written or none, wherever it is cut and however large they are. */
#include <inttypes.h>
#include <sys/param.h>

#include "fuzz.h"
#include "measure/profile.h"

static bool find(const char *text, struct profile_part *part)
{
	struct error error = {0};
	return fuzz_outcome(profile_find_part(text, "benchmark", part, &error), &error);
}

static void check_text(const uint8_t *bytes, size_t length)
{
	char *text = fuzz_text(bytes, length);
	struct profile_part whole;
	if (find(text, &whole)) {
		int64_t instructions = whole.metrics.of[METRIC_INSTRUCTIONS];
		int64_t cycles = whole.metrics.of[METRIC_CYCLES];
		REQUIRE(instructions >= 0 && instructions <= METRIC_LIMIT && whole.system_calls >= 0);
		REQUIRE(!metrics_have(&whole.metrics, METRIC_CYCLES) ||
			(cycles >= instructions && cycles <= METRIC_LIMIT));
		for (size_t left = strlen(text); left; left = left * 2 / 3) {
			struct profile_part cut;
			text[left - 1] = '\0';
			REQUIRE(!find(text, &cut) ||
				(cut.metrics.of[METRIC_INSTRUCTIONS] == instructions &&
					cut.metrics.of[METRIC_CYCLES] == cycles && cut.sightings == whole.sightings));
		}
	}
	free(text);
}

/* The same bytes as counts, against a sum that cannot overflow. */
static void check_counts(const uint8_t *bytes, size_t length)
{
	static const unsigned weights[] = {1, 10, 10, 10, 100, 100, 100};
	uint64_t counts[COUNT_OF(weights)] = {0};
	unsigned __int128 cycles = 0;
	struct buffer text = {0};
	memcpy(counts, bytes, MIN(length, sizeof counts));
	buffer_add(
		&text, "desc: Trigger: Client Request: benchmark\nevents: Ir I1mr D1mr D1mw ILmr DLmr DLmw\ntotals:");
	for (size_t i = 0; i < COUNT_OF(weights); i++) {
		counts[i] >>= counts[i] % 64;
		cycles += (unsigned __int128)counts[i] * weights[i];
		buffer_printf(&text, " %" PRIu64, counts[i]);
	}
	buffer_add(&text, "\n");
	struct profile_part part;
	bool found = find(text.bytes, &part);
	REQUIRE(found == (cycles <= METRIC_LIMIT));
	REQUIRE(!found ||
		(part.metrics.of[METRIC_INSTRUCTIONS] == (int64_t)counts[0] &&
			part.metrics.of[METRIC_CYCLES] == (int64_t)cycles));
	buffer_release(&text);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
	check_text(bytes, length);
	check_counts(bytes, length);
	return 0;
}
