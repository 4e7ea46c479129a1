/* Profiles the watched cases while nothing else is to be done, to name the function that a save has made grow. */
#ifndef WATCH_PROFILER_H
#define WATCH_PROFILER_H

#include "measure/counter.h"
#include "watch/events.h"
#include "watch/roster.h"

/* Set the first three; the rest starts as zero. Any save ends its work at once. It changes no number. */
struct profiler {
	struct roster *roster;
	const struct inputs *inputs;
	struct events *events;

	struct engine engine;
	struct counter counter;
	bool has_failed;
};

/* Says where the cases that have just grown did so. Its servers are set up like those of `model`. */
void profiler_explain(struct profiler *profiler, const struct counter *model, struct document *document);

/* Profiles the other cases that have been counted, for the next save to be compared with. */
void profiler_catch_up(struct profiler *profiler, const struct counter *model);

/* Ends its servers. It can be used again. */
void profiler_release(struct profiler *profiler);

#endif
