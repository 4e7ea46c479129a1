#include "accept/accept.h"

#include "base/text.h"
#include "process/message.h"

struct plan {
	struct buffer *summary;
	json_t *benchmarks; /* the numbers of those whose stale attributes go */
	json_t *cases;
	json_t *presets;
	size_t stale;
};

/* How the suite process knows a case. */
static json_t *identify(const struct bench_case *bench_case)
{
	return json_pack("[IO?]", (json_int_t)bench_case->benchmark->number, bench_case->data_set);
}

static bool ask(
	struct suite_process *process, json_t *request, suite_listener *listener, void *context, struct error *error)
{
	json_t *answer = suite_process_ask(process, request, listener, context, error);
	bool answered = answer != NULL;
	json_decref(answer);
	return answered;
}

bool accept_check(const struct cases *cases, struct suite_process *process, struct error *error)
{
	json_t *list = json_array();
	for (size_t i = 0; i < cases->count; i++)
		json_array_append_new(list, identify(cases->items[i]));
	return ask(process, message_new("check", json_pack("{so}", "cases", list)), NULL, NULL, error);
}

static void list_line(struct plan *plan, const char *label, const char *text)
{
	buffer_printf(plan->summary, "%-6s  %s\n", label, text);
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
	list_line(plan, status_names[bench_case->status].text, bench_case->id);
}

static bool plan_benchmark(struct plan *plan, const struct benchmark *benchmark, struct error *error)
{
	if (benchmark->stale.count)
		json_array_append_new(plan->benchmarks, json_integer((json_int_t)benchmark->number));
	for (size_t i = 0; i < benchmark->stale.count; i++)
		list_line(plan, "stale", benchmark->stale.items[i]);
	plan->stale += benchmark->stale.count;
	return true;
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
	size_t presets = json_array_size(plan->presets);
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

static void take_rewritten_file(const json_t *message, void *changes)
{
	if (!message_is(message, "rewritten"))
		return;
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
}

bool accept_plan(struct acceptance *acceptance, const struct cases *judged, bool rewrites_all,
	struct suite_process *process, struct error *error)
{
	struct plan plan = {&acceptance->summary, json_array(), json_array(), json_array(), 0};
	json_t *request = message_new("rewrite",
		json_pack("{so so so}", "stale", plan.benchmarks, "cases", plan.cases, "presets", plan.presets));
	bool planned = plan_cases(&plan, judged, rewrites_all, error);
	bool has_work = plan.summary->length > 0;
	close_summary(&plan);
	if (planned && has_work)
		return ask(process, request, take_rewritten_file, &acceptance->changes, error);
	json_decref(request);
	return planned;
}

void acceptance_release(struct acceptance *acceptance)
{
	changes_release(&acceptance->changes);
	buffer_release(&acceptance->summary);
}
