/* A program that the orchestrator starts, in a session of its own so that its whole group can be ended. */
#ifndef PROCESS_CHILD_H
#define PROCESS_CHILD_H

#include "base/strings.h"
#include "process/lifeline.h"
#include "process/link.h"
#include "protocol.h"

struct ending {
	bool happened;
	int code;
	int signal; /* 0 if it exited */
};

/* Like "exited with code 1" or "died of signal 11 (Segmentation fault)". The caller frees it. */
char *ending_describe(const struct ending *ending);

/* How to start a child. It owns all that it holds. All zero is an empty one. */
struct recipe {
	struct strings arguments;
	struct strings environment; /* empty: the orchestrator's own */
	char *directory; /* NULL: the orchestrator's own */
	/* Opened for the child as the descriptors above its channel, where they are not NULL. */
	char *files[PROTOCOL_FD_COUNT];
	/* Its standard output goes to the channel, to be read as it is, and it gets no other descriptors. */
	bool answers_on_stdout;
};

/* Adds the orchestrator's own variables, but for those whose "NAME=value" starts with one of the prefixes. */
void variables_inherit(struct strings *environment, const char *const *prefixes, size_t count);

void recipe_copy(struct recipe *copy, const struct recipe *original);
void recipe_release(struct recipe *recipe);

/* All zero is one that was never started. A started one must not move. */
struct child {
	uv_process_t *handle;
	struct link link;
	struct lifeline lifeline; /* close it for a child that ends its own children when the channel closes */
	struct ending ending;
};

/* Stop the child whether or not this fails. */
bool child_start(struct child *child, const struct recipe *recipe, struct error *error);

/* Kills its group unless it has ended, waits for it, and releases everything. */
void child_stop(struct child *child);

/* Runs it to its end, and adds its standard output. Unless it exits with 0, the error has what it complained of. */
bool child_complete(struct recipe *recipe, double seconds, struct buffer *output, struct error *error);

/* Runs a program from PATH to its end. True if it exited with 0, and `output` then has its standard output. */
bool child_run(const char *const *arguments, struct buffer *output);

#endif
