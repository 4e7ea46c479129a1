#include "commands/time/comparing.h"

#include "base/text.h"
#include "commands/time/within.h"
#include "compare/saved_run.h"
#include "results/timing_file.h"

bool time_comparing_open(struct time_comparing *comparing, struct error *error)
{
	const struct arguments *arguments = comparing->suite->project->arguments;
	comparing->against.suite = comparing->suite;
	return comparison_options_read(&comparing->options, arguments, error) &&
		(!arguments->compare || timing_file_read(arguments->compare, &comparing->saved, error));
}

static bool show_pass(unsigned pass, const struct timing *next, void *context, struct error *error)
{
	struct time_comparing *comparing = context;
	const struct rounds *rounds = &comparing->rounds;
	char *status = xformat("Process %u / %u  %s", pass + 1,
		pass < rounds->passes ? rounds->passes : rounds->most_passes, next->id);
	bool shown = timing_output_status(comparing->output, status, error);
	free(status);
	return shown;
}

static bool show_row(const struct timing *timing, void *context, struct error *error)
{
	return timing_output_row(((struct time_comparing *)context)->output, timing, error);
}

static bool time_alone(struct time_comparing *comparing, struct error *error)
{
	struct timed_suite *suite = comparing->suite;
	for (size_t i = 0; i < suite->run.timings.count; i++)
		heat_add(rounds_add_heat(&comparing->rounds), &suite->timer, suite->run.timings.items[i]);
	comparing->rounds.on_finished = show_row;
	return rounds_run(&comparing->rounds, error);
}

static bool time_beside_saved(struct time_comparing *comparing, struct timing_judge *judge, struct error *error)
{
	const struct project *project = comparing->suite->project;
	if (!time_alone(comparing, error))
		return false;
	comparing->comparisons.before_name = text_escaped(project->arguments->compare, TEXT_LINE);
	bool is_whole_suite =
		!project->selection.paths.count && comparing->suite->run.timings.count == project->suite.cases.count;
	saved_run_compare(&comparing->saved, &comparing->suite->run, is_whole_suite, judge);
	return true;
}

static bool time_against(struct time_comparing *comparing, struct timing_judge *judge, struct error *error)
{
	struct time_against *against = &comparing->against;
	if (!time_against_open(against, error) || !time_against_enter(against, &comparing->rounds, error) ||
		!rounds_run(&comparing->rounds, error))
		return false;
	time_against_judge(against, &comparing->rounds, judge);
	comparing->comparisons.before_name = xstrdup(against->name);
	return true;
}

static bool time_in_turns(struct time_comparing *comparing, struct timing_judge *judge, struct error *error)
{
	struct timed_suite *suite = comparing->suite;
	for (size_t i = 0; i < suite->run.timings.count; i++)
		comparison_options_adapt(&comparing->options, &suite->run.timings.items[i]->pace);
	bool timed = comparing->comparisons.kind == COMPARED_AGAINST
		? time_against(comparing, judge, error)
		: time_within(suite, &comparing->rounds, judge, error);
	rounds_describe(&comparing->rounds, &comparing->comparisons);
	return timed;
}

/* A run that checked nothing, or not all, must not look like one that found nothing. */
static void note_problems(struct time_comparing *comparing, const struct timing_judge *judge)
{
	const struct timing_comparisons *comparisons = &comparing->comparisons;
	struct strings *problems = &comparing->output->report.problems;
	bool is_gate = comparisons->failing_ratio > 0, has_pair = false, has_failure = false;
	for (const struct timing_comparison *item = comparisons->items; item < comparisons->items + comparisons->count;
		item++) {
		has_pair |= item->before && item->after && item->before->samples.count && item->after->samples.count;
		has_failure |= item->status == STATUS_NOT_MEASURED;
	}
	if (!has_pair)
		strings_add(problems, "No case was measured on both sides.");
	if (is_gate && judge->undecided)
		strings_take(problems,
			xformat("--fail-slower could not check %zu case%s with so few samples.", judge->undecided,
				text_plural(judge->undecided)));
	if (is_gate && comparisons->gives_no_verdicts)
		comparing->unchecked = "the saved run is from another machine";
	else if (is_gate && judge->undecided)
		comparing->unchecked = "there are too few samples";
	else if (is_gate && !has_pair && !has_failure)
		comparing->unchecked = "no case is on both sides";
}

bool time_comparing_run(struct time_comparing *comparing, struct error *error)
{
	const struct comparison_options *options = &comparing->options;
	comparing->rounds = (struct rounds){options->passes, options->most_passes, (uint32_t)options->rules.seed,
		show_pass, options->rules.alpha, .context = comparing};
	if (!options->compares)
		return time_alone(comparing, error);
	struct timing_judge judge = {.comparisons = &comparing->comparisons};
	comparing->comparisons = options->rules;
	bool timed = (options->rules.kind == COMPARED_WITH_SAVED ? time_beside_saved : time_in_turns)(
		comparing, &judge, error);
	if (timed) {
		timing_judge_conclude(&judge);
		note_problems(comparing, &judge);
	}
	return timed;
}

const struct timing_comparisons *time_comparing_result(const struct time_comparing *comparing)
{
	return comparing->options.compares ? &comparing->comparisons : NULL;
}

bool time_comparing_has_checked(const struct time_comparing *comparing, struct error *error)
{
	return !comparing->unchecked || error_set(error, "--fail-slower cannot judge: %s.", comparing->unchecked);
}

void time_comparing_release(struct time_comparing *comparing)
{
	timing_comparisons_release(&comparing->comparisons);
	rounds_release(&comparing->rounds);
	time_against_release(&comparing->against);
	timed_run_release(&comparing->saved);
}
