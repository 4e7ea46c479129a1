#include "discover/checksums.h"

#include "process/message.h"

/* A request has the time limit of one step. */
enum {
	MOST_IN_REQUEST = 2000
};

struct benchmarks {
	struct benchmark **items;
	size_t count;
};

/* Its class, and then what is called. */
static json_t *describe(const struct benchmark *benchmark)
{
	const json_t *plan = benchmark->plan;
	const json_t *chain = json_object_get(plan, "chain");
	json_t *names = json_pack("[OO]", json_object_get(plan, "class"), json_object_get(plan, "method"));
	for (size_t i = 0; i < json_array_size(chain); i++) {
		json_array_append(names, json_object_get(json_array_get(chain, i), "method"));
		json_array_append(names, json_object_get(json_array_get(chain, i), "function"));
	}
	return names;
}

static bool ask(const struct benchmarks *benchmarks, struct suite_process *process, struct error *error)
{
	json_t *list = json_array();
	for (size_t i = 0; i < benchmarks->count; i++)
		json_array_append_new(list, describe(benchmarks->items[i]));
	json_t *answer = suite_process_ask(
		process, message_new("checksum", json_pack("{so}", "benchmarks", list)), NULL, NULL, error);
	const json_t *checksums = json_object_get(answer, "checksums");
	bool is_whole =
		answer && (json_array_size(checksums) == benchmarks->count || suite_process_refuse_message(error));
	for (size_t i = 0; is_whole && i < benchmarks->count; i++) {
		free(benchmarks->items[i]->checksum);
		benchmarks->items[i]->checksum = message_text(json_array_get(checksums, i));
	}
	json_decref(answer);
	return is_whole;
}

bool checksums_ask(const struct cases *cases, struct suite_process *process, struct error *error)
{
	bool answered = true;
	for (size_t i = 0; answered && i < cases->count;) {
		struct benchmarks batch = {0};
		for (; i < cases->count && batch.count < MOST_IN_REQUEST; i++)
			if (!i || cases->items[i]->benchmark != cases->items[i - 1]->benchmark)
				APPEND(batch, cases->items[i]->benchmark);
		answered = ask(&batch, process, error);
		free(batch.items);
	}
	return answered;
}
