/* Whatever passes for a URL or a header is one line, and reads back as itself. */
#include "fuzz.h"
#include "load/request_parts.h"
#include "load/route_name.h"
#include "load/url.h"

/* NULL if it is refused. */
static char *as_url(const char *text)
{
	struct url url;
	struct error error = {0};
	char *whole = fuzz_outcome(url_parse(&url, text, "It", &error), &error) ? url_text(&url) : NULL;
	url_release(&url);
	return whole;
}

static char *as_header(const char *text)
{
	struct strings headers = {0};
	struct error error = {0};
	char *header =
		fuzz_outcome(headers_add(&headers, text, "It", &error), &error) ? xstrdup(headers.items[0]) : NULL;
	strings_release(&headers);
	return header;
}

static void check(char *(*read)(const char *), const char *text, const char *forbidden)
{
	char *once = read(text);
	/* Encoding may take it past the limit. */
	if (once && strlen(once) <= URL_LONGEST) {
		char *twice = read(once);
		REQUIRE(!strpbrk(once, forbidden) && twice && strcmp(once, twice) == 0);
		free(twice);
	}
	free(once);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
	char *text = fuzz_text(bytes, length);
	check(as_url, text, "\r\n\t #");
	check(as_header, text, "\r\n");
	free(route_name(text));
	free(text);
	return 0;
}
