#include "compare/saved_run.h"

#include "results/environment.h"
#include "results/machine.h"

static void warn_of(struct timing_comparisons *comparisons, const char *what, const struct strings *changes)
{
	char *list = strings_join(changes, "; ");
	if (changes->count)
		strings_take(&comparisons->warnings, xformat("%s (%s).", what, list));
	free(list);
}

static void compare_circumstances(
	const struct timed_run *saved, const struct timed_run *run, struct timing_comparisons *comparisons)
{
	struct strings of_machine = {0}, of_php = {0};
	comparisons->gives_no_verdicts = !machine_is_same(run->machine, saved->machine, &of_machine);
	environment_compare(run->environment, saved->environment, &of_php);
	warn_of(comparisons,
		comparisons->gives_no_verdicts ? "The saved run is from another machine, so there are no verdicts"
					       : "The system has changed since the saved run",
		&of_machine);
	warn_of(comparisons, "PHP has changed since the saved run", &of_php);
	strings_release(&of_php);
	strings_release(&of_machine);
}

void saved_run_compare(
	const struct timed_run *saved, const struct timed_run *run, bool is_whole_suite, struct timing_judge *judge)
{
	compare_circumstances(saved, run, judge->comparisons);
	json_t *unmatched = json_object();
	for (size_t i = 0; i < saved->timings.count; i++)
		json_object_set_new_nocheck(unmatched, saved->timings.items[i]->id, json_integer((json_int_t)i));
	for (size_t i = 0; i < run->timings.count; i++) {
		const struct timing *after = run->timings.items[i];
		const json_t *place = json_object_get(unmatched, after->id);
		const struct timing *before = place ? saved->timings.items[json_integer_value(place)] : NULL;
		timing_judge_add(judge, before, after, before ? evidence_of_runs(before, after) : (struct evidence){0});
		json_object_del(unmatched, after->id);
	}
	for (size_t i = 0; is_whole_suite && i < saved->timings.count; i++)
		if (json_object_get(unmatched, saved->timings.items[i]->id))
			timing_judge_add(judge, saved->timings.items[i], NULL, (struct evidence){0});
	json_decref(unmatched);
}
