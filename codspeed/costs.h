/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Callgrind's switches, and the costs collected while both are on. */
#ifndef ENGINE_COSTS_H
#define ENGINE_COSTS_H

#include "pub_tool_basics.h"

enum event {
	EVENT_INSTRUCTIONS,
	EVENT_SYSTEM_CALLS,
	EVENT_FIRST_LEVEL_MISSES, /* one for each kind of access */
	EVENT_LAST_LEVEL_MISSES = EVENT_FIRST_LEVEL_MISSES + 3,
	EVENT_COUNT = EVENT_LAST_LEVEL_MISSES + 3,
};

/* What may make two counts of one program differ, or one of them incomplete. */
enum sighting {
	SAW_CLOCK,
	SAW_RANDOM,
	SAW_SOCKET,
	SAW_THREAD,
	SAW_CHILD,
	SAW_UNFINISHED_CHILD,
	SIGHTING_COUNT,
};

struct costs {
	ULong of[EVENT_COUNT];
	UInt sightings; /* a bit for each */
};

/* Unlike Callgrind's, this switch keeps the translations. */
void costs_set_simulating(Bool on);
void costs_toggle_collecting(void);
Bool costs_are_collected(void);
void costs_note_system_call(void);

/* Kept for every later reading, since a case's input may come from its set-up. */
void costs_note_sighting(enum sighting sighting);

/* Brings the costs up to date. */
void costs_settle(void);

/* Returns what was collected, and starts again from zero. */
struct costs costs_take(void);

#endif
