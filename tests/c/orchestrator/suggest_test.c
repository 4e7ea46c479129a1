#include "../check.h"
#include "base/memory.h"
#include "base/suggest.h"

static const char *const words[] = {"filter", "format", "config", "show-output", "version"};

static const char *suggested(const char *typed)
{
	struct suggestion suggestion = {.typed = typed};
	for (size_t i = 0; i < COUNT_OF(words); i++)
		suggestion_consider(&suggestion, words[i]);
	return suggestion.best;
}

static void test_one_slip_finds_the_word(void)
{
	uint64_t seed = 5;
	for (int round = 0; round < 500; round++) {
		const char *word = words[random_below(&seed, COUNT_OF(words))];
		int at = (int)random_below(&seed, (uint32_t)strlen(word) - 1);
		char letter = (char)('a' + random_below(&seed, 26));
		char *slips[] = {
			xformat("%.*s%s", at, word, word + at + 1),
			xformat("%.*s%c%s", at, word, letter, word + at),
			xformat("%.*s%c%s", at, word, letter, word + at + 1),
			xformat("%.*s%c%c%s", at, word, word[at + 1], word[at], word + at + 2),
		};
		for (size_t i = 0; i < COUNT_OF(slips); i++) {
			CHECK_TEXT(suggested(slips[i]), word);
			free(slips[i]);
		}
	}
}

int main(void)
{
	char *long_word = xformat("%0500d", 0);
	CHECK_TEXT(suggested("FILTER"), "filter");
	CHECK_TEXT(suggested("show"), "show-output");
	CHECK(!suggested("") && !suggested("f") && !suggested("banana") && !suggested(long_word));
	free(long_word);
	test_one_slip_finds_the_word();
	return check_finish("suggest");
}
