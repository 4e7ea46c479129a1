#include "commands/time/against.h"

#include <sys/param.h>

#include "base/files.h"
#include "base/path.h"
#include "base/text.h"
#include "commands/time/side.h"
#include "revision/repository.h"

/* Beyond this, the quicker side's number of calls would make the slower side's samples too long. */
enum {
	MOST_STRETCH = 10
};

/* Git allows no ref to look like this. */
static bool is_written_as_path(const char *name)
{
	return name[0] == '/' || path_within(name, ".") || path_within(name, "..");
}

static bool names_copy(const char *name, const struct configuration *configuration)
{
	if (is_written_as_path(name) || !directory_exists(name))
		return is_written_as_path(name);
	struct error unknown = {0};
	char *root = repository_find(configuration->directory, &unknown);
	free(root ? repository_resolve(root, name, &unknown) : NULL);
	bool is_unknown = unknown.message;
	error_release(&unknown);
	free(root);
	return is_unknown;
}

static bool open_side(struct timed_side *side, const struct timed_suite *suite, struct error *error)
{
	const struct project *project = suite->project;
	side->timer = (struct timer){&side->stage.configuration, &project->installation, &project->workspace,
		.keeps_output = suite->timer.keeps_output};
	if (!stage_open(&side->stage, &project->configuration, &project->workspace, error) ||
		!stage_survey(&side->stage, &project->configuration, &project->suite, &project->installation, error))
		return false;
	struct cases cases = timings_cases(&suite->run.timings);
	side_begin(&side->cases, &side->stage, &cases);
	cases_release(&cases);
	return true;
}

static bool show_copy(struct time_against *against, const char *name, struct error *error)
{
	char *directory = path_resolve(name);
	against->name = text_escaped(name, TEXT_LINE);
	bool shown = directory_exists(directory)
		? stage_show_copy(&against->older.stage, directory, error)
		: error_set(error, "--against=%s is written as a path, but there is no such directory.", name);
	free(directory);
	return shown;
}

static bool show_commit(struct time_against *against, const char *name, struct error *error)
{
	struct stage *stage = &against->older.stage;
	char *commit = repository_resolve(stage->places.root, name, error);
	if (!commit)
		return false;
	char *title = repository_title(stage->places.root, commit);
	char *shown_name = text_escaped(name, TEXT_LINE);
	against->name = xformat("%s (%s)", shown_name, title);
	bool shown = stage_show(stage, commit, error);
	free(shown_name);
	free(title);
	free(commit);
	return shown;
}

bool time_against_open(struct time_against *against, struct error *error)
{
	const struct project *project = against->suite->project;
	const char *name = project->arguments->against;
	bool is_copy = names_copy(name, &project->configuration);
	against->is_copy = is_copy;
	against->older.stage = (struct stage){"1", .may_lack_repository = is_copy};
	against->newer.stage = (struct stage){"2", .may_lack_repository = is_copy};
	if (!open_side(&against->older, against->suite, error) ||
		!(is_copy ? show_copy : show_commit)(against, name, error) ||
		!open_side(&against->newer, against->suite, error))
		return false;
	against->newer.stage.dependencies.writes_autoloaders = against->older.stage.dependencies.writes_autoloaders;
	return stage_show(&against->newer.stage, NULL, error) && timer_configure(&against->older.timer, error) &&
		timer_configure(&against->newer.timer, error);
}

/* A call can cost more or less in a longer sample. A batch that was held up gave too few, so the larger number wins. */
static void agree_on_calls(struct timing *before, struct timing *after)
{
	int64_t most = MAX(before->calls, after->calls);
	if (most <= MOST_STRETCH * MIN(before->calls, after->calls))
		before->calls = after->calls = most;
}

static bool enter(
	struct time_against *against, size_t at, struct rounds *rounds, struct examiner *examiner, struct error *error)
{
	struct side_case *older = &against->older.cases.items[at];
	struct timing *after = against->suite->run.timings.items[at];
	struct timing *before = timing_new(&older->result, &after->pace);
	struct heat *heat = rounds_add_heat(rounds);
	APPEND(against->older_timings, before);
	after->bench_case = &against->newer.cases.items[at].result;
	heat_add(heat, &against->newer.timer, after);
	if (after->skip_reason || (rounds->on_pass && !rounds->on_pass(0, after, rounds->context, error)) ||
		!timing_try(&against->newer.timer, after, rounds->passes, error) || after->failure ||
		!examiner_try(examiner, older, before, rounds->passes, error))
		return !error->message;
	if (!before->failure) {
		agree_on_calls(before, after);
		heat_add(heat, &against->older.timer, before);
	}
	return true;
}

bool time_against_enter(struct time_against *against, struct rounds *rounds, struct error *error)
{
	struct examiner examiner;
	examiner_start(&examiner, &against->older.timer, &against->older.stage);
	for (size_t i = 0; i < against->older.cases.count && enter(against, i, rounds, &examiner, error); i++)
		continue;
	examiner_release(&examiner);
	return !error->message;
}

/* A case that cannot be compared is not measured, whichever side is at fault. */
static void pass_on_failure(const struct time_against *against, struct timing *before, struct timing *after)
{
	side_name_users_files(&against->older.stage, &before->failure, true);
	side_name_users_files(&against->newer.stage, &after->failure, true);
	if (!before->failure || after->failure)
		return;
	timing_fail(after, "At %s: %s", against->suite->project->arguments->against, before->failure);
	free(after->output);
	after->output = before->output;
	before->output = NULL;
}

void time_against_judge(struct time_against *against, const struct rounds *rounds, struct timing_judge *judge)
{
	for (size_t i = 0; i < against->older_timings.count; i++) {
		struct timing *before = against->older_timings.items[i], *after = against->suite->run.timings.items[i];
		const struct side_case *older = &against->older.cases.items[i];
		after->bench_case = before->bench_case = older->original;
		if (older->lacks_symbol) {
			side_name_users_files(&against->newer.stage, &after->failure, true);
			timing_judge_add(judge, NULL, after, (struct evidence){0});
			continue;
		}
		pass_on_failure(against, before, after);
		timing_judge_add(judge, before, after, evidence_of_rounds(before, after, &rounds->heats.items[i].ends));
	}
}

static void release_side(struct timed_side *side)
{
	timer_release(&side->timer);
	side_release(&side->cases);
	stage_release(&side->stage);
}

void time_against_release(struct time_against *against)
{
	timings_release(&against->older_timings);
	release_side(&against->older);
	release_side(&against->newer);
	free(against->name);
}
