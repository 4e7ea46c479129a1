/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The opcodes that are copied as they are. All others have an entry of zeros. */
#ifndef ENGINE_AMD64_OPCODES_H
#define ENGINE_AMD64_OPCODES_H

#include <stdint.h>

enum opcode_map {
	MAP_ONE_BYTE,
	MAP_0F,
	MAP_0F38,
	MAP_0F3A,
	MAP_COUNT
};

/* How many bytes a memory operand has. */
enum operand_size {
	NO_OPERAND, /* there is no ModRM byte */
	UNTOUCHED, /* as in lea and nop */
	BYTE,
	WORD,
	DWORD,
	QWORD,
	XMMWORD,
	INTEGER, /* 2, 4 or 8, by the prefix 0x66 and the W bit */
	SCALAR, /* 4 or 8, by the W bit */
	VECTOR, /* 16 or 32, by the L bit */
	HALF_VECTOR,
	QUARTER_VECTOR,
	EIGHTH_VECTOR,
	FLOATS, /* a vector, or by its prefix one float or one double */
};

enum immediate_size {
	NO_IMMEDIATE,
	IMMEDIATE_BYTE,
	IMMEDIATE_DWORD, /* 2 with the prefix 0x66 */
	IMMEDIATE_INTEGER, /* like INTEGER */
	OFFSET_BYTE,
	OFFSET_DWORD,
};

enum opcode_flag {
	/* The prefixes that select an instruction, in the order of the VEX prefix's field. */
	WITH_NONE = 1,
	WITH_66 = 2,
	WITH_F3 = 4,
	WITH_F2 = 8,
	WITH_ANY = 15,
	LEGACY = 16, /* it exists without a VEX prefix */
	VEX = 32, /* it exists with one */
	WRITES = 64,
	NAMES_REGISTER = 128, /* in the opcode's low bits */
};

struct opcode {
	uint8_t operation;
	uint8_t flags;
	uint8_t size;
	uint8_t immediate;
};

extern const struct opcode opcodes[MAP_COUNT][256];

#endif
