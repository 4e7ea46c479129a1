/* A round loads what has changed, counts what is due, and tells the result unless a save has overtaken it. */
#include "base/path.h"
#include "commands/gate.h"
#include "commands/watch/reloading.h"
#include "commands/watch/warm_servers.h"
#include "process/loop.h"
#include "report/progress.h"
#include "results/environment.h"
#include "watch/events.h"
#include "watch/roster.h"

/* A count that is about to end is not worth cutting short. */
static const double SAVE_CHECK_SECONDS = 0.2;

struct watch {
	struct project *project;
	struct warm_servers servers;
	struct inputs inputs;
	struct events events;
	struct reloading reloading;
	struct roster roster;
	struct recount recount; /* it grows until a round is told */
	struct progress progress;
	struct terminal terminal;
	bool writes_json;
	bool has_told; /* ever */
	bool is_overtaken;
	bool has_untold;
	uint64_t started_at;
	uint64_t next_save_check;
};

static void stop_servers(struct watch *watch)
{
	warm_servers_stop(&watch->servers);
	roster_note_changes(&watch->roster, true);
}

static bool renew_servers(struct watch *watch, struct error *error)
{
	roster_note_changes(&watch->roster, warm_servers_follow_configuration(&watch->servers));
	return warm_servers_start(&watch->servers, error);
}

static bool check_environment(struct watch *watch, struct error *error)
{
	struct gate gate = {.project = watch->project};
	bool is_read = gate_open(
		&gate, environment_describe(watch->servers.counter.php_build, watch->servers.engine.name), error);
	char *problem = is_read ? gate_unknown_name(&gate) : NULL;
	char *changes = strings_join(&gate.environment_changes, "; ");
	if (!problem && gate.environment_changes.count)
		problem = xformat("The expected numbers come from another environment (%s).", changes);
	if (problem && !strings_contain(&watch->recount.notes, problem))
		strings_add(&watch->recount.notes, problem);
	free(changes);
	free(problem);
	gate_release(&gate);
	return is_read;
}

static bool reload(struct watch *watch, struct error *error)
{
	struct cases selected = {0};
	if (!reloading_is_due(&watch->reloading))
		return renew_servers(watch, error);
	if (!reloading_run(&watch->reloading, &selected, error))
		return false;
	roster_replace(&watch->roster, &selected);
	cases_release(&selected);
	return renew_servers(watch, error) && (watch->reloading.patch || check_environment(watch, error));
}

static bool trim_metrics(struct bench_case *bench_case, void *context, struct error *error)
{
	const struct watch *watch = context;
	bench_case->measured.present &= watch->project->selection.metrics;
	return true;
}

static bool is_overtaken(struct watch *watch)
{
	if (!watch->events.has_news || uv_hrtime() < watch->next_save_check ||
		!counter_may_stop(&watch->servers.counter))
		return false;
	watch->events.has_news = false;
	watch->next_save_check = loop_deadline_in(SAVE_CHECK_SECONDS);
	watch->is_overtaken = inputs_see_save(&watch->inputs, true);
	return watch->is_overtaken;
}

static bool follow_count(const struct counter_progress *progress, void *context, struct error *error)
{
	struct watch *watch = context;
	if (is_overtaken(watch))
		return error_set(error, "A save has overtaken the count.");
	char *status = xformat("Counting %zu / %zu  %s", progress->finished, watch->progress.cases->count,
		progress->running ? progress->running->id : "");
	bool is_shown = progress_show_status(&watch->progress, status, error);
	free(status);
	return is_shown;
}

static bool count(struct watch *watch, struct error *error)
{
	struct cases due = {0};
	roster_take_due(&watch->roster, &due);
	watch->progress.cases = &due;
	watch->next_save_check = loop_deadline_in(SAVE_CHECK_SECONDS);
	events_listen(&watch->events, &watch->inputs);
	bool is_counted = counter_run(
		&watch->servers.counter, &due, &(struct counter_listener){trim_metrics, follow_count, watch}, error);
	watch->progress.cases = NULL;
	cases_release(&due);
	const char *scratch = watch->servers.counter.scratch.common.path;
	if (scratch && !strings_contain(&watch->inputs.ignored, scratch))
		strings_add(&watch->inputs.ignored, scratch);
	/* As in a cold run, the next count finds them empty. */
	scratch_release(&watch->servers.counter.scratch);
	roster_note_results(&watch->roster, &watch->inputs, watch->project->configuration.directory);
	if (!is_counted && !watch->is_overtaken)
		stop_servers(watch);
	return is_counted;
}

static bool judge(struct watch *watch, struct error *error)
{
	struct cases cases = {0};
	for (size_t i = 0; i < watch->roster.count; i++)
		if (!watch->roster.items[i].bench_case->is_judged)
			APPEND(cases, watch->roster.items[i].bench_case);
	bool are_judged = reloading_judge(&watch->reloading, &cases, error);
	cases_release(&cases);
	return are_judged;
}

/* A directory is named only if no file tells more. */
static void name_changes(struct watch *watch)
{
	json_t *names[2] = {json_object(), json_object()};
	for (size_t i = 0; i < watch->recount.changed.count; i++)
		json_object_set_new_nocheck(names[true], watch->recount.changed.items[i], json_true());
	for (size_t i = 0; i < watch->inputs.all.count; i++) {
		const struct input *input = watch->inputs.all.items[i];
		char *real = input->is_changed ? path_resolve(input->path) : NULL;
		if (real)
			json_object_set_new_nocheck(names[input->kind == PROBE_FILE], path_shown(real), json_true());
		free(real);
	}
	json_t *chosen = names[json_object_size(names[true]) > 0];
	strings_release(&watch->recount.changed);
	for (void *at = json_object_iter(chosen); at && watch->has_told; at = json_object_iter_next(chosen, at))
		strings_add(&watch->recount.changed, json_object_iter_key(at));
	strings_sort(&watch->recount.changed);
	json_decref(names[0]);
	json_decref(names[1]);
}

static void note_changes(struct watch *watch)
{
	name_changes(watch);
	roster_note_changes(&watch->roster, false);
	reloading_note_changes(&watch->reloading, &watch->roster);
	if (input_list_has_change(&watch->servers.foundation) || watch->reloading.has_preloaded_code) {
		stop_servers(watch);
		reloading_drop_spare(&watch->reloading);
		watch->reloading.needs_whole = true;
	}
	inputs_begin_round(&watch->inputs);
}

static bool end_round(struct watch *watch)
{
	struct strings restless = {0};
	reloading_note_inputs(&watch->reloading);
	bool is_current = inputs_end_round(&watch->inputs, &restless);
	for (size_t i = 0; i < restless.count; i++)
		strings_take(&watch->recount.notes,
			xformat("%s changes in every count, so only its changes between counts are followed.",
				path_shown(restless.items[i])));
	strings_release(&restless);
	return is_current && !watch->is_overtaken;
}

static void render(const struct watch *watch, struct buffer *out)
{
	if (watch->writes_json) {
		recount_render_json(out, &watch->recount);
		return;
	}
	if (watch->recount.is_first)
		buffer_add(out, "Tally counts the cases again whose files you save. Ctrl-C ends it.\n");
	recount_render(&watch->terminal, out, &watch->recount);
}

static bool tell(struct watch *watch, const char *problem, struct error *error)
{
	struct buffer out = {0};
	struct recount *recount = &watch->recount;
	if (problem)
		recount->problem = xstrdup(problem);
	else
		roster_take_recount(&watch->roster, recount);
	recount->is_first = !watch->has_told;
	recount->seconds = (double)(uv_hrtime() - watch->started_at) / 1e9;
	/* The load of the whole suite after a provisional one seldom has anything to add. */
	if (recount->changed.count || recount->rows.count || recount->removed.count || problem)
		render(watch, &out);
	recount_release(recount);
	watch->has_told = true;
	watch->has_untold = false;
	bool is_erased = progress_erase_status(&watch->progress, error);
	return terminal_write(&watch->terminal, &out, error) && is_erased;
}

static bool explain_growth(struct watch *watch, struct error *error)
{
	struct document document = {0};
	struct buffer out = {0};
	profiler_explain(&watch->servers.profiler, &watch->servers.counter, &document);
	terminal_render(&watch->terminal, &out, &document);
	document_release(&document);
	return terminal_write(&watch->terminal, &out, error);
}

/* What can wait until the numbers are shown. It runs the user's code, which may write, so it is a round of a kind. */
static void do_chores(struct watch *watch, struct error *error)
{
	inputs_begin_round(&watch->inputs);
	events_listen(&watch->events, &watch->inputs);
	reloading_free_retired(&watch->reloading);
	reloading_prepare_spare(&watch->reloading);
	if (!watch->writes_json && !reloading_is_due(&watch->reloading) && !watch->reloading.is_provisional &&
		explain_growth(watch, error))
		profiler_catch_up(&watch->servers.profiler, &watch->servers.counter);
	inputs_end_chores(&watch->inputs);
}

static void tidy(struct watch *watch)
{
	reloading_free_retired(&watch->reloading);
	reloading_keep_inputs(&watch->reloading);
	for (size_t i = 0; i < watch->roster.count; i++)
		input_list_keep(&watch->roster.items[i].inputs);
	warm_servers_tidy(&watch->servers);
	inputs_prune(&watch->inputs);
}

/* At the start, a wrong command line or set-up is nothing that a save could mend. */
static bool is_hopeless(const struct watch *watch)
{
	return !watch->has_told &&
		(watch->reloading.is_misused || (watch->reloading.whole && !watch->servers.counter.php_build));
}

static bool run_round(struct watch *watch, struct error *error)
{
	struct error problem = {0};
	watch->is_overtaken = false;
	watch->has_untold = true;
	watch->started_at = uv_hrtime();
	note_changes(watch);
	bool has_numbers = reload(watch, &problem) && count(watch, &problem) && judge(watch, &problem);
	watch->reloading.needs_whole |= !has_numbers && !watch->is_overtaken;
	if (!has_numbers && is_hopeless(watch))
		error_note(error, "%s", problem.message);
	if (loop_may_go_on(error) && !error->message && end_round(watch) && tell(watch, problem.message, error))
		do_chores(watch, error);
	error_release(&problem);
	if (!error->message)
		tidy(watch);
	return !error->message;
}

static bool await_work(struct watch *watch, struct error *error)
{
	bool has_work = watch->has_untold || watch->reloading.is_provisional;
	return (has_work && !input_list_has_change(&watch->inputs.all)) ||
		events_await_change(&watch->events, &watch->inputs, error);
}

static bool prepare(struct watch *watch, struct error *error)
{
	struct project *project = watch->project;
	watch->writes_json = project->arguments->format && strcmp(project->arguments->format, "json") == 0;
	watch->terminal = terminal_open(stdout);
	watch->progress.terminal = terminal_open(watch->writes_json ? stderr : stdout);
	watch->reloading = (struct reloading){.project = project, .inputs = &watch->inputs};
	watch->servers.profiler =
		(struct profiler){.roster = &watch->roster, .inputs = &watch->inputs, .events = &watch->events};
	watch->servers.counter.notes_footprints = true;
	installation_limit_resources();
	if (!project_read_selection(project, 0, error) ||
		!project_read_jobs(project, &watch->servers.counter.jobs, error) ||
		!installation_read(&project->installation, error) ||
		!workspace_open(&project->workspace, project->installation.cache, error))
		return false;
	strings_add(&watch->inputs.ignored, project->workspace.path);
	warm_servers_open(&watch->servers, project, &watch->inputs);
	return true;
}

enum exit_code command_watch(struct project *project, struct error *error)
{
	struct watch watch = {.project = project};
	bool goes_on = prepare(&watch, error);
	while (goes_on)
		goes_on = run_round(&watch, error) && await_work(&watch, error) &&
			warm_servers_check_program(&watch.servers, error);
	progress_erase_status(&watch.progress, error);
	warm_servers_release(&watch.servers);
	events_release(&watch.events);
	roster_release(&watch.roster);
	reloading_release(&watch.reloading);
	recount_release(&watch.recount);
	inputs_release(&watch.inputs);
	return EXIT_INVALID;
}
