#include "report/packing.h"

#include <math.h>

#include "base/buffer.h"
#include "model/metrics.h"

/*
 * An entry is a number in base 64, with no digit for 0, and an ending. The first two endings stand for that many
 * repeats of the last value, and that many missing values. The others give a difference from the last value: they hold
 * its sign and its remainder by 13, and the digits have the quotient. So six bytes hold a difference of 13 billion.
 */
static const char DIGITS[] = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz+/";
static const char ENDINGS[] = "=? !#$%&'()*,-.:;>@[]^_`{|}~";

enum {
	BASE = sizeof DIGITS - 1,
	REPEATS = 0,
	MISSING,
	FIRST_DIFFERENCE,
	REMAINDERS = (sizeof ENDINGS - 1 - FIRST_DIFFERENCE) / 2,
	NO_NUMBER = -1
};

static void add_entry(struct buffer *out, uint64_t number, size_t ending)
{
	char entry[16];
	size_t start = sizeof entry;
	entry[--start] = ENDINGS[ending];
	for (; number; number /= BASE)
		entry[--start] = DIGITS[number % BASE];
	buffer_append(out, entry + start, sizeof entry - start);
}

static int64_t whole(double number)
{
	return number >= 0 && number <= (double)METRIC_LIMIT ? llround(number) : NO_NUMBER;
}

json_t *packing_encode(const double *numbers, size_t count)
{
	struct buffer out = {0};
	int64_t last = 0;
	for (size_t i = 0; i < count;) {
		int64_t number = whole(numbers[i]);
		size_t first = i++;
		if (number == last || number == NO_NUMBER) {
			while (i < count && whole(numbers[i]) == number)
				i++;
			add_entry(&out, i - first, number == last ? REPEATS : MISSING);
		} else {
			uint64_t size = (uint64_t)llabs(number - last);
			add_entry(&out, size / REMAINDERS, FIRST_DIFFERENCE + size % REMAINDERS * 2 + (number < last));
			last = number;
		}
	}
	json_t *text = json_stringn_nocheck(buffer_text(&out), out.length);
	buffer_release(&out);
	return text;
}
