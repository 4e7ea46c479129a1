/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The program's registers while its copied code does not run, and the ways in and out of that code. */
#ifndef ENGINE_AMD64_MACHINE_H
#define ENGINE_AMD64_MACHINE_H

/* switch.S knows the fields by these offsets. */
#define MACHINE_FLAGS 128
#define MACHINE_CURSOR 136
#define MACHINE_VECTORS 144
#define MACHINE_DETAIL 152
#define MACHINE_SPILLED_RCX 160

/* Why the code was left. The detail is an address of the program's, unless this says otherwise. */
#define LEFT_UNLINKED 0 /* the detail is the number of a jump that has no translated target yet */
#define LEFT_UNLISTED 1 /* an indirect jump's target is not in the table */
#define LEFT_SPENT 2 /* the cursor has reached zero */
#define LEFT_STALE 3 /* the block's code has changed */
#define LEFT_FOR_VALGRIND 4 /* the next instruction cannot be copied */

#ifndef __ASSEMBLER__

#include "decode.h"

/*
 * Copied code keeps the program's registers in the real ones, except these two, which compilers use least.
 * An instruction that names one has the program's value swapped in for its time.
 */
#define CURSOR R10 /* counts up to zero: records in the trace or, where there is none, instructions */
#define SCRATCH R11

struct machine {
	uint64_t registers[16];
	uint64_t flags;
	int64_t cursor;
	void *vectors; /* the sixteen of 32 bytes */
	uint64_t detail;
	uint64_t spilled_rcx;
	uint64_t spilled_cursor;
	uint64_t thread_block;
	uint64_t instructions; /* the trace's counter on entry */
	uint32_t probe;
};

extern struct machine machine;

/* Returns a LEFT_ reason. Loading only the vectors' lower halves spares SSE code a penalty on Intel's cores. */
int machine_run(const void *code, bool has_wide_vectors);

/* Jumped to with the detail in SCRATCH. For all but the first and the last, RCX is spilled. */
extern const char leave_unlinked[], leave_unlisted[], leave_spent[], leave_stale[], leave_for_valgrind[];

/* Called on the stack that machine_run() left. Passes SCRATCH and CURSOR to probes_hit(), and changes nothing. */
extern const char machine_probe[];
extern void *machine_engine_stack;

#endif

#endif
