/* What becomes of judged cases, whether they were just counted or read from results: a report, or new numbers. */
#ifndef COMMANDS_GATE_H
#define COMMANDS_GATE_H

#include "commands/commands.h"
#include "results/lock.h"

/* Set the project; the rest starts as zero. */
struct gate {
	struct project *project;
	json_t *environment; /* where the numbers were measured */
	json_t *against; /* the "name" and "commit" of what gave the expected numbers; NULL if the source did */
	struct lock lock;
	struct strings environment_changes;
	struct strings problems; /* with the results */
	bool has_accepted;
};

/* Takes the environment, and compares it with the lock file's. */
bool gate_open(struct gate *gate, json_t *environment, struct error *error);

/* Why the selection's name keeps a run from passing, or NULL. The caller frees it. */
char *gate_unknown_name(const struct gate *gate);

/* Comes before all that can fail, so that CI cannot publish an earlier report. It spares the results in `kept`. */
void gate_discard_report(const char *request, const char *kept);

/* Whether the reports can be written, and spare the results. `kept` is where those are, or NULL. */
bool gate_check_reports(const struct gate *gate, const char *kept, struct error *error);

enum exit_code gate_report(const struct gate *gate, const char *kept, struct error *error);

/* What can be said of accepting before the cases have numbers. */
bool gate_may_accept(const struct gate *gate, struct error *error);

/* Adds to `out` what it did, or the patch of a dry run. */
enum exit_code gate_accept(struct gate *gate, struct buffer *out, struct error *error);

/* Fails, and names them, if some cases still fail after accepting. */
bool gate_is_settled(const struct gate *gate, struct error *error);

void gate_release(struct gate *gate);

#endif
