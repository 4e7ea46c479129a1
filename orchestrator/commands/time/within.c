#include "commands/time/within.h"

#include <sys/param.h>

#include "compare/groups.h"

/* Their processes exist at once. */
enum {
	MOST_IN_HEAT = 200
};

static size_t find_first(size_t *firsts, size_t at)
{
	while (firsts[at] != at)
		at = firsts[at] = firsts[firsts[at]];
	return at;
}

/* Cases that pairs connect share a heat. Returns the heat of each case, for the caller to free. */
static size_t *enter(struct timed_suite *suite, const struct case_pairs *pairs, struct rounds *rounds)
{
	const struct timings *timings = &suite->run.timings;
	size_t *firsts = xcalloc(timings->count, sizeof *firsts), *heats = xcalloc(timings->count, sizeof *heats);
	for (size_t i = 0; i < timings->count; i++)
		firsts[i] = i;
	for (size_t i = 0; i < pairs->count; i++) {
		size_t one = find_first(firsts, pairs->items[i].first),
		       other = find_first(firsts, pairs->items[i].other);
		firsts[MAX(one, other)] = MIN(one, other);
	}
	for (size_t i = 0; i < timings->count; i++) {
		size_t first = find_first(firsts, i);
		heats[i] = first == i ? rounds->heats.count : heats[first];
		heat_add(first == i ? rounds_add_heat(rounds) : &rounds->heats.items[heats[i]], &suite->timer,
			timings->items[i]);
	}
	free(firsts);
	return heats;
}

static bool check_heats(const struct rounds *rounds, struct error *error)
{
	for (const struct heat *heat = rounds->heats.items; heat < rounds->heats.items + rounds->heats.count; heat++)
		if (heat->entrants.count > MOST_IN_HEAT)
			return error_set(error,
				"%zu cases would take turns with %s, and the limit is %d. Select fewer, or split them with #[Group].",
				heat->entrants.count, heat->entrants.items[0].sampler.timing->id, MOST_IN_HEAT);
	return true;
}

bool time_within(struct timed_suite *suite, struct rounds *rounds, struct timing_judge *judge, struct error *error)
{
	struct timing *const *timings = suite->run.timings.items;
	struct cases cases = timings_cases(&suite->run.timings);
	struct strings unpaired = {0};
	struct case_pairs pairs = groups_pair(&cases, &unpaired);
	for (size_t i = 0; i < unpaired.count; i++)
		strings_take(&judge->comparisons->warnings,
			xformat("%s is not compared: the first benchmark of its group has no such data set.",
				unpaired.items[i]));
	size_t *heats = pairs.count ? enter(suite, &pairs, rounds) : NULL;
	if (!heats)
		error_note(error,
			"--compare-within has nothing to compare. Select two benchmarks of one #[Group] with the same data sets, or one with several.");
	else if (check_heats(rounds, error) && rounds_run(rounds, error))
		for (const struct case_pair *pair = pairs.items; pair < pairs.items + pairs.count; pair++) {
			const struct timing *first = timings[pair->first], *other = timings[pair->other];
			timing_judge_add(judge, first, other,
				evidence_of_rounds(first, other, &rounds->heats.items[heats[pair->first]].ends));
		}
	free(heats);
	free(pairs.items);
	strings_release(&unpaired);
	cases_release(&cases);
	return !error->message;
}
