/*
 * Keeps a project's suite loaded while its files change. PHP cannot load a class twice, so each time takes a fresh
 * process. One waits, and if only benchmark files have changed it loads only those.
 */
#ifndef COMMANDS_RELOADING_H
#define COMMANDS_RELOADING_H

#include "commands/project.h"
#include "watch/inputs.h"

/* Set the project, which needs its selection, installation and workspace, and the inputs. The rest starts as zero. */
struct reloading {
	struct project *project; /* it gets the configuration of each whole load */
	struct inputs *inputs;
	bool needs_whole; /* the caller may set it */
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

/* Whether a case of another file has loaded this benchmark file. */
typedef bool reloading_is_shared(const struct input *file, void *context);

/* Takes note of the inputs that are marked as changed. */
void reloading_note_changes(struct reloading *reloading, reloading_is_shared *is_shared, void *context);

bool reloading_is_due(const struct reloading *reloading);

/* Loads what is due, and adds the selected cases. The earlier ones exist until reloading_tidy(), or after a failure. */
bool reloading_run(struct reloading *reloading, struct cases *selected, struct error *error);

/* Has each case judged by the process that knows its policy. */
bool reloading_judge(struct reloading *reloading, const struct cases *cases, struct error *error);

/* Adds to the inputs what the new processes have used, which includes the policies of the cases judged. */
void reloading_note_inputs(struct reloading *reloading);

/* For when PHP's own settings have changed. */
void reloading_drop_spare(struct reloading *reloading);

/* The work that can wait until the numbers are shown. It keeps the inputs from the next inputs_prune(). */
void reloading_tidy(struct reloading *reloading);

void reloading_release(struct reloading *reloading);

#endif
