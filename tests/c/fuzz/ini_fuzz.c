/* A copy of an ini file differs only by a semicolon before some lines that name the extension. */
#include "fuzz.h"
#include "process/ini.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
	char *text = fuzz_text(bytes, length);
	struct strings extensions = {0};
	struct buffer copy = {0};
	struct buffer again = {0};
	strings_add(&extensions, "xdebug");
	ini_strip(&copy, text, &extensions);
	const char *copied = buffer_text(&copy);
	for (const char *line = text; *line;) {
		size_t size = strcspn(line, "\r\n");
		size += line[size] != '\0';
		char *original = strndup(line, size);
		if (*copied == ';' && *line != ';') {
			REQUIRE(strcasestr(original, "extension") && strcasestr(original, "xdebug"));
			copied++;
		}
		REQUIRE(strncmp(copied, original, size) == 0);
		free(original);
		copied += size;
		line += size;
	}
	REQUIRE(!*copied);
	ini_strip(&again, buffer_text(&copy), &extensions);
	REQUIRE(again.length == copy.length);
	buffer_release(&again);
	buffer_release(&copy);
	strings_release(&extensions);
	free(text);
	return 0;
}
