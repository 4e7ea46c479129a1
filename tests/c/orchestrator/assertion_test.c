#include "../check.h"
#include "assertion/evaluate.h"

static struct value look_up(void *context, const char *name, struct error *error)
{
	static const double times[] = {1000, 1000, 1000, 1000, 6000};
	if (strcmp(name, "times") != 0)
		error_note(error, "There is no such name.");
	return (struct value){VALUE_LIST, .items = times, .count = COUNT_OF(times)};
}

static const char *outcome(const char *expression)
{
	struct buffer compared = {0};
	struct error error = {0};
	bool holds = assertion_holds(expression, (struct assertion_source){look_up, NULL}, &compared, &error);
	const char *word = holds ? "holds" : error.message ? "unchecked" : "fails";
	buffer_release(&compared);
	error_release(&error);
	return word;
}

static void test_comparisons_agree_with_arithmetic(void)
{
	uint64_t seed = 7;
	for (int round = 0; round < 500; round++) {
		unsigned left = random_below(&seed, 3000), right = random_below(&seed, 3) + 1;
		unsigned percent = random_below(&seed, 100);
		char *expression = xformat("%u us < %ums +/- %u%%", left, right, percent);
		CHECK_TEXT(outcome(expression), left <= right * (1000 + 10 * percent) ? "holds" : "fails");
		free(expression);
	}
}

int main(void)
{
	static const char *const holding[] = {"mode(times) = 1 ms +/- 1%", "mean(times) = 2 milliseconds",
		"stdev(times) = 2000 and rstdev(times) = 100", "max(times) as ms precision 1 >= 0.006 seconds",
		"1 + 2 * 3 = 7", "(1 + 2) * 3 - 1 = 8", "1 kib - 1 kb = 24 bytes", "1 > 2 or 2 > 1",
		"percent_diff(min(times), mean(times)) = 100%", "10 > 11 +/- 1"};
	static const char *const failing[] = {
		"mode(times) < 1 ms", "mean(times) < 1.8 ms +/- 10%", "1 < 2 and 2 < 1", "10 > 12 +/- 1", "1 = 2"};
	static const char *const unchecked[] = {"", "1", "1 <", "times < 7000", "mode(other) < 1", "peak(times) > 0",
		"1 < 2 parsecs", "1 < 2 ops/s", "1 < 2 or 3", "1 < 1 / 0", "1 < 2 < 3", "(1 < 2", "1 < 2 + 5%",
		"1 < 2 or mode(other) < 1"};
	for (size_t i = 0; i < COUNT_OF(holding); i++)
		CHECK_TEXT(outcome(holding[i]), "holds");
	for (size_t i = 0; i < COUNT_OF(failing); i++)
		CHECK_TEXT(outcome(failing[i]), "fails");
	for (size_t i = 0; i < COUNT_OF(unchecked); i++)
		CHECK_TEXT(outcome(unchecked[i]), "unchecked");
	test_comparisons_agree_with_arithmetic();
	return check_finish("assertion");
}
