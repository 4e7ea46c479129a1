/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The copied blocks and the jumps between them. There is a set that records accesses and one that only counts. */
#ifndef ENGINE_AMD64_BLOCKS_H
#define ENGINE_AMD64_BLOCKS_H

#include "pub_tool_basics.h"

/*
 * Where to enter the copy of the code at this address, which is made if need be. NULL if the address
 * is Valgrind's to run. `reason` and `detail` say how the code was left last, so that it need not be
 * left for that reason again.
 */
const void *blocks_find(Addr address, Bool records_accesses, Int reason, UWord detail);

/* The address that a LEFT_UNLINKED jump goes to. */
Addr blocks_target_of(UWord jump);

/* Makes the block that a fork has needed, ready for indirect jumps if `listed`. */
void blocks_adopt(Addr address, Bool records_accesses, Bool listed);

/* Links every jump whose target is there by now, so that no fork has to. */
void blocks_link_all(void);

enum change {
	NOW_NOT_CODE, /* it cannot be run until it is protected anew */
	NOW_FIXED_CODE, /* it can be run, but not written */
	NOW_ANYTHING,
};

/* The program has mapped, unmapped or protected this range. */
void blocks_note_change(Addr start, SizeT size, enum change change);

/* Returns whether the memory for code could be had. */
Bool blocks_init(void);

#endif
