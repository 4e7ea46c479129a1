#include <math.h>
#include <unistd.h>

#include "base/text.h"
#include "cli/parse.h"
#include "commands/commands.h"
#include "commands/replay/replayer.h"
#include "discover/filter.h"
#include "history/holdings.h"
#include "revision/repository.h"

enum {
	LONGEST_STRIDE = 1000000
};

struct replay {
	struct replayer replayer;
	struct itinerary itinerary;
	struct holdings holdings;
	struct store store;
	enum instrument instrument;
};

static bool check_instrument(const struct arguments *arguments, struct error *error)
{
	bool has_pace = arguments->is_quick || arguments->is_long || arguments->min_samples || arguments->max_time ||
		arguments->warmup || arguments->calls || arguments->samples || arguments->pause;
	if (has_pace && !arguments->replays_times)
		return error_set(
			error, "The options for the pace of timing go with --time. Without it, a replay counts.");
	if (arguments->replays_times && (arguments->metrics.count || arguments->jobs))
		return error_set(error, "%s is for counts, and does not go with --time.",
			arguments->jobs ? "--jobs" : "--metrics");
	return true;
}

/* With --tags the range may be left out, and the first operand is then a path. */
static bool read_options(struct itinerary *itinerary, struct project *project, struct error *error)
{
	const struct arguments *arguments = project->arguments;
	const char *first = arguments->operands.count ? arguments->operands.items[0] : NULL;
	*itinerary = (struct itinerary){first, arguments->only_tags || arguments->match, arguments->match, .every = 1};
	if (first && itinerary->only_tags && access(first, F_OK) == 0)
		itinerary->range = NULL;
	if (!itinerary->only_tags && (!first || !*first))
		return error_set(
			error, "\"tally replay\" needs commits: a range like v1.2.0..HEAD, one commit, or --tags.");
	return (!arguments->every ||
		       arguments_read_count("--every", arguments->every, LONGEST_STRIDE, &itinerary->every, error)) &&
		check_instrument(arguments, error) && recording_check_options(arguments, NULL, error) &&
		project_read_selection(project, itinerary->range != NULL, error);
}

static bool read_holdings(struct replay *replay, struct error *error)
{
	const struct replayer *replayer = &replay->replayer;
	const struct project *project = replayer->revisions.project;
	struct record like = recording_new(&replayer->recording, replay->instrument, replayer->environment);
	replay->holdings = (struct holdings){&like.facts, &project->selected,
		.needed_values =
			replay->instrument == INSTRUMENT_TIME ? 1U << VALUE_MEDIAN : project->selection.metrics};
	bool read = project->arguments->redo || holdings_read(&replay->holdings, &replay->store, error);
	replay->holdings.like = NULL;
	record_release(&like);
	return read;
}

/* Recording is all that a replay is for, so a store that cannot be written ends it. */
static bool prepare(struct replay *replay, struct error *error)
{
	struct replayer *replayer = &replay->replayer;
	struct project *project = replayer->revisions.project;
	struct stage *stage = &replayer->revisions.stage;
	if (!read_options(&replay->itinerary, project, error) ||
		!(replay->instrument == INSTRUMENT_TIME ? replayer_open_for_times : replayer_open_for_counts)(
			replayer, error))
		return false;
	stage->dependencies.expects_many_commits = true;
	return itinerary_plan(&replay->itinerary, stage->places.root, error) &&
		cases_drop_skipped(&project->selected, error) &&
		store_open(&replay->store, project->arguments->history, project->configuration.directory, STORE_WRITE,
			error) &&
		recording_begin(&replayer->recording, project, error) && read_holdings(replay, error);
}

/* Returns whether any case is left to do. */
static bool recall(const struct replay *replay, const char *commit, struct replayed *results)
{
	bool is_laborious = false;
	for (size_t i = 0; i < replay->holdings.cases->count; i++) {
		const struct holding *holding = holdings_find(&replay->holdings, commit, i);
		results[i] = (struct replayed){holding ? FATE_KNOWN : FATE_FAILED, .values = {NAN, NAN, NAN}};
		if (holding)
			memcpy(results[i].values, holding->values, sizeof holding->values);
		is_laborious |= !holding;
	}
	return is_laborious;
}

static void mark_too_old(struct replayed *results, size_t count)
{
	for (struct replayed *result = results; result < results + count; result++)
		if (result->fate == FATE_KNOWN && !values_present(result->values))
			result->fate = FATE_TOO_OLD;
}

static bool visit_commit(struct replay *replay, const char *commit, struct replayed *results, struct error *error)
{
	struct replayer *replayer = &replay->replayer;
	struct visit visit = {commit, results,
		.record = recording_new(&replayer->recording, replay->instrument, replayer->environment)};
	size_t added;
	record_move_to_commit(&visit.record, commit);
	json_object_set_new(visit.record.facts.settings, SETTING_OF_REPLAY, json_true());
	bool is_laborious = recall(replay, commit, results);
	bool goes_on = (!is_laborious ||
			       (replay->instrument == INSTRUMENT_TIME ? replayer_time : replayer_count)(
				       replayer, &visit, error)) &&
		(!visit.record.results.count || store_add(&replay->store, &visit.record, &added, error));
	mark_too_old(results, replay->holdings.cases->count);
	goes_on = goes_on && replay_log_commit(&replayer->log, results, is_laborious, visit.obstacle.message, error);
	record_release(&visit.record);
	error_release(&visit.obstacle);
	return goes_on;
}

static void add_option(struct buffer *out, const char *name, const char *value)
{
	if (!value)
		return;
	char *escaped = text_escaped(value, TEXT_LINE);
	buffer_printf(out, " --%s=", name);
	text_quote_for_shell(out, escaped);
	free(escaped);
}

static bool finish(struct replay *replay, struct error *error)
{
	struct replayer *replayer = &replay->replayer;
	const struct arguments *arguments = replayer->revisions.project->arguments;
	const char *last = replay->itinerary.items[replay->itinerary.count - 1].commit;
	struct buffer options = {0};
	add_option(&options, "config", arguments->config);
	add_option(&options, "history", arguments->history);
	add_option(&options, "on", arguments->on);
	add_option(&options, "branch",
		repository_descends_from(replayer->revisions.stage.places.root, last) ? NULL : last);
	bool finished = replay_log_finish(&replayer->log, replayer->environment, buffer_text(&options), error);
	buffer_release(&options);
	return finished;
}

static bool visit_all(struct replay *replay, struct error *error)
{
	const struct project *project = replay->replayer.revisions.project;
	const struct itinerary *itinerary = &replay->itinerary;
	const char *format = project->arguments->format;
	struct replay_log *log = &replay->replayer.log;
	struct replayed *results = xcalloc(project->selected.count, sizeof *results);
	*log = (struct replay_log){itinerary, &project->selected, replay->instrument,
		.writes_json = format && strcmp(format, "json") == 0};
	for (size_t i = 0; i < itinerary->count; i++)
		log->laborious_stops += recall(replay, itinerary->items[i].commit, results);
	bool goes_on = replay_log_begin(log, error);
	for (size_t i = 0; goes_on && i < itinerary->count; i++)
		goes_on = visit_commit(replay, itinerary->items[i].commit, results, error);
	free(results);
	return goes_on;
}

static void release(struct replay *replay)
{
	struct replayer *replayer = &replay->replayer;
	for (size_t i = 0; replayer->last_runs && i < replayer->revisions.project->selected.count; i++)
		reach_release(&replayer->last_runs[i].reach);
	free(replayer->last_runs);
	json_decref(replayer->written);
	replay_log_release(&replayer->log);
	recording_release(&replayer->recording);
	json_decref(replayer->environment);
	revisions_release(&replayer->revisions);
	store_close(&replay->store);
	holdings_release(&replay->holdings);
	itinerary_release(&replay->itinerary);
}

enum exit_code command_replay(struct project *project, struct error *error)
{
	struct replay replay = {.replayer.revisions.project = project,
		.instrument = project->arguments->replays_times ? INSTRUMENT_TIME : INSTRUMENT_COUNT};
	enum exit_code code = EXIT_INVALID;
	if (prepare(&replay, error) && visit_all(&replay, error) && finish(&replay, error))
		code = replay_log_is_whole(&replay.replayer.log) ? EXIT_PASSED : EXIT_FAILED;
	release(&replay);
	return code;
}
