/*
 * Keeps a project's suite loaded while its files change. PHP cannot load a class twice, so each time takes a fresh
 * process. One waits with the configuration read, and loads only the benchmark files that a change concerns.
 */
#ifndef COMMANDS_WATCH_RELOADING_H
#define COMMANDS_WATCH_RELOADING_H

#include "commands/project.h"
#include "watch/roster.h"

/* Set the project, which needs its selection, installation and workspace, and the inputs. The rest starts as zero. */
struct reloading {
	struct project *project; /* it gets the configuration of each whole load */
	struct inputs *inputs;
	bool needs_whole; /* the caller may set it */
	bool is_provisional; /* files that were not loaded again may have changed their meaning too */
	bool has_preloaded_code;
	bool is_misused; /* the last failure came from the command line */

	struct load *whole;
	struct load *patch; /* of the files below, which count for nothing in `whole` */
	struct strings patched_files;
	bool needs_patch;
	struct load *spare;
	struct input_list failure_inputs;
	struct {
		struct load **items;
		size_t count;
	} retired;
};

/* Takes note of the inputs that are marked as changed. After a provisional load the whole suite is due. */
void reloading_note_changes(struct reloading *reloading, const struct roster *roster);

bool reloading_is_due(const struct reloading *reloading);

/* Loads what is due, and adds the selected cases. The earlier ones exist until reloading_free_retired(), or after a
 * failure. */
bool reloading_run(struct reloading *reloading, struct cases *selected, struct error *error);

/* Has each case judged by the process that knows its policy. */
bool reloading_judge(struct reloading *reloading, const struct cases *cases, struct error *error);

/* Adds to the inputs what the new processes have used, which includes the policies of the cases judged. */
void reloading_note_inputs(struct reloading *reloading);

/* For when PHP's own settings have changed. */
void reloading_drop_spare(struct reloading *reloading);

/* Starts the process for the next load. It runs the user's code. */
void reloading_prepare_spare(struct reloading *reloading);

/* Ends the processes that have been replaced. */
void reloading_free_retired(struct reloading *reloading);

/* Keeps the inputs from the next inputs_prune(). */
void reloading_keep_inputs(const struct reloading *reloading);

void reloading_release(struct reloading *reloading);

#endif
