/* Each run of an export that is accepted is written as an export that is accepted, and then as the same text again. */
#include "fuzz.h"
#include "history/export_file.h"

struct copy {
	struct buffer text;
	size_t runs;
};

static bool take(void *context, struct record *record, struct error *error)
{
	struct copy *copy = context;
	(void)error;
	REQUIRE(record->facts.environment && record->facts.settings && record->facts.command_line);
	export_add_record(&copy->text, record);
	copy->runs++;
	return true;
}

static bool rewrite(struct copy *copy, const void *bytes, size_t length)
{
	struct error error = {0};
	FILE *stream = fmemopen((void *)bytes, length, "r");
	REQUIRE(stream);
	export_add_start(&copy->text);
	bool accepted = fuzz_outcome(export_read(stream, "the input", take, copy, &error), &error);
	export_add_end(&copy->text, copy->runs);
	fclose(stream);
	return accepted;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
	struct copy first = {0}, second = {0};
	if (length && rewrite(&first, bytes, length)) {
		REQUIRE(!memchr(bytes, '\0', length));
		REQUIRE(rewrite(&second, first.text.bytes, first.text.length));
		REQUIRE(strcmp(first.text.bytes, second.text.bytes) == 0);
	}
	buffer_release(&second.text);
	buffer_release(&first.text);
	return 0;
}
