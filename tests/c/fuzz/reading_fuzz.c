/* Whatever a timed process sends is refused, or makes a sample whose times are finite and not negative. */
#include <math.h>

#include "fuzz.h"
#include "json_mutator.h"
#include "timing/reading.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
	json_t *message = json_loadb((const char *)bytes, length, 0, NULL);
	struct timing timing = {.processes = 1};
	struct reading reading;
	if (reading_parse(&reading, message, 3)) {
		reading_add_to(&reading, &timing);
		const struct sample *sample = timing.samples.items;
		REQUIRE(isfinite(sample->real + sample->user + sample->system + timing.resolution));
		REQUIRE(sample->real >= 0 && sample->user >= 0 && sample->system >= 0 && sample->memory >= 0);
	}
	timing_drop_samples(&timing);
	json_decref(message);
	return 0;
}
