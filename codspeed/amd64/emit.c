/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "emit.h"

enum {
	REX = 0x40,
	REX_W = 8
};

void emit_bytes(struct emitter *out, const void *bytes, unsigned count)
{
	uint8_t *at = out->at;
	for (unsigned i = 0; i < count; i++)
		at[i] = ((const uint8_t *)bytes)[i];
	out->at = at + count;
}

void emit_32(struct emitter *out, uint32_t value)
{
	__builtin_memcpy(out->at, &value, sizeof value);
	out->at += sizeof value;
}

static unsigned high_bit(unsigned gpr)
{
	return gpr >> 3 & 1;
}

static void emit_with_operand(
	struct emitter *out, bool wide, uint8_t opcode, unsigned field, struct memory_operand memory)
{
	bool has_base = memory.base != NO_REGISTER;
	bool has_index = memory.index != NO_REGISTER;
	unsigned mode = memory.displacement == (int8_t)memory.displacement ? 1 : 2;
	if (!has_base || (!memory.displacement && (memory.base & 7) != RBP))
		mode = 0;
	bool has_sib = has_index || !has_base || (memory.base & 7) == RSP;
	EMIT(out, REX | wide * REX_W | high_bit(field) << 2 | high_bit(memory.index) << 1 | high_bit(memory.base),
		opcode, mode << 6 | (field & 7) << 3 | (has_sib ? RSP : memory.base & 7));
	if (has_sib)
		EMIT(out,
			memory.scale_bits << 6 | (has_index ? memory.index & 7 : RSP) << 3 |
				(has_base ? memory.base & 7 : RBP));
	if (mode == 1)
		EMIT(out, memory.displacement);
	else if (mode == 2 || !has_base)
		emit_32(out, memory.displacement);
}

void emit_memory(struct emitter *out, enum memory_opcode opcode, enum gpr gpr, struct memory_operand memory)
{
	emit_with_operand(out, true, opcode, gpr, memory);
}

void emit_store_constant(struct emitter *out, struct memory_operand memory, uint32_t value, unsigned size)
{
	emit_with_operand(out, size == 8, size == 1 ? 0xC6 : 0xC7, 0, memory);
	emit_bytes(out, &value, size == 1 ? 1 : sizeof value);
}

void emit_constant(struct emitter *out, enum gpr gpr, uint64_t value)
{
	bool wide = value >> 32;
	EMIT(out, REX | wide * REX_W | high_bit(gpr), 0xB8 | (gpr & 7));
	emit_32(out, (uint32_t)value);
	if (wide)
		emit_32(out, value >> 32);
}

void emit_retarget(uint8_t *distance, const void *target)
{
	emit_32(&(struct emitter){distance}, (uint32_t)((uintptr_t)target - (uintptr_t)distance - sizeof(uint32_t)));
}

static uint8_t *emit_distance(struct emitter *out, const void *target)
{
	uint8_t *distance = out->at;
	out->at += sizeof(uint32_t);
	emit_retarget(distance, target);
	return distance;
}

uint8_t *emit_jump(struct emitter *out, const void *target)
{
	EMIT(out, 0xE9);
	return emit_distance(out, target);
}

void emit_call(struct emitter *out, const void *target)
{
	EMIT(out, 0xE8);
	emit_distance(out, target);
}

uint8_t *emit_branch(struct emitter *out, unsigned condition, const void *target)
{
	EMIT(out, 0x0F, 0x80 | condition);
	return emit_distance(out, target);
}

uint8_t *emit_skip_if_rcx_is_zero(struct emitter *out)
{
	EMIT(out, 0xE3, 0);
	return out->at - 1;
}

void emit_land(const struct emitter *out, uint8_t *skip)
{
	*skip = (uint8_t)(out->at - skip - 1);
}
