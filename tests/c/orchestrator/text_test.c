#include <jansson.h>

#include "../check.h"
#include "base/text.h"

static void check_escaped(const char *text, enum text_form form, const char *expected)
{
	char *escaped = text_escaped(text, form);
	CHECK_TEXT(escaped, expected);
	free(escaped);
}

static void check_quoted(const char *text, const char *expected)
{
	struct buffer out = {0};
	text_quote_for_shell(&out, text);
	CHECK_TEXT(out.bytes, expected);
	buffer_release(&out);
}

static void test_examples(void)
{
	check_escaped("App\\Žluť::bench 日本", TEXT_NAME, "App\\Žluť::bench 日本");
	check_escaped("a\n\tb\r", TEXT_LINE, "a\\x0A\\x09b\\x0D");
	check_escaped("a\n\tb\r", TEXT_LINES, "a\n\tb\\x0D");
	check_escaped("\033[2J", TEXT_LINE, "\\x1B[2J");
	check_escaped("\xC0\xAF \xED\xA0\x80 \xE2\x82", TEXT_LINE, "\\xC0\\xAF \\xED\\xA0\\x80 \\xE2\\x82");
	check_escaped("a::b\n  ::error::c ##[error]", TEXT_LINES, "a::b\n  \\x3A:error::c ##\\x5Berror]");
	check_escaped("\\x80", TEXT_LINE, "\\x80");
	check_escaped("\\x80", TEXT_NAME, "\\x5Cx80");
	check_quoted("a/b.php", "a/b.php");
	check_quoted("", "''");
	check_quoted("it's $x", "'it'\\''s $x'");
	CHECK(text_width("žluť") == 4);
}

static void add_random_bytes(struct buffer *bytes, uint64_t *seed)
{
	static const char *const pieces[] = {"\\", "x", "0A", "5C", ":", "#", "[", "\n", " ", "ž", "\xE2\x80", "😀"};
	for (uint32_t left = 1 + random_below(seed, 12); left; left--) {
		if (random_below(seed, 4))
			buffer_add(bytes, pieces[random_below(seed, COUNT_OF(pieces))]);
		else
			buffer_repeat(bytes, (char)random_below(seed, 256), 1);
	}
}

static bool unescapes_to(const char *text, const struct buffer *bytes)
{
	struct buffer plain = {0};
	while (*text) {
		bool escape = text_starts_with(text, "\\x") && strspn(text + 2, "0123456789ABCDEFabcdef") >= 2;
		buffer_repeat(&plain, escape ? (char)strtol((char[]){text[2], text[3], 0}, NULL, 16) : *text, 1);
		text += escape ? 4 : 1;
	}
	bool same = plain.length == bytes->length && memcmp(plain.bytes, bytes->bytes, plain.length) == 0;
	buffer_release(&plain);
	return same;
}

static void test_any_name_is_safe_and_keeps_its_bytes(void)
{
	uint64_t seed = 3;
	for (int round = 0; round < 20000; round++) {
		struct buffer bytes = {0};
		struct buffer name = {0};
		add_random_bytes(&bytes, &seed);
		text_escape(&name, bytes.bytes, bytes.length, TEXT_NAME);
		json_t *valid_utf8 = json_stringn(name.bytes, name.length);
		CHECK(valid_utf8);
		CHECK(strcspn(name.bytes, "\n\r\033") == name.length);
		CHECK(!strstr(name.bytes, "##[") && !text_starts_with(name.bytes + strspn(name.bytes, " "), "::"));
		CHECK(unescapes_to(name.bytes, &bytes));
		check_escaped(name.bytes, TEXT_LINE, name.bytes);
		json_decref(valid_utf8);
		buffer_release(&name);
		buffer_release(&bytes);
	}
}

int main(void)
{
	test_examples();
	test_any_name_is_safe_and_keeps_its_bytes();
	return check_finish("text");
}
