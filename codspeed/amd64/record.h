/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Writes the code that fills the trace. */
#ifndef ENGINE_AMD64_RECORD_H
#define ENGINE_AMD64_RECORD_H

#include "emit.h"

/* Set the first two fields; the rest starts as zero. What it writes may change SCRATCH unless a comment denies it. */
struct recorder {
	struct emitter *out;
	bool records_accesses;

	uint64_t fetched_line;
	unsigned instructions; /* not yet added to the count */
	unsigned records; /* that the cursor has not passed yet */
	uint32_t pending_shapes;
};

/* Counts the instruction, and records its fetch. */
void record_instruction(struct recorder *recorder, const struct instruction *instruction);

/* The address is in the register. Leaves SCRATCH alone. */
void record_register(struct recorder *recorder, enum gpr gpr, unsigned size, bool writes);

void record_operand(struct recorder *recorder, const struct instruction *instruction);

/* Puts the address of the instruction's memory operand into SCRATCH. */
void record_load_address(struct emitter *out, const struct instruction *instruction);

/* Both must come before any jump out of the block. The second leaves SCRATCH alone. */
void record_commit_instructions(struct recorder *recorder);
void record_commit_accesses(struct recorder *recorder);

#endif
