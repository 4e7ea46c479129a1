/* "tally load --pair": prints the command for another machine, and has that make the load. */
#ifndef COMMANDS_LOAD_INVITE_H
#define COMMANDS_LOAD_INVITE_H

#include "cli/options.h"
#include "load/pairing.h"

/* All zero is an empty one. */
struct invite {
	struct pair_invitation invitation;
	bool is_forwarded; /* its host is a name, or no address of this machine */
	bool listens_everywhere;
	double seconds;
};

/* Reads --listen and --expire, and refuses them without --pair. Release the invite in any case. */
bool invite_read(struct invite *invite, const struct arguments *arguments, bool needs_own_server, struct error *error);

/* Like load_measure(). */
bool invite_measure(struct invite *invite, const struct installation *installation, const struct load_plan *plan,
	const struct load_observer *observer, struct load_run *run, struct error *error);

void invite_release(struct invite *invite);

#endif
