/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * A fork's new translations would die with it. So it appends their machine code to a file, and the
 * server adopts them before it forks again, without translating or running anything.
 */
#ifndef ENGINE_HANDBACK_H
#define ENGINE_HANDBACK_H

#include "pub_tool_basics.h"

void handback_init(void);

/* A block of a file's code was copied, or `is_listed` for indirect jumps. */
void handback_note_block(Addr address, Bool records_accesses, Bool is_listed);

/* From here on this process translates in another way than the server. */
void handback_stop(void);

/* Writes what this fork has not handed back yet. */
void handback_flush(void);

#endif
