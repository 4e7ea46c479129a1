/* Subjects and refs are users' text, and must not run into the next field or commit. */
#include "fuzz.h"
#include "history/commit_line.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
	struct commit_line line = {0};
	commit_line_take_page(&line, fuzz_text(bytes, length));
	for (size_t i = 0; i < line.count; i++) {
		struct strings tags = {0};
		REQUIRE(!strchr(line.items[i].hash, '\n') && !strchr(line.items[i].subject, '\n'));
		line_commit_add_tags(&line.items[i], &tags);
		for (size_t j = 0; j < tags.count; j++)
			REQUIRE(!strpbrk(tags.items[j], " \t\n"));
		strings_release(&tags);
	}
	commit_line_release(&line);
	return 0;
}
