#include <time.h>

#include "base/text.h"
#include "commands/commands.h"
#include "history/pruning.h"
#include "history/record_json.h"
#include "history/run_choice.h"
#include "report/terminal.h"

enum {
	MOST_DIGITS = 6,
	SECONDS_IN_A_DAY = 24 * 60 * 60
};

/* 0 if the text starts with no such number. */
static int64_t read_number(const char *text, const char **rest)
{
	size_t digits = strspn(text, "0123456789");
	*rest = text + digits;
	return digits && digits <= MOST_DIGITS ? strtoll(text, NULL, 10) : 0;
}

static bool read_age(struct pruning *pruning, const char *text, struct error *error)
{
	const char *unit;
	int64_t days = read_number(text, &unit);
	days *= strcmp(unit, "d") == 0 ? 1 : strcmp(unit, "w") == 0 ? 7 : strcmp(unit, "y") == 0 ? 365 : 0;
	int64_t seconds = time(NULL) - days * SECONDS_IN_A_DAY;
	pruning->before = seconds > 0 ? seconds * 1000000 : 1;
	return days ||
		error_set(error, "--older-than takes days, weeks or years, like 90d, 12w or 1y, and not \"%s\".", text);
}

static bool read_newest_kept(struct pruning *pruning, const char *text, struct error *error)
{
	const char *rest;
	pruning->newest_kept = (size_t)read_number(text, &rest);
	return (pruning->newest_kept && !*rest) ||
		error_set(error, "--keep-last takes a number of runs from 1 to 999999, and not \"%s\".", text);
}

static bool read_options(struct pruning *pruning, const struct arguments *arguments, struct error *error)
{
	*pruning = (struct pruning){.takes_superseded = arguments->superseded,
		.takes_gone_branches = arguments->gone_branches,
		.takes_tagged = arguments->include_tagged || arguments->tags.count,
		.takes_releases = arguments->include_tagged};
	if (arguments->operands.count)
		return error_set(error, "\"tally history prune\" takes no arguments. It removes whole runs.");
	if (!arguments->older_than && !arguments->keep_last && !arguments->superseded && !arguments->gone_branches)
		return error_set(error,
			"Nothing was removed. Choose the runs with --older-than=90d, --keep-last=100, --superseded or "
			"--gone-branches. --dry-run shows what would go.");
	return (!arguments->older_than || read_age(pruning, arguments->older_than, error)) &&
		(!arguments->keep_last || read_newest_kept(pruning, arguments->keep_last, error));
}

static void add_run(struct buffer *out, const struct run_facts *run, const char *reason)
{
	buffer_add(out, "  ");
	start_add_text(out, run->started_at);
	buffer_printf(out, "  %-5s", instrument_key(run->instrument));
	if (run->commit)
		buffer_printf(out, "  %.7s%s", run->commit, run->changes ? "+" : "");
	if (run->branch) {
		buffer_add(out, "  ");
		text_escape(out, run->branch, strlen(run->branch), TEXT_LINE);
	}
	buffer_printf(out, "  (%s)\n", reason);
}

static bool remove_chosen(
	struct store *store, const struct runs *runs, const struct fate *fates, bool is_dry, struct error *error)
{
	int64_t *ids = xcalloc(runs->count + 1, sizeof *ids);
	size_t count = 0, spared = 0;
	struct buffer out = {0};
	for (size_t i = 0; i < runs->count; i++) {
		spared += fates[i].reason && fates[i].is_spared;
		if (!fates[i].reason || fates[i].is_spared)
			continue;
		ids[count++] = runs->items[i].id;
		add_run(&out, &runs->items[i], fates[i].reason);
	}
	buffer_printf(&out, "%s %zu of %zu run%s.\n", is_dry ? "Would remove" : "Removed", count, runs->count,
		text_plural(runs->count));
	if (spared)
		buffer_printf(&out, "Kept %zu that %s tagged or of a release. --include-tagged removes those too.\n",
			spared, spared == 1 ? "is" : "are");
	struct terminal terminal = terminal_open(stdout);
	bool removed = (is_dry || !count || store_remove_runs(store, ids, count, error)) &&
		terminal_write(&terminal, &out, error);
	buffer_release(&out);
	free(ids);
	return removed;
}

static bool prune(
	const struct pruning *pruning, const struct arguments *arguments, const char *directory, struct error *error)
{
	struct store store = {0};
	struct runs all = {0};
	bool listed = store_open(&store, arguments->history, directory, STORE_READ, error) &&
		store_list_runs(&store, &all, error);
	/* Only now, so that a mistyped name makes no new store. */
	if (listed && all.count && !arguments->dry_run) {
		store_close(&store);
		listed = store_open(&store, arguments->history, directory, STORE_WRITE, error);
	}
	struct runs runs = runs_choose(&all, arguments);
	struct fate *fates = xcalloc(runs.count + 1, sizeof *fates);
	bool pruned = listed && pruning_choose(pruning, &store, &runs, directory, fates, error) &&
		remove_chosen(&store, &runs, fates, arguments->dry_run, error);
	free(fates);
	free(runs.items);
	runs_release(&all);
	store_close(&store);
	return pruned;
}

enum exit_code command_history_prune(struct project *project, struct error *error)
{
	struct pruning pruning;
	char *directory =
		read_options(&pruning, project->arguments, error) ? project_find_directory(project, error) : NULL;
	bool pruned = directory && prune(&pruning, project->arguments, directory, error);
	free(directory);
	return pruned ? EXIT_PASSED : EXIT_INVALID;
}
