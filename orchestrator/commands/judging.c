#include "commands/judging.h"

#include "base/text.h"
#include "compare/verdict.h"

bool judging_owns_stdout(const struct project *project)
{
	const char *format = project->arguments->format;
	return !format || strcmp(format, "text") == 0;
}

bool judging_begin(struct judging *judging, struct project *project, const struct counter *counter, const char *where,
	struct error *error)
{
	const struct cases *cases = &project->selected;
	bool owns_stdout = judging_owns_stdout(project);
	*judging = (struct judging){
		project, {.terminal = terminal_open(owns_stdout ? stdout : stderr), .cases = cases}, owns_stdout};
	judging->shows_progress |= judging->progress.terminal.is_live;
	struct buffer header = {0};
	if (judging->shows_progress)
		buffer_printf(&header, "Tally counts %zu case%s%s under %s CPU simulation, %u at once.\n\n",
			cases->count, text_plural(cases->count), where,
			counter->engine->is_callgrind ? "Callgrind's" : "its", counter->jobs);
	return terminal_write(&judging->progress.terminal, &header, error);
}

bool judging_take_case(struct bench_case *bench_case, void *context, struct error *error)
{
	struct judging *judging = context;
	bench_case->measured.present &= judging->project->selection.metrics;
	return verdict_judge(&(struct cases){&bench_case, 1}, &judging->project->process, error) &&
		(!judging->shows_progress || progress_mark(&judging->progress, error));
}

bool judging_show_status(const struct counter_progress *progress, void *context, struct error *error)
{
	struct judging *judging = context;
	if (!judging->progress.terminal.is_live)
		return true;
	size_t total = judging->project->selected.count;
	bool checking = progress->checked < total;
	char *status = xformat("%s %zu / %zu  %s", checking ? "Checked" : "Counted",
		checking ? progress->checked : progress->finished, total,
		progress->running ? progress->running->id : "");
	bool shown = progress_show_status(&judging->progress, status, error);
	free(status);
	return shown;
}

void judging_end(struct judging *judging)
{
	if (judging->shows_progress)
		progress_end(&judging->progress);
}
