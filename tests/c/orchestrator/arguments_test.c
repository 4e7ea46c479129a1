#include "../check.h"
#include "cli/parse.h"

#define WORDS(...) ((char *[]){__VA_ARGS__, NULL})

static void check_refused(char *const *words, const char *message)
{
	struct arguments arguments;
	struct error error = {0};
	CHECK(!arguments_parse(&arguments, words, &error));
	CHECK_TEXT(error.message, message);
	error_release(&error);
	arguments_release(&arguments);
}

static void test_forms_of_options(void)
{
	struct arguments arguments;
	struct error error = {0};
	char *const *words = WORDS("run", "a", "--filter=x=y", "--filter", "z", "-j4", "--table", "--", "--help");
	if (CHECK(arguments_parse(&arguments, words, &error) && arguments.filters.count == 2 &&
		    arguments.operands.count == 2)) {
		CHECK(arguments.command == COMMAND_RUN && arguments.table && !arguments.help);
		CHECK_TEXT(arguments.filters.items[0], "x=y");
		CHECK_TEXT(arguments.filters.items[1], "z");
		CHECK_TEXT(arguments.operands.items[1], "--help");
		CHECK_TEXT(arguments.jobs, "4");
	}
	error_release(&error);
	arguments_release(&arguments);
}

static void test_mistakes(void)
{
	check_refused(WORDS("run", "--filter"), "--filter needs a value: --filter=<text>.");
	check_refused(WORDS("run", "--config", "--table"), "--config needs a value: --config=<file>.");
	check_refused(WORDS("run", "--table=no"), "--table takes no value.");
	check_refused(WORDS("run", "-filter"), "Unknown option \"-filter\". Did you mean \"--filter\"?");
	check_refused(WORDS("run", "--zzz"), "Unknown option \"--zzz\". --help lists the options.");
	check_refused(WORDS("--jobs=2", "run"), "--jobs goes after a command, like \"tally run --jobs=2\".");
}

static void test_counts(void)
{
	const char *wrong[] = {"", "0", "9", "-1", "+1", " 1", "1.5", "2x", "18446744073709551617"};
	struct error error = {0};
	unsigned count = 0;
	CHECK(arguments_read_count("--jobs", "8", 8, &count, &error) && count == 8);
	for (size_t i = 0; i < COUNT_OF(wrong); i++) {
		CHECK(!arguments_read_count("--jobs", wrong[i], 8, &count, &error) && count == 8);
		error_release(&error);
	}
}

static void test_any_line_is_read_or_explained(void)
{
	static char *const pool[] = {"run", "list", "help", "", "-", "--", "---", "--=", "-j", "-j2", "-h", "--jobs",
		"--filter", "--filter=", "--format", "json", "--table", "\xFF", "a/b"};
	uint64_t seed = 6;
	for (int round = 0; round < 5000; round++) {
		char *words[7] = {0};
		for (size_t i = random_below(&seed, COUNT_OF(words)); i--;)
			words[i] = pool[random_below(&seed, COUNT_OF(pool))];
		struct arguments arguments;
		struct error error = {0};
		bool valid = arguments_parse(&arguments, words, &error);
		CHECK(valid == !error.message);
		CHECK(!valid || !arguments.format || strcmp(arguments.format, "json") == 0);
		CHECK(!valid || !arguments.jobs || (*arguments.jobs && arguments.command == COMMAND_RUN));
		error_release(&error);
		arguments_release(&arguments);
	}
}

int main(void)
{
	test_forms_of_options();
	test_mistakes();
	test_counts();
	test_any_line_is_read_or_explained();
	return check_finish("arguments");
}
