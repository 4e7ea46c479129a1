#include "report/timing_rows.h"

#include "base/text.h"
#include "report/timing_compose.h"
#include "report/timing_detail.h"
#include "report/timing_text.h"

enum column {
	COLUMN_NAME,
	COLUMN_MEDIAN,
	COLUMN_SPREAD,
	COLUMN_MINIMUM,
	COLUMN_MEMORY,
	COLUMN_COLLECTIONS,
	COLUMN_NOTE,
	COLUMN_COUNT
};

static const char *const titles[COLUMN_COUNT] = {"Benchmark", "Median", "±MAD", "Min", "Memory", "GC/1k", ""};
static const size_t widths[COLUMN_COUNT] = {9, 7, 6, 7, 8, 5, 0};

static void add_painted(
	const struct timing_rows *rows, struct buffer *out, enum tone tone, const char *prefix, const char *text)
{
	struct buffer lines = {0};
	text_indent(&lines, prefix, text);
	terminal_paint(&rows->table.terminal, out, tone, buffer_text(&lines));
	buffer_release(&lines);
}

static void add_header(const struct timing_rows *rows, struct buffer *out)
{
	const struct timed_run *run = rows->report->run;
	struct strings lines = {0};
	timed_run_describe(run, &lines);
	buffer_printf(out, "Tally times %zu case%s.\n", run->timings.count, text_plural(run->timings.count));
	for (size_t i = 0; i < lines.count; i++)
		text_indent(out, "", lines.items[i]);
	strings_release(&lines);
}

void timing_rows_begin(struct timing_rows *rows, struct buffer *out)
{
	const struct timed_run *run = rows->report->run;
	struct strings warnings = {0};
	if (!rows->report->is_terse)
		add_header(rows, out);
	timing_report_warnings(run, &warnings);
	for (size_t i = 0; i < warnings.count; i++)
		add_painted(rows, out, TONE_NOTICE, "Warning: ", warnings.items[i]);
	strings_release(&warnings);

	rows->table.columns = COLUMN_COUNT;
	memcpy(rows->table.widths, widths, sizeof widths);
	for (size_t i = 0; i < run->timings.count; i++) {
		char *name = case_table_name(run->timings.items[i]->id);
		case_table_fit(&rows->table, name);
		free(name);
	}
}

static void add_titles(struct timing_rows *rows, struct buffer *out)
{
	struct cell cells[COLUMN_COUNT];
	for (enum column column = 0; column < COLUMN_COUNT; column++)
		cells[column] = (struct cell){(char *)titles[column], TONE_PLAIN};
	buffer_add(out, "\n");
	case_table_add_row(&rows->table, out, cells);
	rows->has_titles = true;
}

static void add_steps(const struct timing_rows *rows, struct buffer *out, const struct timing *timing, double whole)
{
	for (size_t i = 0; i < timing->steps.count; i++) {
		const struct timed_step *step = &timing->steps.items[i];
		struct summary summary = summary_of(step->real.items, step->real.count, rows->report->outlier_range);
		char *name = timing_step_name(timing, i);
		char *indented = xformat("%s%s", case_name_in_class(timing->id) == timing->id ? "  " : "    ", name);
		char *share =
			whole > 0 ? xformat("%s of the whole", share_text(summary.median / whole).text) : xstrdup("");
		struct number_text median = time_text(summary.median), spread = share_text(summary.spread),
				   minimum = time_text(summary.minimum);
		case_table_add_row(&rows->table, out,
			(struct cell[COLUMN_COUNT]){{indented, TONE_PLAIN}, {median.text, TONE_PLAIN},
				{summary.count > 1 ? spread.text : "-", TONE_PLAIN}, {minimum.text, TONE_PLAIN},
				{"", TONE_PLAIN}, {"", TONE_PLAIN}, {share, TONE_PLAIN}});
		free(share);
		free(indented);
		free(name);
	}
}

/* The median as PHPBench's OutputTimeUnit and OutputMode ask for it, in front of the note. Takes the note. */
static char *with_own_unit(char *note, const struct timing *timing, double median)
{
	const json_t *pace = timing->bench_case ? timing->bench_case->benchmark->pace : NULL;
	const char *unit;
	double size;
	int decimals, is_throughput;
	if (json_unpack((json_t *)pace, "{s{ss sF si sb}}", "display", "unit", &unit, "nanoseconds", &size, "precision",
		    &decimals, "throughput", &is_throughput) ||
		median <= 0)
		return note;
	char *both = xformat("%.*f %s%s%s%s", decimals, is_throughput ? size / median : median / size,
		is_throughput ? "ops/" : "", unit, *note ? ", " : "", note);
	free(note);
	return both;
}

static void add_measured(struct timing_rows *rows, struct buffer *out, const struct timing *timing)
{
	struct summary summary = summary_of_timing(timing, rows->report->outlier_range);
	struct number_text numbers[COLUMN_COUNT] = {
		[COLUMN_MEDIAN] = time_text(summary.median),
		[COLUMN_SPREAD] = summary.count > 1 ? share_text(summary.spread) : (struct number_text){"-"},
		[COLUMN_MINIMUM] = time_text(summary.minimum),
		[COLUMN_MEMORY] = metric_format(METRIC_MEMORY, summary_memory(timing)),
		[COLUMN_COLLECTIONS] = collections_text(timing),
	};
	char *marks = timing_marks(timing, &summary);
	char *note = timing->collections
		? xformat("GC %s/call%s%s", collection_time_text(timing).text, *marks ? ", " : "", marks)
		: xstrdup(marks);
	note = with_own_unit(note, timing, summary.median);
	struct cell cells[COLUMN_COUNT] = {
		{timing->id, TONE_PLAIN}, [COLUMN_NOTE] = {note, *marks ? TONE_NOTICE : TONE_PLAIN}};
	for (enum column column = COLUMN_MEDIAN; column < COLUMN_NOTE; column++)
		cells[column].text = numbers[column].text;
	case_table_add_case(&rows->table, out, cells);
	add_steps(rows, out, timing, summary.median);
	free(note);
	free(marks);
}

/* Its status takes the place of the numbers. */
static void add_unmeasured(struct timing_rows *rows, struct buffer *out, const struct timing *timing)
{
	enum status status = timing_status(timing);
	struct cell cells[] = {{timing->id, TONE_PLAIN},
		{(char *)status_names[status].text, status == STATUS_SKIPPED ? TONE_NOTICE : TONE_BAD}};
	rows->table.columns = COUNT_OF(cells);
	case_table_add_case(&rows->table, out, cells);
	rows->table.columns = COLUMN_COUNT;
}

static void add_terse(struct buffer *out, const struct timing *timing, double outlier_range)
{
	text_escape(out, timing->id, strlen(timing->id), TEXT_LINE);
	buffer_add(out, ": ");
	if (timing->samples.count)
		timing_add_line(out, timing, outlier_range);
	else
		buffer_add(out, status_names[timing_status(timing)].text);
	buffer_add(out, "\n");
}

void timing_rows_add(struct timing_rows *rows, struct buffer *out, const struct timing *timing)
{
	const struct timing_report *report = rows->report;
	if (!rows->has_titles && !report->is_terse)
		add_titles(rows, out);
	if (report->is_terse)
		add_terse(out, timing, report->outlier_range);
	else if (timing->samples.count)
		add_measured(rows, out, timing);
	else
		add_unmeasured(rows, out, timing);
	if (timing->failure || timing->skip_reason)
		text_indent(out, "    ", timing->failure ? timing->failure : timing->skip_reason);
	if (timing->output) {
		buffer_add(out, "    It printed:\n");
		text_indent(out, "    | ", timing->output);
	}
	if (report->shows_detail && timing->samples.count) {
		char *detail = timing_detail(timing, report->outlier_range);
		text_indent(out, "    ", detail);
		buffer_add(out, "\n");
		free(detail);
	}
}

void timing_rows_release(struct timing_rows *rows)
{
	case_table_release(&rows->table);
}

/* Such a row has an empty line after it already. */
static bool ends_with_detail(const struct timing_report *report)
{
	const struct timings *timings = &report->run->timings;
	return report->shows_detail && timings->count && timings->items[timings->count - 1]->samples.count;
}

void timing_rows_add_ending(const struct terminal *terminal, struct buffer *out, const struct timing_report *report)
{
	struct document document = {0};
	timing_compose_ending(&document, report);
	buffer_add(out, document.count && !ends_with_detail(report) ? "\n" : "");
	terminal_render(terminal, out, &document);
	document_release(&document);
}

void timing_rows_render_whole(struct buffer *out, const struct timing_report *report)
{
	struct timing_rows rows = {.report = report};
	timing_rows_begin(&rows, out);
	for (size_t i = 0; i < report->cases.count; i++)
		timing_rows_add(&rows, out, report->cases.items[i].timing);
	timing_rows_add_ending(&rows.table.terminal, out, report);
	timing_rows_release(&rows);
}
