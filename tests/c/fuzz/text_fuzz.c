/* Any bytes become UTF-8 that is safe to show, and a name can be told from what it became. */
#include <ctype.h>
#include <jansson.h>

#include "base/text.h"
#include "fuzz.h"

static void require_original(const char *name, const uint8_t *bytes, size_t length)
{
	for (size_t i = 0; i < length; i++) {
		bool is_escape = text_starts_with(name, "\\x") && isxdigit((unsigned char)name[2]) &&
			isxdigit((unsigned char)name[3]);
		REQUIRE(*name &&
			bytes[i] == (is_escape ? strtol((char[]){name[2], name[3], '\0'}, NULL, 16) : (uint8_t)*name));
		name += is_escape ? 4 : 1;
	}
	REQUIRE(!*name);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
	for (enum text_form form = TEXT_LINE; form <= TEXT_NAME; form++) {
		struct buffer out = {0};
		text_escape(&out, (const char *)bytes, length, form);
		const char *text = buffer_text(&out);
		REQUIRE(strlen(text) == out.length && text_is_harmless(text) && text_width(text) <= out.length);
		REQUIRE(!strpbrk(text, form == TEXT_LINES ? "\r\x1B" : "\r\x1B\n") && !strstr(text, "##[") &&
			!strstr(text, "\n::"));
		if (form == TEXT_NAME)
			require_original(text, bytes, length);
		text_shorten(&out, form == TEXT_LINE ? 20 : SIZE_MAX);
		json_t *valid = json_string(buffer_text(&out));
		REQUIRE(valid);
		json_decref(valid);
		buffer_release(&out);
	}
	return 0;
}
