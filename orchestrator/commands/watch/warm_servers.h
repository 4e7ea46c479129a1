/* Servers that outlast many counts. They fork before the user's code is loaded, so no save of that makes them stale. */
#ifndef COMMANDS_WATCH_WARM_SERVERS_H
#define COMMANDS_WATCH_WARM_SERVERS_H

#include "commands/project.h"
#include "watch/profiler.h"

/* Set the counter and the profiler as they say, except for the counter's configuration and engine. */
struct warm_servers {
	struct counter counter;
	struct profiler profiler;

	const struct project *project;
	struct engine engine;
	struct input_list foundation; /* Tally, PHP and its ini files: stop the servers if one changes */
	uint64_t program_contents;
	uint64_t server_settings; /* a hash */
	uint64_t case_settings; /* likewise */
};

void warm_servers_open(struct warm_servers *servers, const struct project *project, struct inputs *inputs);

/* Stops them if the project's configuration calls for that. Returns whether it may give the cases other results. */
bool warm_servers_follow_configuration(struct warm_servers *servers);

/* It does nothing if they run, and a failure leaves them stopped. */
bool warm_servers_start(struct warm_servers *servers, struct error *error);
void warm_servers_stop(struct warm_servers *servers);

/* Fails if another version of Tally has taken the place of this one. */
bool warm_servers_check_program(const struct warm_servers *servers, struct error *error);

/* Keeps the workspace small, which may stop them, and keeps their inputs from the next inputs_prune(). */
void warm_servers_tidy(struct warm_servers *servers);

void warm_servers_release(struct warm_servers *servers);

#endif
