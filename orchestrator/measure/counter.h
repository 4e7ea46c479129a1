/* Counts cases: each runs natively first, which fails quickly if it is broken, and then under the engine. */
#ifndef MEASURE_COUNTER_H
#define MEASURE_COUNTER_H

#include "measure/engine.h"
#include "measure/pool.h"
#include "measure/scratch.h"
#include "model/configuration.h"
#include "model/suite.h"

/* Set the fields up to `keeps_output`; the rest starts as zero. */
struct counter {
	const struct configuration *configuration;
	const struct engine *engine;
	unsigned jobs;
	bool counts_twice;
	bool notes_footprints; /* set before counter_start() */
	bool keeps_output; /* of cases that did not fail, too */

	struct pool native;
	struct pool counting;
	struct scratch scratch;
	json_t *php_build; /* as a worker describes it, once counter_describe() has run */
};

struct counter_progress {
	size_t checked;
	size_t finished;
	const struct bench_case *running; /* the one that has run longest, or NULL */
};

/* Each returns false to end the run. */
struct counter_listener {
	bool (*on_finished)(struct bench_case *bench_case, void *context, struct error *error);
	bool (*on_progress)(const struct counter_progress *progress, void *context, struct error *error);
	void *context;
};

/* Starts the servers, which get ready while the caller does other work. Release the counter in any case. */
bool counter_start(struct counter *counter, struct error *error);

bool counter_describe(struct counter *counter, struct error *error);

/* Once described: an extension that is loaded although it should be stripped, or NULL. */
const char *counter_unstripped_extension(const struct counter *counter);

/* Waits until PHP has started under the engine. */
bool counter_await_engine(struct counter *counter, struct error *error);

/* Every case gets numbers or a failure, unless it is skipped. This fails only if it is interrupted or a server cannot
 * start. The listener may be NULL. */
bool counter_run(struct counter *counter, const struct cases *cases, const struct counter_listener *listener,
	struct error *error);

/* Whether a listener may end the run now, and the servers still serve the next one. */
bool counter_may_stop(const struct counter *counter);

void counter_release(struct counter *counter);

#endif
