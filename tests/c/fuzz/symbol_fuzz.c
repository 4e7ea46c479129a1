/* Only a failure in PHP's own words names a missing symbol, and the name is a word of it. */
#include "base/text.h"
#include "fuzz.h"
#include "revision/missing_symbol.h"
#include "revision/places.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
	struct missing_symbol symbol;
	char *failure = xformat("%.*s", (int)length, (const char *)bytes);
	if (missing_symbol_parse(&symbol, failure)) {
		REQUIRE(text_starts_with(failure, "Threw ") || text_starts_with(failure, "Fatal error: "));
		REQUIRE(*symbol.name && missing_symbol_is_named(&symbol, failure, ""));
		REQUIRE(!missing_symbol_is_declared(&symbol, failure) || symbol.scope || symbol.is_file);
		REQUIRE(!symbol.file || (strstr(failure, symbol.file) && !strchr(symbol.file, '\n')));
	}
	char *same = places_replace(failure, "/tree", "/tree");
	REQUIRE(strcmp(same, failure) == 0);
	free(same);
	missing_symbol_release(&symbol);
	free(failure);
	return 0;
}
