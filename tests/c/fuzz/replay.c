/* Stands in for libFuzzer: gives a target each file that is named, so that the corpus is a test with any compiler. */
#include "base/files.h"
#include "fuzz.h"

int main(int count, char **words)
{
	LLVMFuzzerTestOneInput((const uint8_t *)"", 0);
	for (int i = 1; i < count; i++) {
		struct buffer input = {0};
		struct error error = {0};
		REQUIRE(file_read(words[i], 1 << 20, &input, &error));
		LLVMFuzzerTestOneInput((const uint8_t *)buffer_text(&input), input.length);
		buffer_release(&input);
	}
	printf("%s: %d inputs passed\n", basename(words[0]), count);
	return 0;
}
