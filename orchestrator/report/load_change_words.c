#include "report/load_change_words.h"

#include <math.h>

#include "load/route_name.h"
#include "report/load_words.h"
#include "report/timing_text.h"

const struct reading_entry reading_table[READING_COUNT] = {
	[READING_BETTER] = {"better", "better", NULL},
	[READING_WORSE] = {"worse", "worse", NULL},
	[READING_SMALL] = {"small", "may be noise", NULL},
	[READING_OTHER_RATE] = {"other-rate", "other rate", "the steady rates differ, so the loads do too."},
	[READING_TOO_BRIEF] = {"too-brief", "too brief", "too few requests, or too short a phase. Raise --phase."},
	[READING_SENT_LATE] = {"sent-late", "sent late", "a generator did not keep to its schedule."},
	[READING_FELL_SHORT] = {"fell-short", "fell short", "a steady phase did not reach the rate that was asked."},
	[READING_FAILED] = {"had-failures", "had failures", NULL},
	[READING_LOWER_BOUND] = {"lower-bound", "lower bound", "a run did not find the server's limit."},
	[READING_UNKNOWN] = {"not-measured", "not measured", NULL},
};

struct number_text load_change_text(const struct load_change *change)
{
	return isnan(change->ratio) ? (struct number_text){LOAD_UNKNOWN} : ratio_change_text(change->ratio);
}

static void add_unmatched(
	const char *start, const struct load_run *run, const struct load_run *other, struct strings *sentences)
{
	struct strings names = {0};
	load_add_unmatched(run, other, &names);
	char *list = strings_join(&names, ", ");
	if (names.count)
		strings_take(sentences, xformat("%s: %s", start, list));
	free(list);
	strings_release(&names);
}

void load_add_comparison_notes(const struct load_run *now, const struct load_run *before, struct strings *sentences)
{
	unsigned readings = 0;
	bool modes_differ = false;
	bool any_masked = false;
	for (size_t i = 0; i < now->routes.count; i++) {
		const struct load_route *route = &now->routes.items[i];
		const struct load_route *twin = load_run_find(before, route->name);
		for (enum load_figure figure = 0; twin && figure < FIGURE_COUNT; figure++)
			readings |= 1U << load_change_of(route, twin, figure).reading;
		any_masked |= twin && route_name_is_masked(route->name);
		modes_differ |= twin && twin->levels.count && route->levels.count &&
			(twin->mode == LOAD_SELF_TEST) != (route->mode == LOAD_SELF_TEST);
	}
	add_unmatched("New", now, before, sentences);
	add_unmatched("Gone", before, now, sentences);
	if (!readings) {
		strings_add(sentences, "No route has the same name in both runs, so nothing is compared.");
		return;
	}
	if (any_masked)
		strings_add(sentences, "What *** hides is not recorded, so it may differ between the runs.");
	if (modes_differ)
		strings_add(sentences, "Only one run is a self-test. That alone changes the figures.");
	for (enum load_reading i = 0; i < READING_COUNT; i++)
		if (readings & 1U << i && reading_table[i].meaning)
			strings_take(
				sentences, xformat("\"%s\": %s", reading_table[i].words, reading_table[i].meaning));
	strings_add(sentences,
		"One run of each shows no variance, so even a large difference may be chance. "
		"Repeat both before you rely on one.");
}
