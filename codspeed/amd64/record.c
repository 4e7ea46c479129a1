/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "record.h"

#include "../trace.h"
#include "machine.h"

enum {
	SHAPES_PER_STORE = sizeof(uint32_t)
};

/* The cursor is zero at the record where the trace is due to be drained. */
static ptrdiff_t index_of(const struct recorder *recorder, unsigned record)
{
	return TRACE_DRAIN_AT + (ptrdiff_t)record - recorder->passed;
}

static struct memory_operand next_address_slot(const struct recorder *recorder)
{
	struct memory_operand slot = variable_at(&trace_addresses[index_of(recorder, recorder->records)]);
	slot.index = CURSOR;
	slot.scale_bits = 3;
	return slot;
}

/* One store writes the shapes of this record and of the next three, which are filled in as they come. */
static void end_record(struct recorder *recorder, unsigned size, bool writes)
{
	if (recorder->records % SHAPES_PER_STORE == 0) {
		const uint8_t *slot = &trace_shapes[index_of(recorder, recorder->records)];
		emit_store_constant(recorder->out, memory_at(CURSOR, (intptr_t)slot), 0, 4);
		recorder->shapes = recorder->out->at - SHAPES_PER_STORE;
	}
	recorder->shapes[recorder->records++ % SHAPES_PER_STORE] = cache_shape(size, writes);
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
		emit_store_constant(recorder->out, next_address_slot(recorder), (uint32_t)address, 8);
		end_record(recorder, size, writes);
	} else {
		emit_constant(recorder->out, SCRATCH, address);
		record_register(recorder, SCRATCH, size, writes);
	}
}

void record_instruction(struct recorder *recorder, const struct instruction *instruction)
{
	recorder->instructions++;
	recorder->is_committed = false;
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

void record_commit(struct recorder *recorder)
{
	if (recorder->records_accesses && !recorder->is_committed) {
		const uint8_t *slot = &trace_instructions[index_of(recorder, 0)];
		emit_store_constant(recorder->out, memory_at(CURSOR, (intptr_t)slot), recorder->instructions, 1);
	}
	unsigned reached = recorder->records_accesses ? recorder->records : recorder->instructions;
	if (reached > recorder->passed)
		emit_memory(recorder->out, LOAD_ADDRESS, CURSOR, memory_at(CURSOR, reached - recorder->passed));
	recorder->passed = reached;
	recorder->is_committed = true;
}

void record_restart(struct recorder *recorder)
{
	*recorder = (struct recorder){recorder->out, recorder->records_accesses, .is_committed = true};
}
