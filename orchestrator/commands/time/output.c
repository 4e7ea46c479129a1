#include "commands/time/output.h"

#include "assertion/check.h"
#include "base/clock.h"
#include "base/text.h"
#include "commands/judging.h"
#include "report/formats.h"
#include "results/timing_file.h"

static const double WIDEST_OUTLIER_RANGE = 100;

static bool read_outlier_range(const char *text, double *range, struct error *error)
{
	char *end = NULL;
	*range = text ? strtod(text, &end) : TUKEY_FENCES;
	return !text || (!*end && !text[strspn(text, "0123456789.")] && *range > 0 && *range <= WIDEST_OUTLIER_RANGE) ||
		error_set(error,
			"--outlier-range takes a number of standard deviations above 0 and up to %g, not \"%s\".",
			WIDEST_OUTLIER_RANGE, text);
}

static bool check_apart(const struct strings *reports, const char *option, const char *file, struct error *error)
{
	return !file || !reports_include(reports, file) ||
		error_set(error, "--report names %s, which %s names too. Give the report a file of its own.", file,
			option);
}

static bool check_files(const struct arguments *arguments, struct error *error)
{
	struct strings files = {0};
	bool valid = reports_check(&arguments->reports, &files, error) &&
		check_apart(&files, "--save", arguments->save, error) &&
		check_apart(&files, "--compare", arguments->compare, error);
	/* An older report must not stand in for that of a run that is killed. */
	for (size_t i = 0; valid && i < arguments->reports.count; i++)
		report_empty_file(arguments->reports.items[i]);
	strings_release(&files);
	return valid &&
		(!arguments->save ||
			(reports_check_writable("--save", arguments->save, error) &&
				timing_file_may_replace(arguments->save, error)));
}

bool timing_output_open(struct timing_output *output, const struct project *project, struct error *error)
{
	const struct arguments *arguments = project->arguments;
	struct terminal terminal = terminal_open(judging_owns_stdout(project) ? stdout : stderr);
	*output = (struct timing_output){
		.project = project,
		.opened_at = uv_hrtime(),
		.report = {.notes = &project->suite.notes,
			.started_at = clock_microseconds(),
			.is_terse = arguments->terse,
			.shows_detail = arguments->detail,
			.shows_scaling = arguments->scaling,
			.shows_raw_p = arguments->p_raw},
		.rows = {.report = &output->report, .table.terminal = terminal},
		.progress.terminal = terminal,
		.shown = json_object(),
	};
	return check_files(arguments, error) &&
		read_outlier_range(arguments->outlier_range, &output->report.outlier_range, error) &&
		(!arguments->terse || !arguments->detail ||
			error_set(error, "--terse and --detail do not go together."));
}

static bool print(struct timing_output *output, struct buffer *out, struct error *error)
{
	bool erased = progress_erase_status(&output->progress, error);
	return terminal_write(&output->progress.terminal, out, error) && erased;
}

bool timing_output_begin(struct timing_output *output, const struct timed_run *run, struct error *error)
{
	struct buffer out = {0};
	output->report.run = run;
	timing_rows_begin(&output->rows, &out);
	return print(output, &out, error);
}

bool timing_output_status(struct timing_output *output, const char *status, struct error *error)
{
	char *line = text_escaped(status, TEXT_LINE);
	bool shown = progress_show_status(&output->progress, line, error);
	free(line);
	return shown;
}

bool timing_output_row(struct timing_output *output, const struct timing *timing, struct error *error)
{
	struct buffer out = {0};
	json_object_set_new(output->shown, timing->id, json_true());
	timing_rows_add(&output->rows, &out, timing);
	return print(output, &out, error);
}

bool timing_output_finish(
	struct timing_output *output, const struct timing_comparisons *comparisons, struct error *error)
{
	const struct arguments *arguments = output->project->arguments;
	struct timing_report *report = &output->report;
	const struct timings *timings = &report->run->timings;
	assertions_check(timings, comparisons);
	/* The samples come first: they took long, and no later failure may cost them. */
	bool written = !arguments->save ||
		timing_file_write(arguments->save, report->run, report->outlier_range,
			&output->project->configuration.environment_variables, error);
	written &= progress_erase_status(&output->progress, error);
	for (size_t i = 0; i < timings->count; i++)
		if (!json_object_get(output->shown, timings->items[i]->id))
			written &= timing_output_row(output, timings->items[i], error);
	report->comparisons = comparisons;
	report->elapsed = (int64_t)(uv_hrtime() - output->opened_at);
	timing_report_judge(report);
	output->has_passed = timing_report_passes(report);
	return reports_publish_times(report, arguments->format, &arguments->reports, error) && written;
}

bool timing_output_passes(const struct timing_output *output)
{
	return output->has_passed;
}

void timing_output_release(struct timing_output *output)
{
	struct error ignored = {0};
	if (output->progress.has_status_line)
		progress_erase_status(&output->progress, &ignored);
	error_release(&ignored);
	timing_rows_release(&output->rows);
	timing_report_release(&output->report);
	json_decref(output->shown);
	*output = (struct timing_output){0};
}
