#include "history/pruning.h"

#include <math.h>

#include "base/path.h"
#include "base/text.h"
#include "load/route_name.h"
#include "process/git_command.h"

static void choose_old(const struct pruning *pruning, const struct runs *runs, struct fate *fates)
{
	size_t newer[INSTRUMENT_END] = {0};
	for (size_t i = runs->count; (pruning->before || pruning->newest_kept) && i--;) {
		const struct run_facts *run = &runs->items[i];
		if (newer[run->instrument]++ >= pruning->newest_kept &&
			(!pruning->before || run->started_at < pruning->before))
			fates[i].reason = "old";
	}
}

/* Equal for dirty runs that may stand for each other. The caller frees it. */
static char *describe_place(const struct run_facts *run)
{
	json_t *place = json_pack("[i s? b O? O? O?]", (int)run->instrument, run->commit, run->is_replayed,
		json_object_get(run->settings, "on"), run->environment,
		run->instrument == INSTRUMENT_COUNT ? NULL : run->machine);
	char *text = json_dumps(place, JSON_COMPACT | JSON_SORT_KEYS);
	char *branch = text_escaped(run->branch ? run->branch : "", TEXT_NAME);
	char *described = xformat("%s %s", text, branch);
	free(branch);
	free(text);
	json_decref(place);
	return described;
}

/* `newer` has a bit for each value of each case that a newer run measured, and gets those of this one. */
static bool adds_numbers(json_t *newer, const struct record *record)
{
	bool adds = false;
	for (size_t i = 0; i < record->results.count; i++) {
		const struct result *result = &record->results.items[i];
		/* A route of that name is another measurement on another server, and may be behind a mask. */
		bool is_route = record->facts.instrument == INSTRUMENT_LOAD;
		adds |= is_route && route_name_is_masked(result->id);
		char *key = xformat("%s\n%s", result->id, is_route ? result->checksum : "");
		json_int_t known = json_integer_value(json_object_get(newer, key));
		json_int_t measured = 0;
		for (size_t value = 0; value < VALUE_COUNT; value++)
			measured |= !isnan(result->values[value]) << value;
		adds |= (measured & ~known) != 0;
		json_object_set_new(newer, key, json_integer(known | measured));
		free(key);
	}
	return adds;
}

/* A newer run of some cases, or one that failed, leaves the older one with numbers that are still the latest. */
static bool choose_superseded(
	const struct store *store, const struct runs *runs, struct fate *fates, struct error *error)
{
	json_t *places = json_object();
	bool read = true;
	for (size_t i = runs->count; read && i--;) {
		if (!runs->items[i].changes)
			continue;
		char *place = describe_place(&runs->items[i]);
		bool is_newest = !json_object_get(places, place);
		if (is_newest)
			json_object_set_new(places, place, json_object());
		struct record record = {0};
		read = store_read_run(store, runs->items[i].id, &record, error);
		if (read && !adds_numbers(json_object_get(places, place), &record) && !is_newest)
			fates[i].reason = "superseded";
		record_release(&record);
		free(place);
	}
	json_decref(places);
	return read;
}

/* Adds each line of git's answer as a key. */
static bool ask_git(json_t *set, const char *directory, const char *const *words, struct error *error)
{
	struct buffer answer = {0};
	struct strings lines = {0};
	bool answered = git_run(directory, words, &answer, error);
	strings_split(&lines, buffer_text(&answer), '\n');
	for (size_t i = 0; i < lines.count; i++)
		json_object_set_new_nocheck(set, lines.items[i], json_true());
	strings_release(&lines);
	buffer_release(&answer);
	return answered;
}

/* A branch that was merged is gone too, but its commits are now those of another. */
static bool choose_gone(const struct runs *runs, const char *directory, struct fate *fates, struct error *error)
{
	json_t *branches = json_object(), *commits = json_object();
	bool asked = ask_git(branches, directory, WORDS("for-each-ref", "--format=%(refname:lstrip=2)", "refs/heads"),
			     error) &&
		ask_git(branches, directory, WORDS("for-each-ref", "--format=%(refname:lstrip=3)", "refs/remotes"),
			error) &&
		ask_git(commits, directory, WORDS("rev-list", "--all"), error);
	for (size_t i = 0; asked && i < runs->count; i++) {
		const struct run_facts *run = &runs->items[i];
		if (run->branch && run->commit && !json_object_get(branches, run->branch) &&
			!json_object_get(commits, run->commit))
			fates[i].reason = "branch is gone";
	}
	json_decref(commits);
	json_decref(branches);
	return asked;
}

static bool spare_tagged(const struct pruning *pruning, const struct runs *runs, const char *repository,
	struct fate *fates, struct error *error)
{
	json_t *releases = json_object();
	bool asked = !repository || pruning->takes_releases ||
		ask_git(releases, repository, WORDS("rev-list", "--no-walk", "--tags"), error);
	for (size_t i = 0; i < runs->count; i++) {
		const struct run_facts *run = &runs->items[i];
		fates[i].is_spared = (run->tags.count && !pruning->takes_tagged) ||
			(run->commit && !run->changes && json_object_get(releases, run->commit));
	}
	json_decref(releases);
	return asked;
}

/* What a shallow clone does not know would pass for gone, or for no release. */
static bool check_repository(const struct pruning *pruning, const char *repository, struct error *error)
{
	if (!repository)
		return !pruning->takes_gone_branches || error_set(error, "--gone-branches needs a git repository.");
	bool needs_releases = !pruning->takes_releases && (pruning->before || pruning->newest_kept);
	if (!pruning->takes_gone_branches && !needs_releases)
		return true;
	struct buffer answer = {0};
	bool is_whole = git_run(repository, WORDS("rev-parse", "--is-shallow-repository"), &answer, error) &&
		(strcmp(buffer_text(&answer), "true") != 0 ||
			error_set(error,
				"This clone is shallow, so it does not tell which branches and releases there are. "
				"Run \"git fetch --unshallow --tags\" first."));
	buffer_release(&answer);
	return is_whole;
}

bool pruning_choose(const struct pruning *pruning, const struct store *store, const struct runs *runs,
	const char *directory, struct fate *fates, struct error *error)
{
	char *repository = path_repository(directory);
	choose_old(pruning, runs, fates);
	bool chosen = check_repository(pruning, repository, error) &&
		(!pruning->takes_superseded || choose_superseded(store, runs, fates, error)) &&
		(!pruning->takes_gone_branches || choose_gone(runs, repository, fates, error)) &&
		spare_tagged(pruning, runs, repository, fates, error);
	free(repository);
	return chosen;
}
