#include "accept/accept.h"

#include "base/text.h"
#include "compare/complexity.h"
#include "process/message.h"

#define LINE_START "%-6s  %s"

struct plan {
	struct suite_process *process;
	struct buffer *summary;
	json_t *benchmarks; /* the numbers of those whose stale attributes go */
	json_t *cases;
	json_t *presets;
	struct strings preset_lines; /* for the summary, if the suite process follows the proposal */
	size_t presets_accepted;
	size_t stale;
};

/* How the suite process knows a case. */
static json_t *identify(const struct bench_case *bench_case)
{
	return json_pack("[IO?]", (json_int_t)bench_case->benchmark->number, bench_case->data_set);
}

bool accept_check(const struct cases *cases, struct suite_process *process, struct error *error)
{
	json_t *list = json_array();
	for (size_t i = 0; i < cases->count; i++)
		json_array_append_new(list, identify(cases->items[i]));
	json_t *answer = suite_process_ask(
		process, message_new("check", json_pack("{so}", "selected", list)), NULL, NULL, error);
	bool passed = answer != NULL;
	json_decref(answer);
	return passed;
}

static bool is_taken(const struct bench_case *bench_case, bool rewrites_all)
{
	enum status status = bench_case->status;
	if (bench_case->benchmark->complexity || !bench_case->measured.present)
		return false;
	return status == STATUS_NEW || status == STATUS_SLOWER || status == STATUS_FASTER ||
		(rewrites_all && status == STATUS_UNCHANGED);
}

static void plan_case(struct plan *plan, const struct bench_case *bench_case)
{
	/* A metric that the user left out stays out. */
	struct metrics written = bench_case->measured;
	if (written.present & bench_case->expected.present)
		written.present &= bench_case->expected.present;
	json_t *numbers = json_object();
	for (enum metric metric = 0; metric < METRIC_COUNT; metric++)
		if (metrics_have(&written, metric))
			json_object_set_new(numbers, metric_names[metric],
				message_encode(metric_format(metric, written.of[metric]).text));
	json_t *entry = identify(bench_case);
	json_array_append_new(entry, numbers);
	json_array_append_new(plan->cases, entry);
	buffer_printf(plan->summary, LINE_START "\n", status_names[bench_case->status].text, bench_case->id);
}

/* A part of the data sets cannot tighten a class, and is no reason to fail unless it broke the bound. */
static bool needs_proposal(const struct benchmark *benchmark)
{
	bool is_complete = true;
	for (size_t i = 0; i < benchmark->cases.count; i++) {
		const struct bench_case *bench_case = benchmark->cases.items[i];
		if (bench_case->is_judged && bench_case->status == STATUS_SLOWER)
			return true;
		is_complete = is_complete && metrics_have(&bench_case->measured, METRIC_INSTRUCTIONS);
	}
	return is_complete;
}

static bool plan_preset(struct plan *plan, const struct benchmark *benchmark, struct error *error)
{
	struct complexity_change change = {.status = STATUS_UNCHANGED};
	bool proposed = complexity_propose(benchmark, plan->process, &change, error);
	if (proposed && change.status != STATUS_UNCHANGED) {
		json_array_append_new(plan->presets,
			json_pack("{sI ss si sb}", "benchmark", (json_int_t)benchmark->number, "attribute",
				change.attribute, "degree", change.degree, "loosens", change.status == STATUS_SLOWER));
		strings_take(&plan->preset_lines,
			xformat(LINE_START ": %s to %s\n", status_names[change.status].text, benchmark->name,
				change.from, change.to));
	}
	complexity_change_release(&change);
	return proposed;
}

static bool plan_benchmark(struct plan *plan, const struct benchmark *benchmark, struct error *error)
{
	if (benchmark->stale.count)
		json_array_append_new(plan->benchmarks, json_integer((json_int_t)benchmark->number));
	for (size_t i = 0; i < benchmark->stale.count; i++)
		buffer_printf(plan->summary, LINE_START "\n", "stale", benchmark->stale.items[i]);
	plan->stale += benchmark->stale.count;
	return !benchmark->complexity || !needs_proposal(benchmark) || plan_preset(plan, benchmark, error);
}

static bool plan_cases(struct plan *plan, const struct cases *judged, bool rewrites_all, struct error *error)
{
	size_t last = 0;
	for (size_t i = 0; i < judged->count; i++)
		if (judged->items[i]->benchmark->number > last)
			last = judged->items[i]->benchmark->number;
	bool *seen = xcalloc(last + 1, sizeof *seen);
	bool planned = true;
	for (size_t i = 0; planned && i < judged->count; i++) {
		const struct bench_case *bench_case = judged->items[i];
		planned = seen[bench_case->benchmark->number] || plan_benchmark(plan, bench_case->benchmark, error);
		seen[bench_case->benchmark->number] = true;
		if (is_taken(bench_case, rewrites_all))
			plan_case(plan, bench_case);
	}
	free(seen);
	return planned;
}

static void close_summary(const struct plan *plan)
{
	size_t cases = json_array_size(plan->cases);
	size_t presets = plan->presets_accepted;
	buffer_add(plan->summary, plan->summary->length ? "\n" : "There is nothing to accept.\n");
	if (cases)
		buffer_printf(plan->summary, "Accepted the numbers of %zu case%s.\n", cases, text_plural(cases));
	if (presets)
		buffer_printf(plan->summary, "Accepted the complexity class%s of %zu benchmark%s.\n",
			presets == 1 ? "" : "es", presets, text_plural(presets));
	if (plan->stale)
		buffer_printf(plan->summary, "Removed the numbers of %zu data set%s that no longer exist%s.\n",
			plan->stale, text_plural(plan->stale), plan->stale == 1 ? "s" : "");
}

static bool take_rewritten_file(const json_t *message, void *changes, struct error *error)
{
	if (!message_is(message, "rewritten"))
		return true;
	if (!json_is_string(json_object_get(message, "file")) || !json_is_string(json_object_get(message, "after")))
		return suite_process_refuse_message(error);
	struct buffer before = {0};
	struct buffer after = {0};
	char *path = message_string(message, "file");
	bool exists = json_is_string(json_object_get(message, "before"));
	message_decode(&before, json_object_get(message, "before"));
	message_decode(&after, json_object_get(message, "after"));
	changes_add(changes, path, exists ? &before : NULL, &after);
	free(path);
	buffer_release(&after);
	buffer_release(&before);
	return true;
}

static bool rewrite(struct plan *plan, struct changes *changes, struct error *error)
{
	if (!json_array_size(plan->cases) && !json_array_size(plan->presets) && !plan->stale)
		return true;
	json_t *members =
		json_pack("{sO sO sO}", "stale", plan->benchmarks, "numbers", plan->cases, "presets", plan->presets);
	json_t *answer =
		suite_process_ask(plan->process, message_new("rewrite", members), take_rewritten_file, changes, error);
	if (!answer)
		return false;
	const json_t *followed = json_object_get(answer, "presets");
	plan->presets_accepted = json_array_size(followed);
	for (size_t i = 0; i < plan->presets_accepted; i++) {
		size_t index = (size_t)json_integer_value(json_array_get(followed, i));
		if (index < plan->preset_lines.count)
			buffer_add(plan->summary, plan->preset_lines.items[index]);
	}
	json_decref(answer);
	return true;
}

bool accept_plan(struct acceptance *acceptance, const struct cases *judged, bool rewrites_all,
	struct suite_process *process, struct error *error)
{
	struct plan plan = {process, &acceptance->summary, .benchmarks = json_array(), .cases = json_array(),
		.presets = json_array()};
	bool planned = plan_cases(&plan, judged, rewrites_all, error) && rewrite(&plan, &acceptance->changes, error);
	if (planned)
		close_summary(&plan);
	else
		acceptance_release(acceptance);
	json_decref(plan.benchmarks);
	json_decref(plan.cases);
	json_decref(plan.presets);
	strings_release(&plan.preset_lines);
	return planned;
}

void acceptance_release(struct acceptance *acceptance)
{
	changes_release(&acceptance->changes);
	buffer_release(&acceptance->summary);
}
