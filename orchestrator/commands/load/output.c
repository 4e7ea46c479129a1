#include "commands/load/output.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/path.h"
#include "base/text.h"
#include "commands/load/page.h"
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

/* The file is written beside its place, and then takes that. */
static bool check_replaceable(const char *option, const char *path, struct error *error)
{
	struct stat status;
	char *target = path_resolve(path);
	char *directory = path_directory(target);
	if (reports_check_writable(option, path, error) && stat(path, &status) == 0 && !S_ISREG(status.st_mode))
		error_note(error, "%s needs a plain file, and %s is none.", option, path);
	if (!error->message && access(directory, W_OK | X_OK))
		error_note(error, "Cannot write %s: %s.", path, strerror(errno));
	free(directory);
	free(target);
	return !error->message;
}

static bool check_apart(
	const char *option, const char *path, const char *other_option, const char *other, struct error *error)
{
	char *real = path && other ? path_resolve(path) : NULL;
	char *other_real = real ? path_resolve(other) : NULL;
	bool are_apart = !real || strcmp(real, other_real) != 0;
	free(other_real);
	free(real);
	return are_apart || error_set(error, "%s names %s, which %s names too.", option, path, other_option);
}

static bool check_page(const char *page, const struct arguments *arguments, struct error *error)
{
	const struct {
		const char *option;
		const char *path;
	} others[] = {{"--save", arguments->save}, {"--compare", arguments->compare},
		{"--body-file", arguments->body_file}, {"--ca-file", arguments->ca_file},
		{"--config", arguments->config}, {"--history", arguments->history}};
	if (!load_page_check(page, arguments->output, error) ||
		(arguments->output && !check_replaceable("--output", page, error)))
		return false;
	for (size_t i = 0; i < COUNT_OF(others) && !error->message; i++)
		check_apart("--output", page, others[i].option, others[i].path, error);
	return !error->message;
}

static bool check_save(const struct arguments *arguments, struct error *error)
{
	const char *path = arguments->save;
	return !path ||
		(check_replaceable("--save", path, error) && load_file_may_replace(path, error) &&
			check_apart("--save", path, "--history", arguments->history, error));
}

static bool read_before(struct load_output *output, const struct load_plan *plan, struct error *error)
{
	const char *name = output->project->arguments->compare;
	if (name && load_record_is_named(name))
		return load_record_find(&output->before, &output->before_name, output->project, plan, error);
	output->before_name = xstrdup_or_null(name);
	return !name || load_file_read(name, &output->before, error);
}

bool load_output_open(
	struct load_output *output, const struct project *project, const struct load_plan *plan, struct error *error)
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
	return read_limits(&output->limits, arguments, error) && read_before(output, plan, error) &&
		check_save(arguments, error) && check_page(output->page, arguments, error) &&
		load_record_begin(&output->recording, project, error);
}

/* A URL can be loaded from any directory, so only a page that --output asks for must be written. */
static bool write_page(const struct load_output *output, const struct load_report *report, struct error *error)
{
	struct error problem = {0};
	struct buffer note = {0};
	const struct project *project = output->project;
	bool is_written = load_page_write(
		output->page, report, &project->installation, project->arguments->output ? error : &problem);
	if (problem.message)
		text_indent(&note, "There is no page. ", problem.message);
	fputs(buffer_text(&note), stderr);
	buffer_release(&note);
	error_release(&problem);
	return is_written;
}

bool load_output_print(const struct load_report *report, const char *format, const char *page, struct error *error)
{
	struct terminal terminal = terminal_open(stdout);
	struct buffer out = {0};
	struct document document = {0};
	if (format && strcmp(format, "json") == 0) {
		json_append(&out, load_report_to_json(report));
	} else {
		load_report_compose(&document, report);
		if (page)
			document_add(&document, BLOCK_TEXT, TONE_PLAIN, "Page: %s", page);
		terminal_render(&terminal, &out, &document);
	}
	document_release(&document);
	return terminal_write(&terminal, &out, error);
}

enum exit_code load_output_publish(struct load_output *output, struct load_run *run, struct error *error)
{
	const struct arguments *arguments = output->project->arguments;
	struct load_limits limits[LOAD_MOST_ROUTES];
	for (size_t i = 0; i < LOAD_MOST_ROUTES; i++)
		limits[i] = output->limits;
	struct load_report report = {run, limits, arguments->compare ? &output->before : NULL, output->before_name};
	load_record_save(&output->recording, run, limits);
	/* The load took long, so no failure here may cost another form of its result. */
	if (arguments->save)
		load_file_write(arguments->save, run, error);
	bool has_page = write_page(output, &report, error);
	load_output_print(&report, arguments->format, has_page ? output->page : NULL, error);
	return error->message ? EXIT_INVALID : load_report_passes(&report) ? EXIT_PASSED : EXIT_FAILED;
}

void load_output_close(struct load_output *output)
{
	load_run_release(&output->before);
	recording_release(&output->recording);
	free(output->before_name);
	free(output->page);
	*output = (struct load_output){0};
}
