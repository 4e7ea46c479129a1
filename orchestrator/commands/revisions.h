/* Counts a project's cases in one version of it after another, on one set of servers. */
#ifndef COMMANDS_REVISIONS_H
#define COMMANDS_REVISIONS_H

#include "commands/project.h"
#include "revision/side.h"

/* Set the project, and the engine's attribution for profiles; the rest starts as zero. It must not move. */
struct revisions {
	struct project *project;
	struct stage stage;
	struct engine engine;
	struct counter counter;
};

/* Opens the project, whose selection has been read, and its repository. Release the revisions in any case. */
bool revisions_open(struct revisions *revisions, struct error *error);

/* In place of that and revisions_discover(), for a project that has its cases and wants only their profiles. */
bool revisions_open_for_profiles(struct revisions *revisions, struct error *error);

/* Selects the cases of all shards. They lose what the source expects of them. */
bool revisions_discover(struct revisions *revisions, struct error *error);

/* Counts in whatever stage_show() has put in the tree. Release the side in any case. */
bool revisions_count(struct revisions *revisions, const struct cases *cases, const struct counter_listener *listener,
	struct side *side, struct error *error);

/* From now on each count comes with a profile, from Tally's own engine. */
void revisions_begin_profiling(struct revisions *revisions);

/* Gives cases the `earlier_profile` of the commit, or today's `profile` for NULL, if they lack it and nothing fails. */
void revisions_profile(struct revisions *revisions, const char *commit, const struct cases *cases);

void revisions_release(struct revisions *revisions);

#endif
