#include "report/progress.h"

#include <sys/param.h>
#include <uv.h>

#include "base/text.h"
#include "report/report.h"

enum {
	LINE_WIDTH = 80,
	LONGEST_CHARACTER = 4,
	REDRAW_NANOSECONDS = 100000000
};

static int digits_of(size_t count)
{
	return snprintf(NULL, 0, "%zu", count);
}

static size_t marks_per_line(const struct progress *progress)
{
	size_t counter = strlen("  /  (100%)") + 2 * (size_t)digits_of(progress->cases->count);
	return MAX(MIN(terminal_columns(&progress->terminal), LINE_WIDTH), counter + 10) - counter;
}

/* The status line is drawn below the cursor, which then goes back to the end of the bar. */
static void erase_status(struct progress *progress, struct buffer *out)
{
	if (progress->has_status_line)
		buffer_add(out, "\033[J");
	progress->has_status_line = false;
}

bool progress_mark(struct progress *progress, struct error *error)
{
	const struct cases *cases = progress->cases;
	size_t width = marks_per_line(progress);
	struct buffer out = {0};
	while (progress->marked < cases->count && cases->items[progress->marked]->is_judged) {
		enum status status = cases->items[progress->marked++]->status;
		terminal_paint(&progress->terminal, &out, status == STATUS_UNCHANGED ? TONE_PLAIN : report_tone(status),
			(char[]){status_names[status].mark, '\0'});
		if (++progress->column < width && progress->marked < cases->count)
			continue;
		erase_status(progress, &out);
		buffer_printf(&out, "%*s %*zu / %zu (%3zu%%)\n", (int)(width - MIN(width, progress->column)), "",
			digits_of(cases->count), progress->marked, cases->count, 100 * progress->marked / cases->count);
		progress->column = 0;
	}
	return terminal_write(&progress->terminal, &out, error);
}

/* A status that wrapped could not be drawn over. The caller frees the result. */
static char *cut_to_width(const char *text, size_t width)
{
	char *cut = xformat("%.*s", (int)(width * LONGEST_CHARACTER), text);
	for (size_t end = strlen(cut); text_width(cut) > width || (text[end] & 0xC0) == 0x80;)
		cut[--end] = '\0';
	return cut;
}

bool progress_show_status(struct progress *progress, const char *status, struct error *error)
{
	if (!progress->terminal.is_live || uv_hrtime() - progress->drawn_at < REDRAW_NANOSECONDS)
		return true;
	progress->drawn_at = uv_hrtime();
	progress->has_status_line = true;
	struct buffer out = {0};
	char *line = cut_to_width(status, terminal_columns(&progress->terminal) - 1);
	buffer_printf(&out, "\n\033[K%s\033[A\033[%zuG", line, progress->column + 1);
	free(line);
	return terminal_write(&progress->terminal, &out, error);
}

bool progress_erase_status(struct progress *progress, struct error *error)
{
	struct buffer out = {0};
	erase_status(progress, &out);
	progress->drawn_at = 0;
	return terminal_write(&progress->terminal, &out, error);
}

void progress_end(struct progress *progress)
{
	struct buffer out = {0};
	struct error ignored = {0};
	erase_status(progress, &out);
	if (progress->column)
		buffer_add(&out, "\n");
	buffer_add(&out, "\n");
	terminal_write(&progress->terminal, &out, &ignored);
	error_release(&ignored);
}
