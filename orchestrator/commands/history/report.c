#include <inttypes.h>
#include <limits.h>

#include "base/path.h"
#include "cli/parse.h"
#include "commands/advice.h"
#include "commands/load/output.h"
#include "commands/load/page.h"
#include "history/load_record.h"
#include "history/revival.h"
#include "history/run_choice.h"
#include "history/stored_filter.h"
#include "report/formats.h"
#include "report/history_words.h"
#include "report/json.h"
#include "report/load_report.h"
#include "report/terminal.h"
#include "report/timing_rows.h"

struct search {
	const struct arguments *arguments;
	const char *directory;
	struct store store;
	struct runs runs;
	json_t *ids; /* of the selected cases; NULL if all are */
	json_t *runs_with_them; /* keys are their numbers */
};

/* As in a run, an inherited benchmark lies where its class does. */
static bool lies_in(const struct series *series, const char *path, const char *directory)
{
	const char *class_file = json_string_value(json_object_get(series->traits, "classFile"));
	char *file = class_file ? path_join(directory, class_file) : traits_file(series->traits, directory);
	bool is_within = file && path_within(file, path);
	free(file);
	return is_within;
}

/* The files need not exist any more. */
static bool choose_by_paths(
	bool *chosen, const struct series_list *list, const struct search *search, struct error *error)
{
	const struct strings *paths = &search->arguments->operands;
	for (size_t i = 0; i < paths->count; i++) {
		char *path = path_resolve(paths->items[i]);
		bool has_any = false;
		for (size_t j = 0; j < list->count; j++)
			if (lies_in(&list->items[j], path, search->directory))
				has_any = chosen[j] = true;
		free(path);
		if (!has_any)
			return error_set(error, "The history has no %scase in %s. To select by name, use --filter.",
				search->arguments->filters.count ? "such " : "", paths->items[i]);
	}
	return true;
}

static struct number_text key_of(int64_t run)
{
	struct number_text key;
	snprintf(key.text, sizeof key.text, "%" PRId64, run);
	return key;
}

static bool note_series(struct search *search, const struct series *series, struct error *error)
{
	struct stored_points points = {0};
	bool is_read = store_read_points(&search->store, series->id, &points, error);
	json_object_set_new(search->ids, series->case_id, json_true());
	for (size_t i = 0; i < points.count; i++)
		json_object_set_new_nocheck(search->runs_with_them, key_of(points.items[i].run).text, json_true());
	free(points.items);
	return is_read;
}

static bool select_cases(struct search *search, struct error *error)
{
	const struct arguments *arguments = search->arguments;
	if (!arguments->filters.count && !arguments->operands.count)
		return true;
	struct series_list list = {0};
	bool goes_on = stored_filter_series(&search->store, &arguments->filters, &list, error);
	bool *chosen = xcalloc(list.count, sizeof *chosen);
	search->ids = json_object();
	search->runs_with_them = json_object();
	goes_on = goes_on && choose_by_paths(chosen, &list, search, error);
	for (size_t i = 0; goes_on && i < list.count; i++)
		goes_on = (arguments->operands.count && !chosen[i]) || note_series(search, &list.items[i], error);
	free(chosen);
	series_list_release(&list);
	return goes_on;
}

static bool is_text(const struct arguments *arguments)
{
	return !arguments->format || strcmp(arguments->format, "text") == 0;
}

static bool suits_load(const struct arguments *arguments)
{
	return (is_text(arguments) || strcmp(arguments->format, "json") == 0) && !arguments->reports.count &&
		!arguments->terse && !arguments->detail && !arguments->scaling;
}

/* A job that writes a report for CI means its counts or times, even if a load test came after them. */
static bool is_meant(const struct run_facts *run, const struct arguments *arguments)
{
	bool suits = run->instrument == INSTRUMENT_LOAD ? suits_load(arguments) : !arguments->output;
	return run_is_selected(run, arguments) && (suits || arguments->run || arguments->instrument);
}

/* What --against or a replay measured of an old commit is not what a user means by the last results. */
static const struct run_facts *choose_run(const struct search *search, unsigned number, struct error *error)
{
	const struct run_facts *chosen = NULL;
	bool is_known = !number;
	for (size_t i = 0; i < search->runs.count; i++) {
		const struct run_facts *run = &search->runs.items[i];
		is_known |= run->id == number;
		if ((!number || run->id == number) && is_meant(run, search->arguments) &&
			(!search->ids || json_object_get(search->runs_with_them, key_of(run->id).text)) &&
			(!chosen || chosen->is_replayed || !run->is_replayed))
			chosen = run;
	}
	if (!is_known)
		error_note(error, "This project has no run %u. \"tally history\" lists its runs.", number);
	else if (!chosen && number)
		error_note(error, "Run %u has none of the selected results.", number);
	else if (!chosen)
		error_note(error, "No run has the selected results. \"tally history\" lists the runs.");
	return chosen;
}

static void keep_selected(struct record *record, const json_t *ids)
{
	struct record dropped = {0};
	size_t kept = 0;
	for (size_t i = 0; i < record->results.count; i++) {
		struct result result = record->results.items[i];
		if (!ids || json_object_get(ids, result.id))
			record->results.items[kept++] = result;
		else
			APPEND(dropped.results, result);
	}
	record->results.count = kept;
	record_release(&dropped);
}

static bool find_record(
	struct record *record, const struct arguments *arguments, const char *directory, struct error *error)
{
	struct search search = {.arguments = arguments, .directory = directory};
	unsigned number = 0;
	if ((!arguments->run || arguments_read_count("--run", arguments->run, UINT_MAX, &number, error)) &&
		store_open(&search.store, arguments->history, directory, STORE_READ, error) &&
		store_list_runs(&search.store, &search.runs, error) &&
		(search.runs.count ||
			error_set(error,
				"This project has no history yet. \"tally run\", \"time\" and \"load\" record results.")) &&
		select_cases(&search, error)) {
		const struct run_facts *run = choose_run(&search, number, error);
		if (run && store_read_run(&search.store, run->id, record, error))
			keep_selected(record, search.ids);
	}
	json_decref(search.ids);
	json_decref(search.runs_with_them);
	runs_release(&search.runs);
	store_close(&search.store);
	return !error->message;
}

static char *describe(const struct run_facts *run)
{
	struct buffer text = {0};
	buffer_printf(&text, "Run %" PRId64 ", %s %s", run->id, run->is_replayed ? "replayed" : "of",
		run_start_text(run).text);
	if (run->commit)
		buffer_printf(&text, ", at %.7s%s", run->commit, run->changes ? " with uncommitted changes" : "");
	if (run->branch)
		buffer_printf(&text, " on %s", run->branch);
	for (size_t i = 0; i < run->tags.count; i++)
		buffer_printf(&text, " [%s]", run->tags.items[i]);
	return buffer_detach(&text);
}

/* Stdout gets a format for programs and nothing else. */
static bool introduce(const struct run_facts *run, const struct arguments *arguments, struct error *error)
{
	struct terminal terminal = terminal_open(is_text(arguments) ? stdout : stderr);
	struct document document = {0};
	struct buffer out = {0};
	char *description = describe(run);
	document_add(&document, BLOCK_HEADING, TONE_PLAIN, "%s", description);
	terminal_render(&terminal, &out, &document);
	buffer_add(&out, is_text(arguments) ? "\n" : "");
	free(description);
	document_release(&document);
	return terminal_write(&terminal, &out, error);
}

static void add_sentences(struct strings *sentences, const json_t *array)
{
	for (size_t i = 0; i < json_array_size(array); i++)
		if (json_is_string(json_array_get(array, i)))
			strings_add(sentences, json_string_value(json_array_get(array, i)));
}

static bool show_counts(
	const struct record *record, struct project *project, const char *directory, struct error *error)
{
	const struct arguments *arguments = project->arguments;
	const struct run_facts *run = &record->facts;
	struct suite suite = {0};
	if (!installation_read(&project->installation, error))
		return false;
	revive_counts(&suite, record, directory);
	const json_t *against = json_object_get(run->settings, "against");
	const char *commit = json_string_value(json_object_get(against, "commit"));
	bool is_accepted = json_is_true(json_object_get(run->settings, "accept"));
	char *rerun = advice_rerun_recorded(project, run_environment_name(run), commit);
	struct report report = {
		.suite = &suite,
		.cases = &suite.cases,
		.environment = run->environment,
		.against = json_string_value(json_object_get(against, "name")),
		.against_commit = commit,
		.is_accepted = is_accepted,
		.is_strict = !is_accepted && json_is_true(json_object_get(run->settings, "strict")),
		.rerun = rerun,
		.shows_table = cases_count_status(&suite.cases, STATUS_NEW) < suite.cases.count,
	};
	add_sentences(&report.problems, json_object_get(run->settings, "problems"));
	add_sentences(&report.environment_changes, json_object_get(run->settings, "environmentChanges"));
	bool shown = reports_publish(&report, arguments->format, &arguments->reports, error);
	strings_release(&report.problems);
	strings_release(&report.environment_changes);
	free(rerun);
	suite_release(&suite);
	return shown;
}

static bool show_rows(const struct timing_report *report, struct error *error)
{
	struct timing_rows rows = {.report = report, .table.terminal = terminal_open(stdout)};
	struct buffer out = {0};
	timing_rows_begin(&rows, &out);
	for (size_t i = 0; i < report->run->timings.count; i++)
		timing_rows_add(&rows, &out, report->run->timings.items[i]);
	bool shown = terminal_write(&rows.table.terminal, &out, error);
	timing_rows_release(&rows);
	return shown;
}

/* Without it, a run that failed by a comparison would look like one that passed. */
static void note_comparison(struct timing_report *report, const json_t *settings)
{
	static const char *const options[] = {"against", "compare", "compare-within"};
	for (size_t i = 0; !report->notices.count && i < COUNT_OF(options); i++)
		if (json_object_get(settings, options[i]))
			strings_take(&report->notices,
				xformat("The run had --%s. Only its times are shown, not the comparison or its verdict.",
					options[i]));
}

static bool show_times(const struct record *record, const struct arguments *arguments, struct error *error)
{
	struct timed_run run = {0};
	struct timing_report report = {
		.run = &run,
		.is_terse = arguments->terse,
		.shows_detail = arguments->detail,
		.shows_scaling = arguments->scaling,
	};
	note_comparison(&report, record->facts.settings);
	if (revive_times(&run, record, error)) {
		timing_report_judge(&report);
		if (is_text(arguments))
			show_rows(&report, error);
		reports_publish_times(&report, arguments->format, &arguments->reports, error);
	}
	timing_report_release(&report);
	timed_run_release(&run);
	return !error->message;
}

static bool show_load(const struct record *record, struct project *project, struct error *error)
{
	const struct arguments *arguments = project->arguments;
	struct load_run run = {0};
	struct load_limits *limits = revive_limits(record);
	struct load_report report = {.run = &run, .limits = limits};
	const char *page = arguments->output;
	if (revive_load(&run, record, error) &&
		(!page ||
			(load_page_check(page, true, error) && installation_read(&project->installation, error) &&
				load_page_write(page, &report, &project->installation, error))))
		load_output_print(&report, arguments->format, page, error);
	free(limits);
	load_run_release(&run);
	return !error->message;
}

static bool show(const struct record *record, struct project *project, const char *directory, struct error *error)
{
	const struct arguments *arguments = project->arguments;
	enum instrument instrument = record->facts.instrument;
	if (instrument == INSTRUMENT_LOAD && !suits_load(arguments))
		return error_set(error,
			"Run %" PRId64 " is a load test, which is shown only with --format=text or json.",
			record->facts.id);
	if (instrument != INSTRUMENT_LOAD && arguments->output)
		return error_set(error, "--output writes the page of a load test, and run %" PRId64 " is none.",
			record->facts.id);
	if (!introduce(&record->facts, arguments, error))
		return false;
	if (instrument == INSTRUMENT_COUNT)
		return show_counts(record, project, directory, error);
	return instrument == INSTRUMENT_TIME ? show_times(record, arguments, error) : show_load(record, project, error);
}

enum exit_code command_report(struct project *project, struct error *error)
{
	const struct arguments *arguments = project->arguments;
	struct strings files = {0};
	struct record record = {0};
	/* An older report must not stand in for one that cannot be made. */
	for (size_t i = 0; i < arguments->reports.count; i++)
		report_empty_file(arguments->reports.items[i]);
	if (arguments->terse && arguments->detail)
		error_note(error, "--terse and --detail do not go together.");
	bool is_valid = !error->message && project_read_selection(project, 0, error) &&
		reports_check(&arguments->reports, &files, error);
	char *directory = is_valid ? project_find_directory(project, error) : NULL;
	bool shown = directory && find_record(&record, arguments, directory, error) &&
		show(&record, project, directory, error);
	record_release(&record);
	strings_release(&files);
	free(directory);
	return shown ? EXIT_PASSED : EXIT_INVALID;
}
