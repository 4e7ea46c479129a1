/* A list of used files gives absolute paths, or nothing at all. */
#include "fuzz.h"
#include "process/footprint_file.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
	struct footprint footprint = {0};
	footprint_parse(&footprint, (const char *)bytes, length);
	const struct strings *lists[] = {
		&footprint.loaded, &footprint.read, &footprint.listed, &footprint.matched, &footprint.written};
	for (size_t i = 0; i < COUNT_OF(lists); i++) {
		REQUIRE(footprint.is_known || !lists[i]->count);
		for (size_t j = 0; j < lists[i]->count; j++)
			REQUIRE(lists[i]->items[j][0] == '/');
	}
	REQUIRE(!footprint.is_known || !length || !bytes[length - 1]);
	footprint_release(&footprint);
	return 0;
}
