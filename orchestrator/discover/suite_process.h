/* The PHP process that holds the configuration and the whole suite, and answers requests. */
#ifndef DISCOVER_SUITE_PROCESS_H
#define DISCOVER_SUITE_PROCESS_H

#include "process/child.h"

/* All zero is one that was never started. */
struct suite_process {
	struct child child;
	double seconds_per_step; /* for loading one file, or for one data provider */
	bool notes_footprint; /* set before it starts */
	bool is_dismissed;
	char *activity; /* what it said it is doing, to name it if it dies or hangs */
};

/* Gets each message that comes before the answer. It does not own the message. Failing ends the request. */
typedef bool suite_listener(const json_t *message, void *context, struct error *error);

/* Sets the error for a message that Tally's PHP files cannot have sent. It is always false. */
bool suite_process_refuse_message(struct error *error);

/* Takes the request. Returns the answer for the caller to drop, or NULL. */
json_t *suite_process_ask(
	struct suite_process *process, json_t *request, suite_listener *listener, void *context, struct error *error);

/* Tells it that no request follows, so that it ends while the caller goes on. */
void suite_process_dismiss(struct suite_process *process);

/* Lets the user's shutdown functions run, if they are quick. */
void suite_process_stop(struct suite_process *process);

/* "file:line: message" from a message that has those, for the caller to free. */
char *suite_process_problem(const json_t *message);

#endif
