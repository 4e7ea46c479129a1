/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "probes.h"

#include "../calls/calls.h"
#include "../trace.h"
#include "machine.h"

void probes_hit(uint64_t scratch, int64_t cursor)
{
	struct moment moment = {machine.instructions, cursor + TRACE_DRAIN_AT};
	calls_probe(machine.probe, scratch, machine.registers[RSP], moment);
}

/* The call runs on the engine's stack, since the program may keep data below its own. */
static void emit_probe(struct emitter *out, enum probe probe)
{
	emit_store_constant(out, variable_at(&machine.probe), probe, sizeof machine.probe);
	emit_memory(out, STORE, RSP, variable_at(&machine.registers[RSP]));
	emit_memory(out, LOAD, RSP, variable_at(&machine_engine_stack));
	emit_call(out, machine_probe);
	emit_memory(out, LOAD, RSP, variable_at(&machine.registers[RSP]));
}

/* Leaves RCX zero if the register holds what the variable negates. */
static void compare(struct emitter *out, enum gpr gpr, const Addr *negated)
{
	emit_memory(out, LOAD, RCX, variable_at(negated));
	emit_memory(out, LOAD_ADDRESS, RCX, (struct memory_operand){.base = gpr, .index = RCX});
}

static void look_at_frame(struct recorder *recorder, bool returns)
{
	struct emitter *out = recorder->out;
	record_commit(recorder);
	emit_memory(out, STORE, RCX, variable_at(&machine.spilled_rcx));
	emit_constant(out, SCRATCH, frames_watched);
	emit_memory(out, LOAD, SCRATCH, memory_at(SCRATCH, 0));
	compare(out, SCRATCH, &frames_negated_current);
	uint8_t *same = emit_skip_if_rcx_is_zero(out);
	emit_probe(out, PROBE_FRAME);
	emit_land(out, same);
	if (returns) {
		compare(out, RSP, &shadow_negated_return);
		EMIT(out, 0xE3, 2, 0xEB, 0); /* jrcxz over a jump past the probe */
		uint8_t *other = out->at - 1;
		emit_probe(out, PROBE_RETURN);
		emit_land(out, other);
	}
	emit_memory(out, LOAD, RCX, variable_at(&machine.spilled_rcx));
}

void probes_at_entry(struct recorder *recorder, uint64_t address)
{
	if (!recorder->records_accesses || !calls_probe_entry_of(address))
		return;
	emit_constant(recorder->out, SCRATCH, address);
	emit_probe(recorder->out, PROBE_ENTRY);
}

void probes_after_store(struct recorder *recorder, const struct instruction *instruction)
{
	const struct memory_operand *memory = &instruction->memory;
	if (!recorder->records_accesses || !instruction->writes || instruction->access_size != sizeof(Addr) ||
		memory->base == RSP || !calls_probe_stores_of(instruction->address))
		return;
	look_at_frame(recorder, false);
	record_restart(recorder);
}

void probes_before_transfer(struct recorder *recorder, const struct instruction *instruction)
{
	bool returns = instruction->operation == OPERATION_RETURN;
	if (!recorder->records_accesses || (instruction->operation == OPERATION_JUMP && !instruction->has_operand))
		return;
	if (frames_watched) {
		look_at_frame(recorder, returns);
	} else if (returns && calls_follow_native()) {
		record_commit(recorder);
		emit_probe(recorder->out, PROBE_RETURN);
	}
}

void probes_after_transfer(struct recorder *recorder, const struct instruction *instruction)
{
	uint64_t target = instruction->has_operand ? 0 : instruction->target;
	if (!recorder->records_accesses || instruction->operation == OPERATION_RETURN ||
		!calls_probe_target(instruction->address, target, instruction->operation == OPERATION_CALL))
		return;
	record_commit(recorder);
	if (target)
		emit_constant(recorder->out, SCRATCH, target);
	emit_probe(recorder->out, PROBE_ENTRY);
}
