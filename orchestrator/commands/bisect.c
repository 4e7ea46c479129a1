#include "base/text.h"
#include "commands/bisect_counts.h"
#include "commands/commands.h"
#include "commands/explain.h"
#include "compare/culprits.h"
#include "process/git_command.h"
#include "discover/filter.h"
#include "report/sections.h"
#include "revision/repository.h"

static void follow_slower_cases(struct bisect *bisect)
{
	size_t kept = 0;
	for (size_t i = 0; i < bisect->followed.count; i++)
		if (bisect->followed.items[i]->status == STATUS_SLOWER)
			bisect->followed.items[kept++] = bisect->followed.items[i];
	bisect->followed.count = kept;
}

static bool narrow_down(struct bisect *bisect, const struct count *base, const char *bad, struct error *error)
{
	search_release(&bisect->search);
	search_begin(&bisect->search, bisect->root, base->commit, bad);
	bisect->base = base;
	follow_slower_cases(bisect);
	enum commit_state state;
	for (const char *commit; search_next(&bisect->search, &commit, error) && commit &&
		bisect_try(bisect, base, commit, &state, error);)
		search_mark(&bisect->search, commit, state);
	return !error->message;
}

static void list_parents(const struct bisect *bisect, struct strings *parents)
{
	struct buffer answer = {0};
	char *all = xformat("%s^@", bisect->search.bad);
	git_answers(bisect->root, WORDS("rev-parse", all), &answer);
	strings_split(parents, buffer_text(&answer), '\n');
	free(all);
	buffer_release(&answer);
}

/* A branch that left before the good commit is judged against the commit that it left from. Returns whether it is
 * slower. */
static bool search_branch(struct bisect *bisect, const char *tip, struct error *error)
{
	struct buffer fork = {0};
	enum commit_state state = COMMIT_SKIPPED;
	bool is_slower = git_answers(bisect->root, WORDS("merge-base", bisect->base->commit, tip), &fork) &&
		strcmp(fork.bytes, bisect->base->commit) != 0 && strcmp(fork.bytes, tip) != 0 &&
		bisect_try(bisect, NULL, fork.bytes, &state, error) && state == COMMIT_GOOD &&
		bisect_try(bisect, bisect_find_count(bisect, fork.bytes), tip, &state, error) && state == COMMIT_BAD &&
		narrow_down(bisect, bisect_find_count(bisect, fork.bytes), tip, error);
	buffer_release(&fork);
	return is_slower;
}

static bool search_merged_branches(struct bisect *bisect, struct error *error)
{
	for (bool has_moved = true; has_moved && !bisect->search.suspects.count;) {
		struct strings parents = {0};
		list_parents(bisect, &parents);
		has_moved = false;
		for (size_t i = 0; !has_moved && !error->message && i < parents.count; i++)
			has_moved = search_branch(bisect, parents.items[i], error);
		strings_release(&parents);
	}
	return !error->message;
}

/* A parent shows what the commit itself did. Past commits that do not run, the last good one has to do. */
static const struct count *find_predecessor(struct bisect *bisect, struct error *error)
{
	const struct search *search = &bisect->search;
	const struct count *found = NULL;
	struct strings parents = {0};
	list_parents(bisect, &parents);
	for (size_t i = 0; !found && i < parents.count; i++)
		if (strings_contain(&search->good, parents.items[i]))
			found = bisect_find_count(bisect, parents.items[i]);
	enum commit_state state;
	if (!found && !search->suspects.count && parents.count &&
		bisect_try(bisect, bisect->base, parents.items[0], &state, error) && state != COMMIT_SKIPPED)
		found = bisect_find_count(bisect, parents.items[0]);
	strings_release(&parents);
	return found ? found : bisect_find_count(bisect, search->good.items[search->good.count - 1]);
}

static struct call_profile *take_profile(struct bench_case *result)
{
	struct call_profile *profile = result ? result->profile : NULL;
	if (result)
		result->profile = NULL;
	return profile;
}

static void explain(const struct bisect *bisect, const struct count *before, const struct count *culprit)
{
	struct cases slower = explain_choose(&bisect->followed);
	for (size_t i = 0; i < slower.count; i++) {
		slower.items[i]->earlier_profile = take_profile(count_result(before, slower.items[i]));
		slower.items[i]->profile = take_profile(count_result(culprit, slower.items[i]));
		culprits_find(slower.items[i]);
	}
	cases_release(&slower);
}

static void add_commit(struct document *document, const struct bisect *bisect, size_t slower_later)
{
	const struct search *search = &bisect->search;
	char *title = repository_title(bisect->root, search->bad);
	document_add(document, BLOCK_HEADING, TONE_BAD, "The first slower commit%s is %s",
		search->suspects.count ? " that runs" : "", title);
	document_add(document, BLOCK_TEXT, TONE_PLAIN, "Found in %zu counts. To see it: git show %s",
		bisect->counts.count, search->bad);
	free(title);
	if (slower_later)
		document_add(document, BLOCK_TEXT, TONE_PLAIN,
			"%zu more case%s got slower after it. Bisect from this commit on to find where.", slower_later,
			text_plural(slower_later));
	if (!search->suspects.count)
		return;
	struct buffer titles = {0};
	for (size_t i = 0; i < search->suspects.count; i++) {
		title = repository_title(bisect->root, search->suspects.items[i]);
		buffer_printf(&titles, "%s\n", title);
		free(title);
	}
	document_add(document, BLOCK_TEXT, TONE_PLAIN,
		"These come just before it and do not run, so one of them may be the cause:");
	document_add(document, BLOCK_LIST, TONE_PLAIN, "%s", titles.bytes);
	buffer_release(&titles);
}

static bool conclude(struct bisect *bisect, size_t slower_at_end, struct error *error)
{
	const struct count *before = find_predecessor(bisect, error);
	const struct count *culprit = bisect_find_count(bisect, bisect->search.bad);
	if (error->message || !bisect_judge(bisect, bisect->base, culprit, error))
		return false;
	follow_slower_cases(bisect);
	explain(bisect, before, culprit);
	struct document document = {0};
	struct buffer out = {0};
	char *base = repository_title(bisect->root, bisect->base->commit);
	add_commit(&document, bisect, slower_at_end - bisect->followed.count);
	sections_add(&document, &(struct report){&bisect->revisions.project->suite, &bisect->followed, .against = base},
		SIZE_MAX);
	buffer_add(&out, "\n");
	terminal_render(&bisect->terminal, &out, &document);
	document_release(&document);
	free(base);
	return terminal_write(&bisect->terminal, &out, error);
}

static enum exit_code explain_ends(
	const struct bisect *bisect, const struct count *good, const struct count *bad, struct error *error)
{
	const char *failure =
		bisect_failure_in(bisect, good) ? bisect_failure_in(bisect, good) : bisect_failure_in(bisect, bad);
	if (!failure) {
		error_note(error,
			"No case is slower at the bad commit than its tolerance allows, so there is nothing to search for.");
		return EXIT_FAILED;
	}
	error_note(error,
		"A case does not run at the %s commit, and no other is slower. Choose a commit at which it runs.",
		bisect_failure_in(bisect, good) ? "good" : "bad");
	return EXIT_INVALID;
}

static enum exit_code search_between(struct bisect *bisect, const char *good, const char *bad, struct error *error)
{
	const struct cases *selected = &bisect->revisions.project->selected;
	for (size_t i = 0; i < selected->count; i++)
		APPEND(bisect->followed, selected->items[i]);
	enum commit_state state;
	if (!cases_drop_skipped(&bisect->followed, error) || !bisect_try(bisect, NULL, good, &state, error))
		return EXIT_INVALID;
	const struct count *base = bisect_find_count(bisect, good);
	if (state != COMMIT_GOOD)
		return explain_ends(bisect, base, base, error);
	if (!bisect_try(bisect, base, bad, &state, error))
		return EXIT_INVALID;
	if (state != COMMIT_BAD)
		return explain_ends(bisect, base, bisect_find_count(bisect, bad), error);
	size_t slower = cases_count_status(&bisect->followed, STATUS_SLOWER);
	if (!narrow_down(bisect, base, bad, error) || !search_merged_branches(bisect, error) ||
		!conclude(bisect, slower, error))
		return EXIT_INVALID;
	return bisect->search.suspects.count ? EXIT_FAILED : EXIT_PASSED;
}

static bool check_order(const char *root, const char *good, const char *bad, struct error *error)
{
	struct buffer fork = {0};
	bool has_fork = git_answers(root, WORDS("merge-base", good, bad), &fork);
	if (strcmp(good, bad) == 0)
		error_note(error, "The good and the bad commit are the same.");
	else if (!has_fork && repository_is_shallow(root))
		error_note(error, "Git knows no way from the good commit to the bad one. %s",
			repository_unshallow_advice());
	else if (!has_fork)
		error_note(error, "The good and the bad commit have no history in common.");
	else if (strcmp(fork.bytes, bad) == 0)
		error_note(error, "The good commit comes after the bad one. Name the older one first.");
	else if (strcmp(fork.bytes, good) != 0)
		error_note(error,
			"The good commit is not in the history of the bad one. They part at %s, so start there.",
			fork.bytes);
	buffer_release(&fork);
	return !error->message;
}

static enum exit_code search_range(struct bisect *bisect, const char *range, struct error *error)
{
	const char *dots = strstr(range, "..");
	char *name = xformat("%.*s", (int)(dots - range), range);
	char *good = repository_resolve(bisect->root, name, error);
	char *bad = good ? repository_resolve(bisect->root, dots[2] ? dots + 2 : "HEAD", error) : NULL;
	bisect->revisions.stage.dependencies.expects_many_commits = true;
	enum exit_code code =
		bad && check_order(bisect->root, good, bad, error) && revisions_discover(&bisect->revisions, error)
		? search_between(bisect, good, bad, error)
		: EXIT_INVALID;
	free(bad);
	free(good);
	free(name);
	return code;
}

enum exit_code command_bisect(struct project *project, struct error *error)
{
	const struct strings *operands = &project->arguments->operands;
	const char *range = operands->count ? operands->items[0] : "";
	const char *dots = strstr(range, "..");
	if (!dots || dots == range || strstr(dots + 1, "..")) {
		error_note(error,
			"\"tally bisect\" needs a good and a bad commit with two dots between them, like v1.2.0..HEAD.");
		return EXIT_INVALID;
	}
	struct bisect bisect = {
		.revisions = {project, .engine.attribution = ATTRIBUTE_TO_PHP}, .terminal = terminal_open(stdout)};
	bool opened = project_read_selection(project, 1, error) && revisions_open(&bisect.revisions, error);
	bisect.root = bisect.revisions.stage.places.root;
	enum exit_code code = opened ? search_range(&bisect, range, error) : EXIT_INVALID;
	bisect_release(&bisect);
	return code;
}
