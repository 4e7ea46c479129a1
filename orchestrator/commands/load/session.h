/* One load test as the arguments say, with its progress on stderr. */
#ifndef COMMANDS_LOAD_SESSION_H
#define COMMANDS_LOAD_SESSION_H

#include "commands/load/invite.h"
#include "commands/load/planning.h"
#include "model/load.h"

/* All zero is a closed one. */
struct load_session {
	struct project *project;
	struct planning planning;
	struct invite invite; /* empty without --pair */
};

/*
 * Reads and checks all that says what to load, and contacts nothing. The project need not be open. For "tally machine"
 * that is --app or the own server, whatever the operands and tally.php say. Close the session in any case.
 */
bool load_session_open(struct load_session *session, struct project *project, struct error *error);

/* Call it once. It fails as load_measure() does, and has stopped all that it started. Release the run in any case. */
bool load_session_run(struct load_session *session, struct load_run *run, struct error *error);

void load_session_close(struct load_session *session);

#endif
