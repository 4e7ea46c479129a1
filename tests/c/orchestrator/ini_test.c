/* Exactly the lines that load a stripped extension become comments, and every other byte stays. */
#include "../check.h"
#include "process/ini.h"

static const char *const stripped_lines[] = {
	"zend_extension=xdebug",
	"zend_extension=xdebug.so",
	" \tzend_extension = \"/usr/lib/my php/xdebug.so\" ; from /etc",
	"ZEND_EXTENSION='Xdebug'",
	"zend_extension=/opt/xdebug-3.2.so",
	"extension=${DIRECTORY}/pcov.so",
	"extension=php_pcov",
	"\xEF\xBB\xBF"
	"extension=pcov",
};

static const char *const kept_lines[] = {
	"",
	"[xdebug]",
	"xdebug.mode=develop",
	";extension=pcov",
	"extension",
	"extension=",
	"extension=pcov_extra",
	"extension=pco",
	"extension=/opt/xdebug/apcu.so",
	"extension=apcu ; not /pcov.so",
	"extension_dir=/usr/lib/pcov",
	"zend_=xdebug",
};

static const char *const line_ends[] = {"\n", "\r\n", "\r", "\n\n"};

#define PICK(seed, choices) ((choices)[random_below(seed, COUNT_OF(choices))])

static void check_stripped(const char *text, const char *expected)
{
	struct strings extensions = {0};
	struct buffer out = {0};
	strings_split(&extensions, "xdebug pcov", ' ');
	ini_strip(&out, text, &extensions);
	CHECK_TEXT(buffer_text(&out), expected);
	buffer_release(&out);
	strings_release(&extensions);
}

static void test_random_file(uint64_t seed)
{
	struct buffer text = {0};
	struct buffer expected = {0};
	for (uint32_t left = 1 + random_below(&seed, 8); left; left--) {
		bool stripped = random_below(&seed, 2);
		const char *line = stripped ? PICK(&seed, stripped_lines) : PICK(&seed, kept_lines);
		const char *end = left > 1 || random_below(&seed, 2) ? PICK(&seed, line_ends) : "";
		buffer_printf(&text, "%s%s", line, end);
		buffer_printf(&expected, "%s%s%s", stripped ? ";" : "", line, end);
	}
	check_stripped(buffer_text(&text), buffer_text(&expected));
	check_stripped(buffer_text(&expected), buffer_text(&expected));
	buffer_release(&expected);
	buffer_release(&text);
}

int main(void)
{
	for (uint64_t seed = 1; seed <= 2000; seed++)
		test_random_file(seed);
	return check_finish("ini");
}
