/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "record.h"

#include "../trace.h"
#include "machine.h"

enum {
	SHAPES_PER_STORE = sizeof(uint32_t)
};

/* The cursor is zero at the record where the trace is due to be drained. */
static struct memory_operand next_address_slot(const struct recorder *recorder)
{
	struct memory_operand slot = variable_at(&trace_addresses[TRACE_DRAIN_AT + recorder->records]);
	slot.index = CURSOR;
	slot.scale_bits = 3;
	return slot;
}

static void store_shapes(struct recorder *recorder)
{
	unsigned first = (recorder->records - 1) / SHAPES_PER_STORE * SHAPES_PER_STORE;
	struct memory_operand slot = memory_at(CURSOR, (intptr_t)&trace_shapes[TRACE_DRAIN_AT + first]);
	emit_store_constant(recorder->out, slot, recorder->pending_shapes, false);
	recorder->pending_shapes = 0;
}

static void end_record(struct recorder *recorder, unsigned size, bool writes)
{
	recorder->pending_shapes |= cache_shape(size, writes) << 8 * (recorder->records++ % SHAPES_PER_STORE);
	if (recorder->records % SHAPES_PER_STORE == 0)
		store_shapes(recorder);
}

void record_register(struct recorder *recorder, enum gpr gpr, unsigned size, bool writes)
{
	if (!recorder->records_accesses)
		return;
	emit_memory(recorder->out, STORE, gpr, next_address_slot(recorder));
	end_record(recorder, size, writes);
}

static void record_constant(struct recorder *recorder, uint64_t address, unsigned size, bool writes)
{
	if (fits_in_32_bits(address)) {
		emit_store_constant(recorder->out, next_address_slot(recorder), (uint32_t)address, true);
		end_record(recorder, size, writes);
	} else {
		emit_constant(recorder->out, SCRATCH, address);
		record_register(recorder, SCRATCH, size, writes);
	}
}

void record_instruction(struct recorder *recorder, const struct instruction *instruction)
{
	recorder->instructions++;
	if (!recorder->records_accesses)
		return;
	struct cache_fetch fetch = cache_next_fetch(&recorder->fetched_line, instruction->address, instruction->length);
	if (fetch.size)
		record_constant(recorder, fetch.address, fetch.size, false);
}

static bool is_based_on(const struct memory_operand *memory, unsigned gpr)
{
	return memory->base == gpr || memory->index == gpr;
}

void record_load_address(struct emitter *out, const struct instruction *instruction)
{
	struct memory_operand memory = instruction->memory;
	struct memory_operand sum = {.base = SCRATCH, .index = CURSOR};
	if (memory.in_thread_block && memory.base == NO_REGISTER && memory.index == NO_REGISTER) {
		/* The stack protector reads one of these in most functions. */
		emit_memory(out, LOAD, SCRATCH, variable_at(&machine.thread_block));
		emit_memory(out, LOAD_ADDRESS, SCRATCH, memory_at(SCRATCH, memory.displacement));
		return;
	}
	bool borrows_cursor = memory.in_thread_block || is_based_on(&memory, CURSOR);
	if (borrows_cursor) {
		emit_memory(out, STORE, CURSOR, variable_at(&machine.spilled_cursor));
		emit_memory(out, LOAD, CURSOR, variable_at(&machine.registers[CURSOR]));
	}
	if (is_based_on(&memory, SCRATCH))
		emit_memory(out, LOAD, SCRATCH, variable_at(&machine.registers[SCRATCH]));
	if (memory.base == RIP)
		emit_constant(out, SCRATCH, instruction->target);
	else
		emit_memory(out, LOAD_ADDRESS, SCRATCH, memory);
	if (memory.in_thread_block) {
		emit_memory(out, LOAD, CURSOR, variable_at(&machine.thread_block));
		emit_memory(out, LOAD_ADDRESS, SCRATCH, sum);
	}
	if (borrows_cursor)
		emit_memory(out, LOAD, CURSOR, variable_at(&machine.spilled_cursor));
}

void record_operand(struct recorder *recorder, const struct instruction *instruction)
{
	const struct memory_operand *memory = &instruction->memory;
	if (!recorder->records_accesses || !instruction->access_size)
		return;
	bool is_simple = !memory->in_thread_block && memory->index == NO_REGISTER;
	if (is_simple && memory->base == RIP) {
		record_constant(recorder, instruction->target, instruction->access_size, instruction->writes);
		return;
	}
	enum gpr holder = memory->base;
	if (!is_simple || memory->displacement || holder == NO_REGISTER || holder == CURSOR || holder == SCRATCH) {
		record_load_address(recorder->out, instruction);
		holder = SCRATCH;
	}
	record_register(recorder, holder, instruction->access_size, instruction->writes);
}

void record_commit_instructions(struct recorder *recorder)
{
	struct emitter *out = recorder->out;
	if (!recorder->instructions)
		return;
	if (recorder->records_accesses) {
		emit_memory(out, LOAD, SCRATCH, variable_at(&machine.instructions));
		emit_memory(out, LOAD_ADDRESS, SCRATCH, memory_at(SCRATCH, recorder->instructions));
		emit_memory(out, STORE, SCRATCH, variable_at(&machine.instructions));
	} else {
		emit_memory(out, LOAD_ADDRESS, CURSOR, memory_at(CURSOR, recorder->instructions));
	}
	recorder->instructions = 0;
}

void record_commit_accesses(struct recorder *recorder)
{
	if (!recorder->records)
		return;
	if (recorder->records % SHAPES_PER_STORE)
		store_shapes(recorder);
	emit_memory(recorder->out, LOAD_ADDRESS, CURSOR, memory_at(CURSOR, recorder->records));
	recorder->records = 0;
}
