/* Whatever a worker sends, its case gets the numbers that it reported or a reason why it has none. */
#include <fcntl.h>
#include <sys/param.h>

#include "base/files.h"
#include "fuzz.h"
#include "json_mutator.h"
#include "measure/outcome.h"
#include "process/message.h"
#include "results/environment.h"

static struct workspace workspace;

static void close_workspace(void)
{
	workspace_close(&workspace);
}

static void leave_profile(void)
{
	struct error error = {0};
	struct buffer text = {0};
	if (!workspace.path)
		REQUIRE(workspace_open(&workspace, NULL, &error) && atexit(close_workspace) == 0);
	char *path = xformat("%s/0.out", workspace.path);
	buffer_add(&text,
		"events: Ir\ndesc: Trigger: Client Request: baseline\ntotals: 10\n"
		"desc: Trigger: Client Request: benchmark\ntotals: 110\n");
	REQUIRE(file_write(path, O_TRUNC, &text, &error));
	buffer_release(&text);
	free(path);
}

static struct worker worker_that_sent(const uint8_t *bytes, size_t length, int code)
{
	struct worker worker = {.ending = {.happened = true, .code = code}};
	buffer_append(&worker.link.received, (const char *)bytes, length);
	return worker;
}

static void check_spelling(const json_t *string)
{
	struct buffer bytes = {0};
	struct buffer again = {0};
	message_decode(&bytes, string);
	json_t *encoded = message_encode_bytes(buffer_text(&bytes), bytes.length);
	message_decode(&again, encoded);
	REQUIRE(again.length == bytes.length && memcmp(buffer_text(&again), buffer_text(&bytes), bytes.length) == 0);
	json_decref(encoded);
	buffer_release(&again);
	buffer_release(&bytes);
}

/* Returns the memory that the first "measured" reports, or -1. */
static int64_t read_messages(const uint8_t *bytes, size_t length)
{
	struct worker worker = worker_that_sent(bytes, length, 0);
	int64_t reported = -1;
	for (json_t *message; (message = link_receive(&worker.link)); json_decref(message)) {
		json_int_t baseline;
		json_int_t benchmark;
		if (reported < 0 && message_is(message, "measured") &&
			!json_unpack(message, "{s{sI sI}}", "memory", "baseline", &baseline, "benchmark", &benchmark))
			reported = (int64_t)MAX((__int128)benchmark - baseline, 0);
		check_spelling(json_object_get(message, "message"));
		if (message_is(message, "description"))
			json_decref(environment_describe(message, "engine"));
	}
	buffer_release(&worker.link.received);
	return reported;
}

static void check_count(const uint8_t *bytes, size_t length)
{
	struct bench_case bench_case = {0};
	struct worker worker = worker_that_sent(bytes, length, 0);
	leave_profile();
	outcome_of_count(&bench_case, &worker, &(struct engine){.workspace = &workspace}, "/");
	int64_t memory = bench_case.measured.of[METRIC_MEMORY];
	int64_t reported = read_messages(bytes, length);
	REQUIRE(!bench_case.failure != !bench_case.measured.present);
	REQUIRE(bench_case.failure ||
		(bench_case.measured.of[METRIC_INSTRUCTIONS] == 100 && memory == reported && memory <= METRIC_LIMIT));
	free(bench_case.failure);
	buffer_release(&worker.link.received);
}

static void check_native(const uint8_t *bytes, size_t length, int code)
{
	struct bench_case bench_case = {0};
	struct worker worker = worker_that_sent(bytes, length, code);
	bool passed = outcome_of_check(&bench_case, &worker);
	REQUIRE(passed == !bench_case.failure && !(passed && (code == 1 || worker.link.garbled)));
	REQUIRE(bench_case.waiting_percent >= 0 && bench_case.waiting_percent <= 100);
	free(bench_case.failure);
	buffer_release(&worker.link.received);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
	check_count(bytes, length);
	check_native(bytes, length, length % 2 ? 1 : 255);
	return 0;
}
