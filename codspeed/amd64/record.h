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
	unsigned instructions; /* in the block so far, like the records */
	unsigned records;
	unsigned passed; /* how far the cursor has been moved */
	bool is_committed;
	uint8_t *shapes; /* those of the last few records, in the code */
};

/* Counts the instruction, and records its fetch. */
void record_instruction(struct recorder *recorder, const struct instruction *instruction);

/* The address is in the register. Leaves SCRATCH alone. */
void record_register(struct recorder *recorder, enum gpr gpr, unsigned size, bool writes);

void record_operand(struct recorder *recorder, const struct instruction *instruction);

/* Puts the address of the instruction's memory operand into SCRATCH. */
void record_load_address(struct emitter *out, const struct instruction *instruction);

/* Must come before any jump out of the block. Leaves SCRATCH alone. */
void record_commit(struct recorder *recorder);

/* After a commit: what follows is counted as a block of its own. */
void record_restart(struct recorder *recorder);

#endif
