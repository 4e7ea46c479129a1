/* tally time --serve: another program says which case to sample, and when. docs/timing.md has the messages. */
#include <math.h>

#include "base/text.h"
#include "commands/time/modes.h"
#include "measure/class_hooks.h"
#include "process/input.h"
#include "process/message.h"
#include "report/json.h"
#include "report/json_line.h"
#include "results/timing_file.h"
#include "statistics/summary.h"
#include "timing/sampler.h"

/* Each has a process and two descriptors. */
enum {
	MOST_PREPARED = 200
};

static const double LONGEST_MILLISECONDS = 3600e3;

struct served_case {
	struct sampler sampler;
	struct pace pace; /* before any request changed it */
	bool is_prepared;
};

struct service {
	struct timed_suite *suite;
	struct served_case *cases;
	size_t prepared;
	struct error *error;
};

static json_t *refusal(const char *text)
{
	return json_pack("{so}", "error", json_text(text));
}

static json_t *describe_case(const struct timing *timing, size_t number)
{
	json_t *entry = timing_to_json(timing, TUKEY_FENCES);
	json_t *parameters = json_incref(json_object_get(entry, "parameters"));
	json_decref(entry);
	json_int_t cold_runs = timing->pace.is_cold ? timing->pace.samples : 0;
	return json_pack("{sI ss so so sI so}", "case", (json_int_t)number, "id", timing->id, "parameters",
		parameters ? parameters : json_object(), "groups", json_texts(&timing->bench_case->benchmark->groups),
		"once", cold_runs, "skip", json_text(timing->skip_reason));
}

static json_t *list(const struct timings *timings)
{
	json_t *cases = json_array();
	for (size_t i = 0; i < timings->count; i++)
		json_array_append_new(cases, describe_case(timings->items[i], i));
	return json_pack("{so}", "cases", cases);
}

static void dismiss(struct service *service, struct served_case *served)
{
	sampler_finish(&served->sampler, service->error);
	service->prepared -= served->is_prepared;
	served->is_prepared = false;
}

/* Takes the reply. If the case has failed, it gives the cause instead, and the case can be prepared again. */
static json_t *unless_failed(struct service *service, struct served_case *served, json_t *reply)
{
	struct timing *timing = served->sampler.timing;
	if (!timing->failure)
		return reply;
	json_decref(reply);
	dismiss(service, served);
	reply = refusal(timing->failure);
	free(timing->failure);
	timing->failure = NULL;
	return reply;
}

static bool read_milliseconds(const json_t *request, const char *key, double *nanoseconds)
{
	const json_t *given = json_object_get(request, key);
	double value = json_number_value(given);
	if (given)
		*nanoseconds = value * 1e6;
	return !given || (json_is_number(given) && value >= 0 && value <= LONGEST_MILLISECONDS);
}

static json_t *prepare(struct service *service, struct served_case *served, const json_t *request)
{
	struct timing *timing = served->sampler.timing;
	struct pace pace = served->pace;
	if (!read_milliseconds(request, "warmupMs", &pace.warmup_time) ||
		!read_milliseconds(request, "sampleMs", &pace.sample_time))
		return refusal("\"warmupMs\" and \"sampleMs\" are milliseconds, from 0 to an hour.");
	if (timing->skip_reason)
		return refusal("The case is skipped.");
	dismiss(service, served);
	if (service->prepared == MOST_PREPARED)
		return refusal("No more than 200 cases can be prepared at once. Send \"finish\" for some.");
	timing->pace = pace;
	timing->calls = 0;
	timing->is_unsteady = false;
	served->is_prepared = sampler_prepare(&served->sampler, service->error);
	service->prepared += served->is_prepared;
	return unless_failed(service, served,
		json_pack("{sO sI sb}", "prepared", json_object_get(request, "case"), "calls",
			(json_int_t)timing->calls, "steady", !timing->is_unsteady));
}

static json_t *sample(struct service *service, struct served_case *served, const json_t *request)
{
	struct timing *timing = served->sampler.timing;
	const json_t *given = json_object_get(request, "calls");
	int64_t usual = timing->calls;
	if (!served->is_prepared)
		return refusal("The case is not prepared. Send \"prepare\" first.");
	if (given && (!message_is_count(given, MOST_CALLS) || !json_integer_value(given)))
		return refusal("\"calls\" is a whole number from 1 to 1000000000.");
	int64_t calls = timing->calls = given ? json_integer_value(given) : usual;
	timing_drop_samples(timing);
	sampler_take(&served->sampler, service->error);
	timing->calls = usual;
	struct sample taken = timing->samples.count ? timing->samples.items[0] : (struct sample){0};
	return unless_failed(service, served,
		json_pack("{sO sI sI sI sI sI}", "sample", json_object_get(request, "case"), "calls", (json_int_t)calls,
			"ns", llround(taken.real * (double)calls), "bytes", (json_int_t)taken.memory, "collections",
			(json_int_t)timing->collections, "collectionNs", llround(timing->collection_time)));
}

static json_t *finish(struct service *service, struct served_case *served, const json_t *request)
{
	dismiss(service, served);
	return unless_failed(service, served, json_pack("{sO}", "finished", json_object_get(request, "case")));
}

/* NULL is the answer to "quit". */
static json_t *answer(struct service *service, const json_t *request)
{
	static const struct {
		const char *name;
		json_t *(*run)(struct service *, struct served_case *, const json_t *);
	} commands[] = {{"prepare", prepare}, {"sample", sample}, {"finish", finish}};
	const struct timings *timings = &service->suite->run.timings;
	const char *name = json_string_value(json_object_get(request, "command"));
	const json_t *number = json_object_get(request, "case");
	if (!name)
		return refusal("A request is a JSON object on one line, like {\"command\": \"list\"}.");
	if (strcmp(name, "quit") == 0 || strcmp(name, "list") == 0)
		return strcmp(name, "list") == 0 ? list(timings) : NULL;
	for (size_t i = 0; i < COUNT_OF(commands); i++)
		if (strcmp(name, commands[i].name) == 0)
			return message_is_count(number, (json_int_t)timings->count - 1)
				? commands[i].run(service, &service->cases[json_integer_value(number)], request)
				: refusal("\"case\" must be one of the numbers that \"list\" gives.");
	return refusal("The commands are list, prepare, sample, finish and quit.");
}

static void answer_requests(struct service *service)
{
	struct input input = {0};
	bool goes_on = true;
	for (char *line; goes_on && (line = input_read_line(&input, service->error)); free(line)) {
		const char *text = text_skip_byte_order_mark(line);
		if (!text[strspn(text, " \t")])
			continue;
		json_t *request = json_loads(text, 0, NULL);
		json_t *reply = answer(service, request);
		if (service->error->message)
			json_decref(reply);
		goes_on = reply && !service->error->message && json_print_line(reply, service->error);
		json_decref(request);
	}
	buffer_release(&input.unread);
}

static bool check_options(const struct arguments *arguments, struct error *error)
{
	bool reports = arguments->format || arguments->reports.count || arguments->save || arguments->detail ||
		arguments->scaling;
	bool compares = arguments->against || arguments->compare || arguments->compare_within || arguments->fail_slower;
	return !(reports || compares || arguments->pick) ||
		error_set(error, "--serve only takes samples. It goes with no option that %s.",
			arguments->pick	  ? "opens a menu"
				: reports ? "reports or saves them"
					  : "compares them");
}

enum exit_code time_serve(struct timed_suite *suite, struct error *error)
{
	if (!check_options(suite->project->arguments, error) || !timed_suite_open(suite, error))
		return EXIT_INVALID;
	const struct timings *timings = &suite->run.timings;
	struct service service = {suite, xcalloc(timings->count + 1, sizeof *service.cases), .error = error};
	for (size_t i = 0; i < timings->count; i++)
		service.cases[i] = (struct served_case){
			{.timer = &suite->timer, .timing = timings->items[i]}, .pace = timings->items[i]->pace};
	answer_requests(&service);
	struct error late = {0};
	for (size_t i = 0; i < timings->count; i++) {
		dismiss(&service, &service.cases[i]);
		if (timings->items[i]->failure)
			error_note(&late, "%s: %s", timings->items[i]->id, timings->items[i]->failure);
	}
	free(service.cases);
	char *failure = class_hooks_leave(&suite->timer.pool);
	if (failure)
		error_note(&late, "%s", failure);
	free(failure);
	enum exit_code code = error->message ? EXIT_INVALID : late.message ? EXIT_FAILED : EXIT_PASSED;
	if (late.message)
		error_note(error, "%s", late.message);
	error_release(&late);
	return code;
}
