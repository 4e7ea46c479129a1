/* A command line, with a word on each line, is refused with a reason or gives shards and counts as they were typed. */
#include "cli/parse.h"
#include "fuzz.h"
#include "schedule/shard.h"

static void check_shard(const char *text)
{
	struct shard shard;
	struct error error = {0};
	if (!fuzz_outcome(shard_parse(&shard, text, &error), &error))
		return;
	REQUIRE(shard.index >= 1 && shard.index <= shard.total && shard.total <= MOST_SHARDS);
	if (text && *text != 'a')
		REQUIRE(strtod(text, NULL) == shard.index && strtod(strchr(text, '/') + 1, NULL) == shard.total);
}

static void check_count(const char *text)
{
	unsigned count;
	struct error error = {0};
	if (text && fuzz_outcome(arguments_read_count("--jobs", text, 1000, &count, &error), &error))
		REQUIRE(count >= 1 && count <= 1000 && strtod(text, NULL) == count);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
	char *text = fuzz_text(bytes, length);
	struct strings words = {0};
	struct arguments arguments;
	struct error error = {0};
	strings_split(&words, text, '\n');
	if (fuzz_outcome(arguments_parse(&arguments, words.count ? words.items : (char *[]){NULL}, &error), &error)) {
		for (size_t i = 0; i < arguments.operands.count; i++)
			REQUIRE(strings_contain(&words, arguments.operands.items[i]));
		/* The last word stands in for what a CI service says. */
		setenv("JOB_COMPLETION_INDEX", words.count ? words.items[words.count - 1] : "", 1);
		check_shard(arguments.shard);
		check_count(arguments.jobs);
	}
	arguments_release(&arguments);
	strings_release(&words);
	free(text);
	return 0;
}
