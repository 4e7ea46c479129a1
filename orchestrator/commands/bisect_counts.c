#include "commands/bisect_counts.h"

#include "base/text.h"
#include "compare/verdict.h"
#include "process/loop.h"
#include "revision/repository.h"

struct count *bisect_find_count(const struct bisect *bisect, const char *commit)
{
	for (size_t i = 0; i < bisect->counts.count; i++)
		if (strcmp(bisect->counts.items[i]->commit, commit) == 0)
			return bisect->counts.items[i];
	return NULL;
}

/* NULL only if the command cannot go on. */
static struct count *count_commit(struct bisect *bisect, const char *commit, struct error *error)
{
	struct count *count = bisect_find_count(bisect, commit);
	if (count)
		return count;
	count = xcalloc(1, sizeof *count);
	count->commit = xstrdup(commit);
	APPEND(bisect->counts, count);
	struct error obstacle = {0};
	if (stage_show(&bisect->revisions.stage, commit, &obstacle))
		revisions_count(&bisect->revisions, &bisect->followed, NULL, &count->side, &obstacle);
	count->obstacle = obstacle.message;
	return loop_may_go_on(error) ? count : NULL;
}

struct bench_case *count_result(const struct count *count, const struct bench_case *bench_case)
{
	for (size_t i = 0; !count->obstacle && i < count->side.count; i++)
		if (count->side.items[i].original == bench_case && !count->side.items[i].result.failure)
			return &count->side.items[i].result;
	return NULL;
}

/* The first of the cases that are followed, or NULL. */
static const struct bench_case *failed_case_in(const struct bisect *bisect, const struct count *count)
{
	for (size_t i = 0, next = 0; !count->obstacle && i < count->side.count && next < bisect->followed.count; i++) {
		if (count->side.items[i].original != bisect->followed.items[next])
			continue;
		next++;
		if (count->side.items[i].result.failure)
			return &count->side.items[i].result;
	}
	return NULL;
}

const char *bisect_failure_in(const struct bisect *bisect, const struct count *count)
{
	const struct bench_case *failed = failed_case_in(bisect, count);
	return failed ? failed->failure : count->obstacle;
}

bool bisect_judge(struct bisect *bisect, const struct count *base, const struct count *count, struct error *error)
{
	struct project *project = bisect->revisions.project;
	for (size_t i = 0; i < bisect->followed.count; i++) {
		struct bench_case *bench_case = bisect->followed.items[i];
		const struct bench_case *older = count_result(base, bench_case),
					*newer = count_result(count, bench_case);
		bench_case->expected = older ? older->measured : (struct metrics){0};
		bench_case->measured = newer ? newer->measured : (struct metrics){0};
		bench_case->measured.present &= project->selection.metrics;
	}
	return verdict_judge(&bisect->followed, &project->process, error);
}

static enum commit_state state_of(const struct bisect *bisect, const struct count *count)
{
	if (cases_count_status(&bisect->followed, STATUS_SLOWER))
		return COMMIT_BAD;
	return bisect_failure_in(bisect, count) ? COMMIT_SKIPPED : COMMIT_GOOD;
}

static bool show_step(
	const struct bisect *bisect, const struct count *count, enum commit_state state, struct error *error)
{
	static const char *const words[] = {"good   ", "slower ", "skipped"};
	static const enum tone tones[] = {TONE_GOOD, TONE_BAD, TONE_NOTICE};
	struct buffer out = {0};
	char *title = repository_title(bisect->root, count->commit);
	terminal_paint(&bisect->terminal, &out, tones[state], words[state]);
	buffer_printf(&out, "  %s\n", title);
	const struct bench_case *failed = failed_case_in(bisect, count);
	char *id = failed && bisect->followed.count > 1 ? text_escaped(failed->id, TEXT_LINE) : NULL;
	if (id)
		buffer_printf(&out, "         %s does not run:\n", id);
	free(id);
	if (bisect_failure_in(bisect, count))
		text_indent(&out, "           ", bisect_failure_in(bisect, count));
	free(title);
	return terminal_write(&bisect->terminal, &out, error);
}

bool bisect_try(struct bisect *bisect, const struct count *base, const char *commit, enum commit_state *state,
	struct error *error)
{
	const struct count *count = count_commit(bisect, commit, error);
	if (!count || !bisect_judge(bisect, base ? base : count, count, error))
		return false;
	/* A base serves those cases that run in it. */
	bool is_base = !base && cases_count_status(&bisect->followed, STATUS_UNCHANGED);
	*state = is_base ? COMMIT_GOOD : state_of(bisect, count);
	return show_step(bisect, count, *state, error);
}

void bisect_release(struct bisect *bisect)
{
	for (size_t i = 0; i < bisect->counts.count; i++) {
		struct count *count = bisect->counts.items[i];
		free(count->commit);
		free(count->obstacle);
		side_release(&count->side);
		free(count);
	}
	free(bisect->counts.items);
	cases_release(&bisect->followed);
	search_release(&bisect->search);
	revisions_release(&bisect->revisions);
}
