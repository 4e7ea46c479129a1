#include "report/markdown.h"

#include <ctype.h>
#include <sys/param.h>

#include "base/text.h"
#include "report/timing_compose.h"

/* Where the search for a number of cases that fits begins. */
enum {
	MOST_CASES_IN_SHORT = 2048
};

static bool is_markup(const char *line, const char *at)
{
	if (strchr("\\`*_[]<>|~&#$@", *at))
		return true;
	/* Bare addresses become links. */
	if ((*at == ':' && at[1] == '/') || (*at == '.' && at - line >= 3 && strncasecmp(at - 3, "www", 3) == 0))
		return true;
	if (*at == '.' || *at == ')')
		return at > line && line + strspn(line, "0123456789") == at;
	return at == line && strchr("-+=", *at);
}

/* Adds the text as one line in which nothing is markup. */
static void add_inline(struct buffer *out, const char *text)
{
	char *line = text_escaped(text + strspn(text, " "), TEXT_LINE);
	for (const char *at = line; *at; at++) {
		if (ispunct((unsigned char)*at) && is_markup(line, at))
			buffer_add(out, "\\");
		buffer_append(out, at, 1);
	}
	free(line);
}

static size_t longest_backticks(const char *text)
{
	size_t longest = 0;
	for (size_t run; (text = strchr(text, '`')); text += run) {
		run = strspn(text, "`");
		longest = MAX(longest, run);
	}
	return longest;
}

/* Only as code is an ID safe from GitHub's mentions and emoji. */
static void add_id(struct buffer *out, const char *id, bool is_in_table)
{
	char *text = text_escaped(id, TEXT_LINE);
	size_t backticks = longest_backticks(text) + 1;
	const char *padding = backticks > 1 ? " " : "";
	buffer_repeat(out, '`', backticks);
	buffer_add(out, padding);
	for (const char *at = text; *at; at++) {
		if (*at == '|' && is_in_table)
			buffer_add(out, "\\");
		buffer_append(out, at, 1);
	}
	buffer_add(out, padding);
	buffer_repeat(out, '`', backticks);
	free(text);
}

static void add_fenced(struct buffer *out, const char *language, const char *text)
{
	char *lines = text_escaped(text, TEXT_LINES);
	size_t backticks = longest_backticks(lines) + 1;
	backticks = MAX(backticks, 3);
	buffer_repeat(out, '`', backticks);
	buffer_printf(out, "%s\n%s%s", language, lines, text_ends_with(lines, "\n") ? "" : "\n");
	buffer_repeat(out, '`', backticks);
	buffer_add(out, "\n");
	free(lines);
}

static void add_row(struct buffer *out, const struct block *table, size_t first)
{
	for (size_t column = 0; column < table->columns; column++) {
		const struct cell *cell = &table->cells.items[first + column];
		const char *emphasis = cell->tone == TONE_BAD ? "**" : "";
		buffer_add(out, "| ");
		buffer_add(out, emphasis);
		if (first && !column && *cell->text)
			add_id(out, cell->text, true);
		else
			buffer_add(out, cell->text); /* Tally's own words and numbers */
		buffer_add(out, emphasis);
		buffer_add(out, " ");
	}
	buffer_add(out, "|\n");
}

static void add_table(struct buffer *out, const struct block *table)
{
	add_row(out, table, 0);
	for (size_t column = 0; column < table->columns; column++)
		buffer_add(out, column < table->text_columns ? "|---" : "|--:");
	buffer_add(out, "|\n");
	for (size_t first = table->columns; first < table->cells.count; first += table->columns)
		add_row(out, table, first);
}

static void add_lines(struct buffer *out, const char *prefix, const char *text)
{
	struct strings lines = {0};
	strings_split(&lines, text, '\n');
	for (size_t i = 0; i < lines.count; i++) {
		buffer_add(out, prefix);
		add_inline(out, lines.items[i]);
		buffer_add(out, "\n");
	}
	strings_release(&lines);
}

static void add_failure(struct buffer *out, const struct block *block)
{
	add_id(out, block->text, false);
	buffer_add(out, "\n");
	if (block->cause) {
		buffer_add(out, "\n");
		add_fenced(out, "text", block->cause);
	}
	if (block->output) {
		buffer_add(out, "\nIt printed:\n\n");
		add_fenced(out, "text", block->output);
	}
}

static void add_block(struct buffer *out, const struct block *block)
{
	switch (block->kind) {
	case BLOCK_HEADING:
		add_lines(out, "### ", block->text);
		break;
	case BLOCK_TEXT:
	case BLOCK_LIST:
		add_lines(out, block->kind == BLOCK_LIST ? "- " : "", block->text);
		break;
	case BLOCK_COMMANDS:
	case BLOCK_PATCH:
		add_fenced(out, block->kind == BLOCK_PATCH ? "diff" : "sh", block->text);
		break;
	case BLOCK_TABLE:
	case BLOCK_CASE_TABLE:
		add_table(out, block);
		break;
	case BLOCK_FAILURE:
		add_failure(out, block);
		break;
	}
}

/* Leaves `out` as it was if the report does not fit. */
static bool fits(struct buffer *out, struct composer composer, struct room room, size_t most)
{
	size_t start = out->length;
	struct document document = {0};
	composer.compose(&document, composer.report, room);
	for (size_t i = 0; i < document.count && out->length <= most; i++) {
		buffer_add(out, i ? "\n" : "");
		add_block(out, document.items[i]);
	}
	document_release(&document);
	if (out->length <= most)
		return true;
	buffer_truncate(out, start);
	return false;
}

void markdown_render_within(struct buffer *out, struct composer composer, size_t most)
{
	struct room room = {.cases = SIZE_MAX, .patch_bytes = MIN(most / 4 * 3, LONGEST_PATCH)};
	while (!fits(out, composer, room, most) && room.cases) {
		room.cases = MIN(room.cases / 2, MOST_CASES_IN_SHORT);
		room.patch_bytes = room.cases ? room.patch_bytes : 0;
	}
}

void markdown_render(struct buffer *out, const struct report *report)
{
	markdown_render_within(out, composer_of_counts(report), SIZE_MAX);
}

void markdown_render_times(struct buffer *out, const struct timing_report *report)
{
	markdown_render_within(out, composer_of_times(report), SIZE_MAX);
}
