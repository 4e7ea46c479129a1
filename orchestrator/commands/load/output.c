#include "commands/load/output.h"

#include <math.h>

#include "base/path.h"
#include "base/text.h"
#include "commands/load/record.h"
#include "commands/load/settings.h"
#include "report/formats.h"
#include "report/json.h"
#include "report/load_report.h"
#include "report/terminal.h"
#include "results/load_file.h"

static const char USUAL_PAGE[] = "tmp/tally-load.html";

static bool read_limits(struct load_limits *limits, const struct arguments *arguments, struct error *error)
{
	const char *rate = arguments->min_rps;
	char *end = NULL;
	limits->min_rate = rate ? strtod(rate, &end) : 0;
	limits->max_p99 = arguments->max_p99 ? load_seconds_with_unit(arguments->max_p99) : 0;
	if (rate && (*end || rate[strspn(rate, "0123456789.")] || !(limits->min_rate > 0 && limits->min_rate <= 1e9)))
		return error_set(
			error, "--min-rps takes a number of requests a second above 0, like 500, not \"%s\".", rate);
	return !arguments->max_p99 || (limits->max_p99 >= 1e-6 && limits->max_p99 <= LOAD_LONGEST_SECONDS) ||
		error_set(error, "--max-p99 takes a time from 1us to 60min, with the unit, like 200ms, not \"%s\".",
			arguments->max_p99);
}

static bool check_save(const char *path, struct error *error)
{
	return !path || (reports_check_writable("--save", path, error) && load_file_may_replace(path, error));
}

bool load_output_open(struct load_output *output, const struct project *project, struct error *error)
{
	const struct arguments *arguments = project->arguments;
	*output = (struct load_output){.project = project};
	char *directory = project_find_directory(project, error);
	if (!directory)
		return false;
	char *usual = path_join(directory, USUAL_PAGE);
	output->page = xstrdup(arguments->output ? arguments->output : path_shown(usual));
	free(usual);
	free(directory);
	return read_limits(&output->limits, arguments, error) &&
		(!arguments->compare || load_file_read(arguments->compare, &output->before, error)) &&
		check_save(arguments->save, error) && load_record_begin(&output->recording, project, error);
}

static bool print(const struct load_report *report, const char *format, struct error *error)
{
	struct terminal terminal = terminal_open(stdout);
	struct buffer out = {0};
	json_append(&out, load_report_to_json(report));
	return terminal_write(&terminal, &out, error);
}

enum exit_code load_output_publish(struct load_output *output, struct load_run *run, struct error *error)
{
	const struct arguments *arguments = output->project->arguments;
	struct load_limits limits[LOAD_MOST_ROUTES];
	for (size_t i = 0; i < LOAD_MOST_ROUTES; i++)
		limits[i] = output->limits;
	struct load_report report = {run, limits, arguments->compare ? &output->before : NULL, arguments->compare};
	load_record_save(&output->recording, run, limits);
	/* The load took long, so no failure here may cost another form of its result. */
	bool is_written = !arguments->save || load_file_write(arguments->save, run, error);
	is_written &= print(&report, arguments->format, error);
	return !is_written ? EXIT_INVALID : load_report_passes(&report) ? EXIT_PASSED : EXIT_FAILED;
}

void load_output_close(struct load_output *output)
{
	load_run_release(&output->before);
	recording_release(&output->recording);
	free(output->page);
	*output = (struct load_output){0};
}
