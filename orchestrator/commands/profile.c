#include "base/text.h"
#include "commands/commands.h"
#include "commands/showing.h"
#include "discover/filter.h"
#include "discover/groups.h"
#include "export/exports.h"
#include "process/loop.h"
#include "report/json.h"
#include "report/progress.h"
#include "results/environment.h"
#include "results/kept_profile.h"

enum {
	NAMED_CASES = 10
};

static const struct exporter {
	const char *name;
	const char *suffix;
	bool (*write)(struct buffer *out, const struct exported *exported, struct error *error);
} exporters[] = {
	{"speedscope", ".speedscope.json", speedscope_export},
	{"folded", ".folded", folded_export},
	{"callgrind", ".callgrind", callgrind_export},
};

struct profiler {
	struct project *project;
	struct showing showing;
	struct engine engine;
	struct counter counter;
	struct cases cases;
	struct progress progress;
	json_t *environment;
	const struct exporter *printed; /* that of --format, or NULL */
};

/* What was written for a case. */
struct files {
	struct profile_history history;
	char *page;
	struct strings exports;
};

static bool read_options(struct profiler *profiler, struct error *error)
{
	struct project *project = profiler->project;
	const struct arguments *arguments = project->arguments;
	for (size_t i = 0; arguments->format && i < COUNT_OF(exporters); i++)
		if (strcmp(arguments->format, exporters[i].name) == 0)
			profiler->printed = &exporters[i];
	/* With --filter or --group the operands are all paths, as they are for "run". */
	bool starts_with_filter = !arguments->filters.count && !arguments->groups.count;
	if (starts_with_filter && (!arguments->operands.count || !*arguments->operands.items[0]))
		return error_set(error,
			"\"tally profile\" needs a part of a case's ID, like \"tally profile benchSort\". "
			"\"tally list\" shows the IDs.");
	if (starts_with_filter)
		strings_add(&project->selection.filters, arguments->operands.items[0]);
	return showing_open(&profiler->showing, project, error) &&
		project_read_selection(project, starts_with_filter, error) &&
		project_read_jobs(profiler->project, &profiler->counter.jobs, error);
}

static bool check_count(const struct profiler *profiler, struct error *error)
{
	const struct cases *cases = &profiler->cases;
	if (cases->count <= (profiler->printed ? 1 : MOST_SHOWN_CASES))
		return true;
	struct buffer names = {0};
	for (size_t i = 0; i < cases->count && i < NAMED_CASES; i++)
		buffer_printf(&names, "\n  %s", cases->items[i]->id);
	buffer_add(&names, cases->count > NAMED_CASES ? "\n  …" : "");
	if (profiler->printed)
		error_note(error, "--format=%s takes one case, and %zu match. Name one, or use --export=%s.%s",
			profiler->printed->name, cases->count, profiler->printed->name, names.bytes);
	else
		error_note(error, "%zu cases match, which is past the limit of %d. Name fewer.%s", cases->count,
			MOST_SHOWN_CASES, names.bytes);
	buffer_release(&names);
	return false;
}

/* The project's selection will not do: it has the bases of complexity classes too, which only a verdict needs. */
static bool select_cases(struct profiler *profiler, struct error *error)
{
	struct project *project = profiler->project;
	const struct strings *filters = &project->selection.filters;
	/* A whole ID means that case, and not @size-100 along with @size-10. */
	for (size_t i = 0; filters->count == 1 && i < project->selected.count; i++)
		if (strcmp(project->selected.items[i]->id, filters->items[0]) == 0)
			APPEND(profiler->cases, project->selected.items[i]);
	return (profiler->cases.count ||
		       filter_cases(&profiler->cases, &project->suite, filters, &project->process, error)) &&
		groups_narrow(&profiler->cases, &project->suite.cases, &project->selection.groups, error) &&
		cases_drop_skipped(&profiler->cases, error) && check_count(profiler, error);
}

static bool prepare(struct profiler *profiler, struct error *error)
{
	struct project *project = profiler->project;
	profiler->engine.attribution = project->arguments->native ? ATTRIBUTE_TO_NATIVE : ATTRIBUTE_TO_PHP;
	if (!read_options(profiler, error) || !project_open(project, error) ||
		!project_start_counter(project, &profiler->engine, &profiler->counter, error) ||
		!project_discover(project, error) || !select_cases(profiler, error) ||
		!counter_describe(&profiler->counter, error))
		return false;
	profiler->environment = environment_describe(profiler->counter.php_build, profiler->engine.name);
	return showing_make_directory(&profiler->showing, error);
}

static bool check_case(struct bench_case *bench_case, void *context, struct error *error)
{
	if (!bench_case->profile)
		case_fail(bench_case, "The engine left no profile of it.");
	return true;
}

static bool show_status(const struct counter_progress *progress, void *context, struct error *error)
{
	struct profiler *profiler = context;
	if (!profiler->progress.terminal.is_live)
		return true;
	char *status = xformat("Profiled %zu / %zu  %s", progress->finished, profiler->cases.count,
		progress->running ? progress->running->id : "");
	bool shown = progress_show_status(&profiler->progress, status, error);
	free(status);
	return shown;
}

static bool count(struct profiler *profiler, struct error *error)
{
	profiler->progress = (struct progress){.terminal = terminal_open(stderr), .cases = &profiler->cases};
	bool counted = counter_run(&profiler->counter, &profiler->cases,
		&(struct counter_listener){check_case, show_status, profiler}, error);
	if (profiler->progress.terminal.is_live)
		progress_end(&profiler->progress);
	return counted;
}

static bool export_case(const struct profiler *profiler, const struct bench_case *bench_case, const char *stem,
	struct strings *paths, struct error *error)
{
	struct exported exported = {bench_case->id, bench_case->profile, profiler->showing.listing.metric};
	for (const struct exporter *exporter = exporters; exporter < exporters + COUNT_OF(exporters); exporter++) {
		bool is_kept = strings_contain(&profiler->project->arguments->exports, exporter->name);
		bool is_printed = exporter == profiler->printed;
		struct buffer text = {0};
		bool done = (!is_kept && !is_printed) || exporter->write(&text, &exported, error);
		if (done && is_kept) {
			char *path = showing_write_file(&profiler->showing, stem, exporter->suffix, &text, error);
			done = path != NULL;
			if (path)
				strings_take(paths, path);
		}
		struct terminal terminal = terminal_open(stdout);
		done = done && (!is_printed || terminal_write(&terminal, &text, error));
		buffer_release(&text);
		if (!done)
			return false;
	}
	return true;
}

static bool write_files(
	const struct profiler *profiler, const struct bench_case *bench_case, struct files *files, struct error *error)
{
	const struct showing *showing = &profiler->showing;
	struct kept_profile kept = {bench_case->id, profiler->environment, bench_case->profile};
	struct page page = {.title = bench_case->id, .metric = showing->listing.metric, .profile = kept.profile};
	char *stem = kept_profile_stem(kept.id, kept.profile->is_native);
	if (kept_profile_save(&kept, showing->directory, &files->history, error))
		files->page = showing_write_page(showing, stem, ".html", &page, error);
	bool written = files->page && export_case(profiler, bench_case, stem, &files->exports, error);
	free(stem);
	return written;
}

static void add_diff_command(struct buffer *out, const char *command, const struct profile_history *history)
{
	struct buffer line = {0};
	text_quote_for_shell(&line, command);
	buffer_add(&line, history->earlier[0] == '-' ? " diff -- " : " diff ");
	text_quote_for_shell(&line, history->earlier);
	buffer_add(&line, " ");
	text_quote_for_shell(&line, history->latest);
	buffer_add(out, "To see what changed since the profile before:\n");
	text_indent(out, "  ", line.bytes);
	buffer_release(&line);
}

static void add_files(const struct profiler *profiler, struct buffer *out, const struct files *files)
{
	buffer_add(out, "\n");
	showing_add_fact(out, "Page", files->page);
	for (size_t i = 0; i < files->exports.count; i++)
		showing_add_fact(out, "Export", files->exports.items[i]);
	showing_add_fact(out, "Profile", files->history.latest);
	if (files->history.is_repeated)
		buffer_add(out, "Nothing has changed since that profile was taken.\n");
	if (files->history.earlier)
		add_diff_command(out, profiler->project->installation.command, &files->history);
}

static json_t *case_json(const struct showing *showing, const struct bench_case *bench_case, const struct files *files)
{
	const struct call_profile *profile = bench_case->failure ? NULL : bench_case->profile;
	json_t *exports = json_array();
	for (size_t i = 0; i < files->exports.count; i++)
		json_array_append_new(exports, json_text(files->exports.items[i]));
	return json_pack("{ss so so so so so so so}", "id", bench_case->id, "cause", json_text(bench_case->failure),
		"total", profile ? listing_cost_json(profile->total) : json_null(), "page", json_text(files->page),
		"profile", json_text(files->history.latest), "earlierProfile", json_text(files->history.earlier),
		"exports", exports, "functions",
		profile ? listing_profile_json(&showing->listing, profile) : json_array());
}

static void add_failure(struct buffer *out, const struct bench_case *bench_case)
{
	buffer_add(out, "It was not profiled:\n");
	text_indent(out, "  ", bench_case->failure);
	if (bench_case->output) {
		buffer_add(out, "It printed:\n");
		text_indent(out, "  | ", bench_case->output);
	}
}

static bool show_case(const struct profiler *profiler, size_t index, struct error *error)
{
	const struct showing *showing = &profiler->showing;
	const struct bench_case *bench_case = profiler->cases.items[index];
	struct files files = {0};
	struct buffer out = {0};
	/* The table is worth showing even if the files cannot be written. */
	bool written = bench_case->failure || write_files(profiler, bench_case, &files, error);
	if (showing->cases) {
		json_array_append_new(showing->cases, case_json(showing, bench_case, &files));
	} else if (bench_case->failure) {
		showing_add_heading(showing, &out, bench_case->id, !index);
		add_failure(&out, bench_case);
	} else if (!profiler->printed) {
		showing_add_heading(showing, &out, bench_case->id, !index);
		listing_add_profile(&showing->listing, &showing->terminal, &out, bench_case->profile);
		if (written)
			add_files(profiler, &out, &files);
	}
	free(files.history.latest);
	free(files.history.earlier);
	free(files.page);
	strings_release(&files.exports);
	return terminal_write(&showing->terminal, &out, error) && written;
}

static enum exit_code show(struct profiler *profiler, struct error *error)
{
	enum exit_code code = EXIT_PASSED;
	for (size_t i = 0; i < profiler->cases.count; i++) {
		if (!loop_may_go_on(error) || !show_case(profiler, i, error))
			return EXIT_INVALID;
		code = profiler->cases.items[i]->failure ? EXIT_FAILED : code;
	}
	return showing_finish(&profiler->showing, error) ? code : EXIT_INVALID;
}

enum exit_code command_profile(struct project *project, struct error *error)
{
	struct profiler profiler = {.project = project};
	bool counted = prepare(&profiler, error) && count(&profiler, error);
	counter_release(&profiler.counter);
	enum exit_code code = counted ? show(&profiler, error) : EXIT_INVALID;
	json_decref(profiler.environment);
	cases_release(&profiler.cases);
	showing_release(&profiler.showing);
	engine_release(&profiler.engine);
	return code;
}
