/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Writes the few x86-64 instructions that the engine adds. None of them changes the flags. */
#ifndef ENGINE_AMD64_EMIT_H
#define ENGINE_AMD64_EMIT_H

#include "decode.h"

/* Code and the engine's variables lie in the lowest 2 GiB, so 32 bits address them all. */
struct emitter {
	uint8_t *at;
};

enum memory_opcode {
	STORE = 0x89,
	LOAD = 0x8B,
	LOAD_ADDRESS = 0x8D
};

static inline bool fits_in_32_bits(uint64_t value)
{
	return (int64_t)value == (int32_t)value;
}

static inline struct memory_operand memory_at(enum gpr base, int64_t displacement)
{
	return (struct memory_operand){.base = base, .index = NO_REGISTER, .displacement = (int32_t)displacement};
}

static inline struct memory_operand variable_at(const void *variable)
{
	return memory_at(NO_REGISTER, (intptr_t)variable);
}

void emit_bytes(struct emitter *out, const void *bytes, unsigned count);
#define EMIT(out, ...) emit_bytes((out), (const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__}))
void emit_32(struct emitter *out, uint32_t value);

/* On all 64 bits of the register. The operand is not relative to RIP. */
void emit_memory(struct emitter *out, enum memory_opcode opcode, enum gpr gpr, struct memory_operand memory);

/* Stores 1 or 4 bytes, or 8 with the sign extended. */
void emit_store_constant(struct emitter *out, struct memory_operand memory, uint32_t value, unsigned size);
void emit_constant(struct emitter *out, enum gpr gpr, uint64_t value);

/* Each returns where its distance is, for emit_retarget(). */
uint8_t *emit_jump(struct emitter *out, const void *target);
uint8_t *emit_branch(struct emitter *out, unsigned condition, const void *target);
void emit_retarget(uint8_t *distance, const void *target);

void emit_call(struct emitter *out, const void *target);

/* "jrcxz", the one branch that needs no flags. It goes to where emit_land() is called, at most 127 bytes on. */
uint8_t *emit_skip_if_rcx_is_zero(struct emitter *out);
void emit_land(const struct emitter *out, uint8_t *skip);

#endif
