/* What is kept of a process's output is its two ends, however the bytes arrive. */
#include "../check.h"
#include "process/capture.h"

enum {
	MOST_KEPT = 4000
};

static char *captured_at_once(const char *bytes, size_t length)
{
	struct capture capture = {0};
	capture_append(&capture, bytes, length);
	char *text = capture_text(&capture);
	capture_release(&capture);
	return text;
}

static void test_examples(void)
{
	static const char bytes[] = "a\0b\033[1m\x80\n::error::\xC3\xA9";
	CHECK(!captured_at_once("", 0));
	char *text = captured_at_once(bytes, sizeof bytes - 1);
	CHECK_TEXT(text, "a\\x00b\\x1B[1m\\x80\n\\x3A:error::\xC3\xA9");
	free(text);
}

static void check_ends(const struct capture *capture, const struct buffer *printed, const char *text)
{
	const struct buffer *head = &capture->head;
	const struct buffer *tail = &capture->tail;
	size_t kept = head->length + tail->length;
	CHECK(kept && kept <= MOST_KEPT && kept <= printed->length);
	CHECK(strncmp(printed->bytes, buffer_text(head), head->length) == 0);
	CHECK_TEXT(buffer_text(tail), printed->bytes + printed->length - tail->length);
	char *gap = xformat("\n[%zu bytes left out]\n", printed->length - kept);
	CHECK(kept < printed->length ? tail->length && strstr(text, gap) : strcmp(text, printed->bytes) == 0);
	free(gap);
}

static void test_random_output(uint64_t seed)
{
	struct buffer printed = {0};
	struct capture capture = {0};
	uint32_t line_length = 2U << random_below(&seed, 12);
	for (uint32_t pieces = 1 + random_below(&seed, 20); pieces; pieces--) {
		size_t start = printed.length;
		for (uint32_t left = 1 + random_below(&seed, 1U << random_below(&seed, 13)); left; left--)
			buffer_repeat(&printed, random_below(&seed, line_length) ? "abcdefg"[left % 7] : '\n', 1);
		capture_append(&capture, printed.bytes + start, printed.length - start);
	}
	char *text = capture_text(&capture);
	char *at_once = captured_at_once(printed.bytes, printed.length);
	CHECK_TEXT(text, at_once);
	check_ends(&capture, &printed, text);
	free(at_once);
	free(text);
	capture_release(&capture);
	buffer_release(&printed);
}

int main(void)
{
	test_examples();
	for (uint64_t seed = 1; seed <= 500; seed++)
		test_random_output(seed);
	return check_finish("capture");
}
