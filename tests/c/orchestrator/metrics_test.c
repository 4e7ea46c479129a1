#include <math.h>

#include "../check.h"
#include "model/metrics.h"

/* -1 if it is refused. */
static int64_t parsed(enum metric metric, const char *text)
{
	struct error error = {0};
	int64_t value;
	bool valid = metric_parse(metric, text, &value, &error);
	CHECK(valid == !error.message);
	error_release(&error);
	return valid ? value : -1;
}

static void check_refused(enum metric metric, const char *text, const char *message)
{
	struct error error = {0};
	int64_t value;
	CHECK(!metric_parse(metric, text, &value, &error));
	CHECK_TEXT(error.message, message);
	error_release(&error);
}

static void test_formatting(void)
{
	CHECK_TEXT(metric_format(METRIC_CYCLES, 0).text, "0");
	CHECK_TEXT(metric_format(METRIC_CYCLES, 999).text, "999");
	CHECK_TEXT(metric_format(METRIC_CYCLES, 59000).text, "59.00K");
	CHECK_TEXT(metric_format(METRIC_CYCLES, 999940).text, "999.9K");
	CHECK_TEXT(metric_format(METRIC_CYCLES, 999960).text, "1.000M");
	CHECK_TEXT(metric_format(METRIC_CYCLES, 1670000000).text, "1.670B");
	CHECK_TEXT(metric_format(METRIC_MEMORY, 1023).text, "1023B");
	CHECK_TEXT(metric_format(METRIC_MEMORY, 1024).text, "1.000KiB");
	CHECK_TEXT(metric_format(METRIC_MEMORY, 1048575).text, "1.000MiB");
}

static void test_spellings(void)
{
	const char *same[] = {"59.00K", "59k", "59 K", "59000", "59_000", "59 000", " 59\u00A0k ", "0.059M"};
	for (size_t i = 0; i < COUNT_OF(same); i++)
		CHECK(parsed(METRIC_INSTRUCTIONS, same[i]) == 59000);
	CHECK(parsed(METRIC_MEMORY, "10.5 kib") == 10752);
	CHECK(parsed(METRIC_MEMORY, "2B") == 2);
	CHECK(parsed(METRIC_CYCLES, "2B") == 2000000000);

	const char *wrong[] = {"", "K", "-1", "1e3", "0x10", "nan", "1.2.3K", "5 9", "1KiB", "1K1", "9001T"};
	for (size_t i = 0; i < COUNT_OF(wrong); i++)
		CHECK(parsed(METRIC_INSTRUCTIONS, wrong[i]) == -1);
	check_refused(METRIC_CYCLES, "59,00K", "\"59,00K\" is ambiguous. Write \"59.00K\" if that is what it means.");
	check_refused(METRIC_CYCLES, "59.000", "\"59.000\" is ambiguous. Write \"59000\" if that is what it means.");
	check_refused(METRIC_MEMORY, "10KB", "\"10KB\" is ambiguous. Write \"10KiB\" if that is what it means.");
	check_refused(METRIC_MEMORY, "lots", "\"lots\" is not a number. Write it like \"10.53KiB\".");
}

static void test_written_numbers_read_back(void)
{
	uint64_t seed = 1;
	for (int round = 0; round < 20000; round++) {
		enum metric metric = random_below(&seed, METRIC_COUNT);
		int64_t value = (int64_t)pow(10, random_below(&seed, 15000000) / 1e6);
		int64_t read = parsed(metric, metric_format(metric, value).text);
		CHECK(llabs(read - value) <= value / 2000 + 1);
		CHECK(metric_round(metric, value) == read);
		CHECK(metric_round(metric, read) == read);
	}
}

static void test_suggested_spellings_are_accepted(void)
{
	static const char alphabet[] = "0011599..,_ kKMiBg";
	uint64_t seed = 2;
	for (int round = 0; round < 20000; round++) {
		char text[9] = {0};
		for (size_t i = random_below(&seed, sizeof text); i--;)
			text[i] = alphabet[random_below(&seed, sizeof alphabet - 1)];
		enum metric metric = random_below(&seed, METRIC_COUNT);
		struct error error = {0};
		int64_t value;
		char clean[64];
		const char *advice =
			metric_parse(metric, text, &value, &error) ? NULL : strstr(error.message, "Write \"");
		if (advice && CHECK(sscanf(advice, "Write \"%63[^\"]", clean) == 1)) {
			error_release(&error);
			CHECK(metric_parse(metric, clean, &value, &error) || strstr(error.message, "above the limit"));
		}
		error_release(&error);
	}
}

int main(void)
{
	test_formatting();
	test_spellings();
	test_written_numbers_read_back();
	test_suggested_spellings_are_accepted();
	return check_finish("metrics");
}
