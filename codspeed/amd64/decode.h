/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Reads as much of an x86-64 instruction as it takes to copy it and to know its accesses. Needs no Valgrind. */
#ifndef ENGINE_AMD64_DECODE_H
#define ENGINE_AMD64_DECODE_H

#include <stdbool.h>
#include <stdint.h>

enum gpr {
	RAX,
	RCX,
	RDX,
	RBX,
	RSP,
	RBP,
	RSI,
	RDI,
	R8,
	R9,
	R10,
	R11,
	R12,
	R13,
	R14,
	R15,
	NO_REGISTER,
	RIP,
};

enum {
	LONGEST_INSTRUCTION = 15
};

enum operation {
	OPERATION_OTHER, /* left to Valgrind: system calls, x87, MMX, cpuid, and all that is not known here */
	OPERATION_PLAIN, /* touches no memory but its operand, and goes on to the next instruction */
	OPERATION_PUSH,
	OPERATION_POP,
	OPERATION_LEAVE,
	OPERATION_STRING,
	OPERATION_BRANCH,
	OPERATION_JUMP,
	OPERATION_CALL,
	OPERATION_RETURN,
};

struct memory_operand {
	uint8_t base;
	uint8_t index;
	uint8_t scale_bits;
	bool in_thread_block; /* the fs prefix */
	int32_t displacement;
};

struct instruction {
	uint64_t address;
	uint8_t length;
	uint8_t operation;
	uint8_t opcode;
	uint8_t repeat; /* the prefix 0xF2 or 0xF3, or 0 */
	uint16_t registers; /* a bit for each register number that it names, of whatever kind of register */

	bool has_operand; /* it has a ModRM byte, so a jump or a call is indirect */
	uint8_t operand_register; /* NO_REGISTER if the operand is memory */
	struct memory_operand memory;
	uint8_t displacement_at; /* where the displacement is among the bytes */
	uint8_t access_size; /* of the memory operand or of a string's element; 0 if it is not accessed */
	bool writes;

	uint64_t target; /* of a direct jump or of an operand relative to RIP */
};

/* `bytes` are those at `address`, of which `available` may be read. */
void instruction_decode(struct instruction *instruction, const uint8_t *bytes, uint64_t available, uint64_t address);

#endif
