/* A profile's file that is accepted reads back the same, and can be compared, listed, drawn and exported. */
#include "base/json.h"
#include "base/text.h"
#include "export/exports.h"
#include "fuzz.h"
#include "json_mutator.h"
#include "report/listing.h"
#include "report/json.h"
#include "report/page.h"
#include "results/kept_profile.h"

static bool parse(struct kept_profile *kept, const struct buffer *text)
{
	struct error error = {0};
	return fuzz_outcome(kept_profile_parse(kept, text, &error), &error);
}

static void require_json(struct buffer *text)
{
	json_error_t problem;
	json_t *root = json_read_strictly(text->bytes, text->length, &problem);
	REQUIRE(root);
	json_decref(root);
	buffer_release(text);
}

static void check_exports(const struct kept_profile *kept)
{
	struct exported exported = {kept->id, kept->profile, METRIC_CYCLES};
	struct error error = {0};
	struct buffer text = {0};
	REQUIRE(speedscope_export(&text, &exported, &error));
	require_json(&text);
	REQUIRE(folded_export(&text, &exported, &error));
	int64_t sum = 0;
	for (const char *end = buffer_text(&text); (end = strchr(end, '\n')); end++)
		sum += strtoll(memrchr(text.bytes, ' ', (size_t)(end - text.bytes)), NULL, 10);
	REQUIRE(sum == kept->profile->total.cycles);
	REQUIRE(callgrind_export(&text, &exported, &error));
	buffer_release(&text);
}

static void check_diff(const struct call_profile *older, const struct kept_profile *kept)
{
	struct profile_diff diff = profile_diff_make(older, kept->profile, METRIC_INSTRUCTIONS);
	struct buffer text = {0};
	struct buffer data = {0};
	page_encode(&data, &(struct page){kept->id, NULL, METRIC_INSTRUCTIONS, kept->profile, older, &diff});
	json_add_for_script(&text, data.bytes);
	buffer_release(&data);
	REQUIRE(!strchr(text.bytes, '<'));
	require_json(&text);
	struct listing listing = {.most = SIZE_MAX};
	struct terminal terminal = {.stream = stdin, .is_live = true};
	listing_add_profile(&listing, &terminal, &text, kept->profile);
	listing_add_diff(&listing, &terminal, &text, &diff, older);
	REQUIRE(text_is_harmless(text.bytes));
	buffer_release(&text);
	profile_diff_release(&diff);
}

static void check(const struct kept_profile *kept)
{
	struct buffer first = {0};
	struct buffer second = {0};
	struct kept_profile again;
	kept_profile_encode(&first, kept);
	REQUIRE(parse(&again, &first));
	kept_profile_encode(&second, &again);
	REQUIRE(strcmp(first.bytes, second.bytes) == 0);
	char *stem = kept_profile_stem(kept->id, true);
	REQUIRE(!strchr(stem, '/') && !strchr(".-", *stem) && strlen(stem) < 200);
	check_exports(kept);
	check_diff(again.profile, kept);
	check_diff(&(struct call_profile){0}, kept);
	free(stem);
	kept_profile_release(&again);
	buffer_release(&first);
	buffer_release(&second);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
	struct buffer text = {0};
	struct kept_profile kept;
	buffer_append(&text, (const char *)bytes, length);
	if (parse(&kept, &text))
		check(&kept);
	kept_profile_release(&kept);
	buffer_release(&text);
	return 0;
}
