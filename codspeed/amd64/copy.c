/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "copy.h"

#include "machine.h"
#include "probes.h"

enum {
	STACK_SLOT = 8,
	IF_EQUAL = 4,
	IF_NOT_EQUAL = 5,
	SLOTS_PER_LINE = 8
};

struct copier {
	struct copy *copy;
	struct emitter *out;
	struct recorder recorder;
	uint64_t address; /* of the instruction at hand */
	unsigned unrecorded_slots;
};

static const uint8_t *bytes_of(const struct instruction *instruction)
{
	return (const uint8_t *)instruction->address;
}

static uint64_t end_of(const struct instruction *instruction)
{
	return instruction->address + instruction->length;
}

static void note_exit(struct copier *copier, uint8_t *distance, uint64_t target)
{
	copier->copy->exits[copier->copy->exit_count++] = (struct copy_exit){copier->address, target, distance};
}

static void jump_to(struct copier *copier, uint64_t target)
{
	record_commit(&copier->recorder);
	note_exit(copier, emit_jump(copier->out, copier->out->at), target);
}

static void branch_to(struct copier *copier, unsigned condition, uint64_t target)
{
	record_commit(&copier->recorder);
	note_exit(copier, emit_branch(copier->out, condition, copier->out->at), target);
}

static void copy_bytes(struct emitter *out, const struct instruction *instruction)
{
	bool names_cursor = instruction->registers & 1U << CURSOR;
	bool names_scratch = instruction->registers & 1U << SCRATCH;
	if (names_cursor) {
		emit_memory(out, STORE, CURSOR, variable_at(&machine.spilled_cursor));
		emit_memory(out, LOAD, CURSOR, variable_at(&machine.registers[CURSOR]));
	}
	if (names_scratch)
		emit_memory(out, LOAD, SCRATCH, variable_at(&machine.registers[SCRATCH]));
	uint8_t *start = out->at;
	emit_bytes(out, bytes_of(instruction), instruction->length);
	if (instruction->memory.base == RIP)
		emit_32(&(struct emitter){start + instruction->displacement_at},
			instruction->target - (uintptr_t)out->at);
	if (names_scratch)
		emit_memory(out, STORE, SCRATCH, variable_at(&machine.registers[SCRATCH]));
	if (names_cursor) {
		emit_memory(out, STORE, CURSOR, variable_at(&machine.registers[CURSOR]));
		emit_memory(out, LOAD, CURSOR, variable_at(&machine.spilled_cursor));
	}
}

static bool moves_one_slot(const struct instruction *instruction, enum operation operation)
{
	return instruction && instruction->operation == operation && !instruction->has_operand &&
		!(instruction->registers & 1U << RSP);
}

/* Within a row of pushes or pops, those between two recorded ones less than a line apart can only hit. */
static void record_stack_slot(struct copier *copier, const struct instruction *instruction, bool is_first)
{
	enum operation operation = instruction->operation;
	bool is_inside = moves_one_slot(is_first ? 0 : instruction - 1, operation) &&
		moves_one_slot(instruction, operation) && moves_one_slot(instruction + 1, operation);
	copier->unrecorded_slots = is_inside ? (copier->unrecorded_slots + 1) % SLOTS_PER_LINE : 0;
	if (!copier->unrecorded_slots)
		record_register(&copier->recorder, RSP, STACK_SLOT, operation == OPERATION_PUSH);
}

static void push_return_address(struct copier *copier, const struct instruction *call)
{
	EMIT(copier->out, 0x68); /* push */
	emit_32(copier->out, (uint32_t)end_of(call));
	if (!fits_in_32_bits(end_of(call)))
		emit_store_constant(copier->out, memory_at(RSP, 4), end_of(call) >> 32, 4);
	record_register(&copier->recorder, RSP, STACK_SLOT, true);
}

static void load_target(struct copier *copier, const struct instruction *instruction)
{
	struct emitter *out = copier->out;
	enum gpr holder = instruction->operand_register;
	if (instruction->operation == OPERATION_RETURN) {
		record_register(&copier->recorder, RSP, STACK_SLOT, false);
		EMIT(out, 0x41, 0x5B); /* pop %r11 */
	} else if (holder == NO_REGISTER) {
		record_load_address(out, instruction);
		record_register(&copier->recorder, SCRATCH, instruction->access_size, false);
		emit_memory(out, LOAD, SCRATCH, memory_at(SCRATCH, 0));
	} else if (holder == CURSOR || holder == SCRATCH) {
		emit_memory(out, LOAD, SCRATCH, variable_at(&machine.registers[holder]));
	} else {
		emit_memory(out, LOAD_ADDRESS, SCRATCH, memory_at(holder, 0));
	}
}

/* Each jump has an indirect jump of its own, which the processor predicts far better than one that all share. */
static void jump_indirectly(struct copier *copier, const struct instruction *instruction)
{
	struct emitter *out = copier->out;
	load_target(copier, instruction);
	if (instruction->operation == OPERATION_CALL)
		push_return_address(copier, instruction);
	probes_after_transfer(&copier->recorder, instruction);
	record_commit(&copier->recorder);
	emit_memory(out, STORE, RCX, variable_at(&machine.spilled_rcx));
	EMIT(out, 0xC4, 0xC3, 0x7B, 0xF0, 0xCB, 2); /* rorx $2, %r11d, %ecx: see jump_table_index() */
	EMIT(out, 0x0F, 0xB7, 0xC9); /* movzwl %cx, %ecx */
	EMIT(out, 0x8B, 0x0C, 0x8D); /* mov table(,%rcx,4), %ecx */
	emit_32(out, (uintptr_t)copier->copy->jump_table);
	EMIT(out, 0xFF, 0xE1); /* jmp *%rcx */
}

static bool compares_strings(const struct instruction *instruction)
{
	return (instruction->opcode & 0xF6) == 0xA6;
}

static void copy_string_step(struct copier *copier, const struct instruction *instruction)
{
	enum {
		MOVS = 0xA4,
		CMPS = 0xA6,
		LODS = 0xAC
	};
	unsigned kind = instruction->opcode & ~1U;
	if (kind == MOVS || kind == CMPS || kind == LODS)
		record_register(&copier->recorder, RSI, instruction->access_size, false);
	if (kind != LODS)
		record_register(&copier->recorder, RDI, instruction->access_size, !compares_strings(instruction));
	for (unsigned i = 0; i < instruction->length; i++)
		if ((bytes_of(instruction)[i] | 1) != 0xF3)
			EMIT(copier->out, bytes_of(instruction)[i]);
}

/* Valgrind runs a repeated instruction once for each element and once more to find RCX zero, and counts it so. */
static void copy_repeated_string(struct copier *copier, const struct instruction *instruction)
{
	struct emitter *out = copier->out;
	record_commit(&copier->recorder);
	EMIT(out, 0xE3, 2, 0xEB, 5); /* jrcxz to the next jump, or else step over it */
	jump_to(copier, end_of(instruction));
	copy_string_step(copier, instruction);
	emit_memory(out, LOAD_ADDRESS, RCX, memory_at(RCX, -1));
	if (compares_strings(instruction))
		branch_to(copier, instruction->repeat == 0xF3 ? IF_NOT_EQUAL : IF_EQUAL, end_of(instruction));
	jump_to(copier, instruction->address);
}

static void copy_transfer(struct copier *copier, const struct instruction *instruction)
{
	probes_before_transfer(&copier->recorder, instruction);
	if (instruction->has_operand || instruction->operation == OPERATION_RETURN) {
		jump_indirectly(copier, instruction);
		return;
	}
	if (instruction->operation == OPERATION_CALL)
		push_return_address(copier, instruction);
	probes_after_transfer(&copier->recorder, instruction);
	jump_to(copier, instruction->target);
}

static void copy_instruction(struct copier *copier, const struct instruction *instruction, bool is_first)
{
	copier->address = instruction->address;
	record_instruction(&copier->recorder, instruction);
	switch (instruction->operation) {
	case OPERATION_PLAIN:
	case OPERATION_PUSH:
		record_operand(&copier->recorder, instruction);
		copy_bytes(copier->out, instruction);
		if (instruction->operation == OPERATION_PUSH)
			record_stack_slot(copier, instruction, is_first);
		else
			probes_after_store(&copier->recorder, instruction);
		break;
	case OPERATION_POP:
		record_stack_slot(copier, instruction, is_first);
		copy_bytes(copier->out, instruction);
		record_operand(&copier->recorder, instruction); /* its address is from after the pop */
		break;
	case OPERATION_LEAVE:
		record_register(&copier->recorder, RBP, STACK_SLOT, false);
		copy_bytes(copier->out, instruction);
		break;
	case OPERATION_STRING:
		(instruction->repeat ? copy_repeated_string : copy_string_step)(copier, instruction);
		break;
	case OPERATION_BRANCH:
		branch_to(copier, instruction->opcode & 15, instruction->target);
		break;
	default:
		copy_transfer(copier, instruction);
		break;
	}
}

static bool ends_block(const struct instruction *instruction)
{
	return instruction->operation > OPERATION_BRANCH ||
		(instruction->operation == OPERATION_STRING && instruction->repeat);
}

/* All copies lie within 2 GiB above address 0, and from there only the lowest addresses are always within reach. */
static bool can_copy(const struct instruction *instruction)
{
	return instruction->operation != OPERATION_OTHER &&
		(instruction->memory.base != RIP || instruction->operation > OPERATION_BRANCH ||
			instruction->target >> 31 == 0);
}

/* The instructions are followed by one that is OPERATION_OTHER. Returns whether the block ends for that reason. */
static bool decode_block(struct copy *copy, struct instruction *instructions)
{
	/* The check is paid on every entry, so it should not cover what a branch may skip. */
	unsigned last_operation = copy->checks_itself ? OPERATION_BRANCH : OPERATION_RETURN;
	bool can_go_on = true;
	for (copy->instructions = copy->size = 0; copy->instructions < MOST_COPIED;) {
		struct instruction *instruction = &instructions[copy->instructions];
		uint64_t address = copy->address + copy->size;
		instruction_decode(instruction, (const uint8_t *)address, copy->available - copy->size, address);
		can_go_on = can_copy(instruction);
		if (!can_go_on)
			break;
		copy->instructions++;
		copy->size += instruction->length;
		if (ends_block(instruction) || instruction->operation == last_operation)
			break;
	}
	instructions[copy->instructions].operation = OPERATION_OTHER;
	return !can_go_on;
}

/* Compares whole aligned words, which cannot reach into another page. */
static void check_for_changes(const struct copy *copy, struct emitter *out)
{
	emit_memory(out, STORE, RCX, variable_at(&machine.spilled_rcx));
	for (uint64_t word = copy->address & ~7UL; word < copy->address + copy->size; word += 8) {
		emit_constant(out, SCRATCH, -*(const uint64_t *)word);
		emit_constant(out, RCX, word);
		emit_memory(out, LOAD, RCX, memory_at(RCX, 0));
		emit_memory(out, LOAD_ADDRESS, RCX, (struct memory_operand){.base = RCX, .index = SCRATCH});
		uint8_t *same = emit_skip_if_rcx_is_zero(out);
		emit_constant(out, SCRATCH, copy->address);
		emit_jump(out, leave_stale);
		emit_land(out, same);
	}
	emit_memory(out, LOAD, RCX, variable_at(&machine.spilled_rcx));
}

void copy_block(struct copy *copy, struct emitter *out)
{
	struct instruction instructions[MOST_COPIED + 1];
	struct copier copier = {copy, out, .recorder = {out, copy->records_accesses}};
	bool needs_valgrind = decode_block(copy, instructions);
	copy->exit_count = 0;
	if (copy->checks_itself && copy->size)
		check_for_changes(copy, out);
	probes_at_entry(&copier.recorder, copy->address);
	for (unsigned i = 0; i < copy->instructions; i++)
		copy_instruction(&copier, &instructions[i], i == 0);
	if (needs_valgrind) {
		record_commit(&copier.recorder);
		emit_constant(out, SCRATCH, copy->address + copy->size);
		emit_jump(out, leave_for_valgrind);
	} else if (!ends_block(&instructions[copy->instructions - 1])) {
		jump_to(&copier, copy->address + copy->size);
	}
}
