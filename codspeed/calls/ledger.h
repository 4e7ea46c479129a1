/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Charges costs to functions and to stacks of calls. Misses are known only once the trace is drained, so
 * entering and leaving are noted with their place in the trace, and booked then.
 */
#ifndef ENGINE_CALLS_LEDGER_H
#define ENGINE_CALLS_LEDGER_H

#include "../cache.h"
#include "pub_tool_basics.h"

struct moment {
	ULong instructions; /* without those that trace_instructions still holds */
	UInt record;
};

/* A function that is only resumed makes no call. */
void ledger_enter(struct moment moment, UInt function, Bool is_call);
void ledger_leave(struct moment moment);

/* Books the trace up to the moment, which is its end. What is not collected costs nothing. */
void ledger_book(struct moment end, const struct cache_log *misses, Bool is_collected);

/* Writes what was booked as JSON, and starts again. docs/development.md has the format. */
void ledger_close(const HChar *path);

#endif
