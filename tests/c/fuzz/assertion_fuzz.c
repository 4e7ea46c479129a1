#include "assertion/evaluate.h"
#include "fuzz.h"

static struct value look_up(void *context, const char *name, struct error *error)
{
	static const double times[] = {10, 11, 11, 40};
	if (strcmp(name, "variant.time.avg") != 0)
		error_note(error, "There is no such name.");
	return (struct value){VALUE_LIST, .items = times, .count = COUNT_OF(times)};
}

/* What holds has compared something, and has left nothing unread. */
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
	char *text = fuzz_text(bytes, length);
	struct buffer compared = {0};
	struct error error = {0};
	bool holds = assertion_holds(text, (struct assertion_source){look_up, NULL}, &compared, &error);
	REQUIRE(!holds || (!error.message && compared.length && !strpbrk(text, "\"[!$")));
	error_release(&error);
	buffer_release(&compared);
	free(text);
	return 0;
}
