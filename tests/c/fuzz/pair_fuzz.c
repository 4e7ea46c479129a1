/* What a machine accepts from its pair or as an invitation is safe to act on, and reads the same when written again. */
#include "base/text.h"
#include "fuzz.h"
#include "json_mutator.h"
#include "load/pair_messages.h"
#include "load/pair_targets.h"
#include "load/pairing.h"

static void check_request(const struct request *request)
{
	REQUIRE(text_starts_with(request->url, "http://") || text_starts_with(request->url, "https://"));
	REQUIRE(!strpbrk(request->url, " \r\n") && (!request->method || !strpbrk(request->method, " \r\n")));
	for (size_t i = 0; i < request->headers.count; i++)
		REQUIRE(!strpbrk(request->headers.items[i], "\r\n"));
}

static void check_plan(const struct load_plan *plan)
{
	struct error error = {0};
	struct load_plan again;
	for (size_t i = 0; i < plan->routes.count; i++)
		check_request(&plan->routes.items[i].request);
	if (plan->environment.url)
		check_request(&plan->environment);
	free(pair_targets_name_loopback(plan));
	json_t *first = pair_plan_to_json(plan);
	REQUIRE(pair_plan_from_json(&again, first, &error));
	json_t *second = pair_plan_to_json(&again);
	REQUIRE(json_equal(first, second));
	json_decref(first);
	json_decref(second);
	load_plan_release(&again);
}

/* The members "plan", "progress" and "run" stand for the three messages. */
static void check_messages(const json_t *json)
{
	struct error error = {0};
	struct load_plan plan;
	struct load_status status;
	struct load_run run = {0};
	if (fuzz_outcome(pair_plan_from_json(&plan, json_object_get(json, "plan"), &error), &error)) {
		check_plan(&plan);
		if (pair_status_from_json(&status, json_object_get(json, "progress"), &plan))
			REQUIRE(status.route < plan.routes.count && status.step < STEP_COUNT);
		if (fuzz_outcome(pair_run_from_json(&run, json_object_get(json, "run"), &plan, &error), &error))
			REQUIRE(run.routes.count == plan.routes.count && run.routes.items[0].mode != LOAD_REMOTE);
	}
	load_run_release(&run);
	load_plan_release(&plan);
}

static void check_invitation(const char *text)
{
	struct error error = {0};
	struct pair_invitation first;
	struct pair_invitation second;
	if (fuzz_outcome(pair_invitation_parse(&first, text, &error), &error)) {
		char *written = pair_invitation_text(&first);
		REQUIRE(text_is_harmless(written) && pair_invitation_parse(&second, written, &error));
		REQUIRE(strcmp(first.address.host, second.address.host) == 0 &&
			first.address.port == second.address.port);
		REQUIRE(memcmp(first.key, second.key, sizeof first.key) == 0 && first.expires_at == second.expires_at);
		free(second.address.host);
		free(written);
	}
	free(first.address.host);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
	char *text = fuzz_text(bytes, length);
	json_t *json = json_loads(text, 0, NULL);
	const char *invitation = json_string_value(json_object_get(json, "invitation"));
	check_messages(json);
	check_invitation(invitation ? invitation : text);
	json_decref(json);
	free(text);
	return 0;
}
