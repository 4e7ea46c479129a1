#include "accept/diff.h"

#include <stdbool.h>

#include "base/hash.h"

enum {
	CONTEXT = 3
};

struct line {
	const char *start;
	size_t length; /* with its line break */
	size_t twin; /* the same line of the other text, if each has it only once; otherwise SIZE_MAX */
};

struct lines {
	struct line *items;
	size_t count;
};

/* A line of each text. */
struct position {
	size_t before, after;
};

struct difference {
	struct position from, to;
};

struct diff {
	struct lines before, after;
	struct {
		struct difference *items;
		size_t count;
	} differences;
};

/* Where one text of a line occurs. */
struct occurrences {
	const struct line *line;
	struct position count;
	size_t last_after;
};

static struct lines split(const struct buffer *text)
{
	struct lines lines = {0};
	for (const char *at = buffer_text(text), *end = at + text->length; at < end;) {
		const char *line_break = memchr(at, '\n', (size_t)(end - at));
		struct line line = {at, (size_t)((line_break ? line_break + 1 : end) - at), SIZE_MAX};
		APPEND(lines, line);
		at += line.length;
	}
	return lines;
}

static bool are_equal(const struct line *one, const struct line *other)
{
	return one->length == other->length && memcmp(one->start, other->start, one->length) == 0;
}

static struct occurrences *look_up(struct occurrences *table, size_t size, const struct line *line)
{
	size_t slot = hash_bytes(HASH_START, line->start, line->length) % size;
	while (table[slot].line && !are_equal(table[slot].line, line))
		slot = (slot + 1) % size;
	table[slot].line = line;
	return &table[slot];
}

static void find_twins(const struct diff *diff)
{
	size_t size = 2 * (diff->before.count + diff->after.count) + 1;
	struct occurrences *table = xcalloc(size, sizeof *table);
	for (size_t i = 0; i < diff->before.count; i++)
		look_up(table, size, &diff->before.items[i])->count.before++;
	for (size_t i = 0; i < diff->after.count; i++) {
		struct occurrences *seen = look_up(table, size, &diff->after.items[i]);
		seen->count.after++;
		seen->last_after = i;
	}
	for (size_t i = 0; diff->after.count && i < diff->before.count; i++) {
		const struct occurrences *seen = look_up(table, size, &diff->before.items[i]);
		if (seen->count.before == 1 && seen->count.after == 1) {
			diff->before.items[i].twin = seen->last_after;
			diff->after.items[seen->last_after].twin = i;
		}
	}
	free(table);
}

static bool has_twin_within(const struct lines *lines, size_t at, size_t first, size_t reach)
{
	return at < lines->count && lines->items[at].twin >= first && lines->items[at].twin <= first + reach;
}

/* Braces and empty lines match anywhere, so only twins say where the texts agree again. */
static struct position next_twins(const struct diff *diff, struct position from)
{
	for (size_t reach = 0; from.before + reach < diff->before.count || from.after + reach < diff->after.count;
		reach++) {
		if (has_twin_within(&diff->before, from.before + reach, from.after, reach))
			return (struct position){from.before + reach, diff->before.items[from.before + reach].twin};
		if (has_twin_within(&diff->after, from.after + reach, from.before, reach))
			return (struct position){diff->after.items[from.after + reach].twin, from.after + reach};
	}
	return (struct position){diff->before.count, diff->after.count};
}

static void find_differences(struct diff *diff)
{
	for (struct position at = {0, 0}; at.before < diff->before.count || at.after < diff->after.count;) {
		if (at.before < diff->before.count && at.after < diff->after.count &&
			are_equal(&diff->before.items[at.before], &diff->after.items[at.after])) {
			at = (struct position){at.before + 1, at.after + 1};
			continue;
		}
		struct position twins = next_twins(diff, at);
		struct position to = twins;
		while (to.before > at.before && to.after > at.after &&
			are_equal(&diff->before.items[to.before - 1], &diff->after.items[to.after - 1]))
			to = (struct position){to.before - 1, to.after - 1};
		APPEND(diff->differences, ((struct difference){at, to}));
		at = twins;
	}
}

static void add_lines(struct buffer *out, char mark, const struct lines *lines, size_t from, size_t to)
{
	for (size_t i = from; i < to && i < lines->count; i++) {
		const struct line *line = &lines->items[i];
		buffer_repeat(out, mark, 1);
		buffer_append(out, line->start, line->length);
		if (line->start[line->length - 1] != '\n')
			buffer_add(out, "\n\\ No newline at end of file\n");
	}
}

static size_t context_of(size_t lines)
{
	return lines < CONTEXT ? lines : CONTEXT;
}

static void add_hunk(
	struct buffer *out, const struct diff *diff, const struct difference *first, const struct difference *last)
{
	size_t leading = context_of(first->from.before);
	size_t trailing = context_of(diff->before.count - last->to.before);
	struct position start = {first->from.before - leading, first->from.after - leading};
	struct position length = {last->to.before + trailing - start.before, last->to.after + trailing - start.after};
	buffer_printf(out, "@@ -%zu,%zu +%zu,%zu @@\n", start.before + (length.before > 0), length.before,
		start.after + (length.after > 0), length.after);
	size_t shown = start.before;
	for (const struct difference *each = first; each <= last; each++) {
		add_lines(out, ' ', &diff->before, shown, each->from.before);
		add_lines(out, '-', &diff->before, each->from.before, each->to.before);
		add_lines(out, '+', &diff->after, each->from.after, each->to.after);
		shown = each->to.before;
	}
	add_lines(out, ' ', &diff->before, shown, shown + trailing);
}

void diff_append(struct buffer *out, const struct buffer *before, const struct buffer *after)
{
	struct diff diff = {.before = split(before), .after = split(after)};
	find_twins(&diff);
	find_differences(&diff);
	const struct difference *all = diff.differences.items;
	for (size_t first = 0, i = 0; i < diff.differences.count; i++) {
		if (i + 1 == diff.differences.count || all[i + 1].from.before - all[i].to.before > CONTEXT + CONTEXT) {
			add_hunk(out, &diff, &all[first], &all[i]);
			first = i + 1;
		}
	}
	free(diff.differences.items);
	free(diff.after.items);
	free(diff.before.items);
}
