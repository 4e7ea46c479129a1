/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Copies a run of the program's instructions, with the code that counts them and records their accesses. */
#ifndef ENGINE_AMD64_COPY_H
#define ENGINE_AMD64_COPY_H

#include "emit.h"

enum {
	MOST_COPIED = 48, /* instructions in one block */
	MOST_EXITS = MOST_COPIED + 3,
	LARGEST_COPY = 16384, /* bytes */
	JUMP_TABLE_SIZE = 1 << 16,
};

/* Where copied code looks for the target of an indirect jump, which it has in SCRATCH with RCX spilled. */
static inline unsigned jump_table_index(uint64_t target)
{
	return (uint16_t)(target >> 2);
}

/* A direct jump out of the block, which the caller must give a target. */
struct copy_exit {
	uint64_t from;
	uint64_t target;
	uint8_t *distance;
};

struct copy {
	uint64_t address;
	uint64_t available; /* bytes of code at the address */
	bool records_accesses;
	bool checks_itself; /* the code may be written at any time */
	const uint32_t *jump_table;

	unsigned size; /* of the program's code that the copy depends on */
	unsigned instructions;
	unsigned exit_count;
	struct copy_exit exits[MOST_EXITS];
};

/* Set the first group of fields. The block goes on past branches, up to a jump, a call or a return. */
void copy_block(struct copy *copy, struct emitter *out);

#endif
