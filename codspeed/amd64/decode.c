/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "decode.h"

#include "opcodes.h"

enum {
	REX_B = 1,
	REX_X = 2,
	REX_R = 4,
	REX_W = 8
};

/* "rol $3, %rdi; rol $13, %rdi", with which every request to Valgrind starts. */
static const uint64_t CLIENT_REQUEST = 0x0DC7C14803C7C148;

struct decoder {
	const uint8_t *bytes;
	unsigned available;
	unsigned at;
	bool has_66;
	bool has_address_prefix;
	bool has_gs;
	bool is_vex;
	bool is_wide_vector;
	unsigned selector; /* a WITH_ flag */
	unsigned rex;
	unsigned map;
	unsigned group; /* the ModRM byte's register field */
	struct opcode entry;
};

/* Past the end there are zeros, and the length gives it away. */
static uint8_t peek(const struct decoder *decoder)
{
	return decoder->at < decoder->available ? decoder->bytes[decoder->at] : 0;
}

static uint8_t next(struct decoder *decoder)
{
	uint8_t byte = peek(decoder);
	decoder->at++;
	return byte;
}

static uint64_t next_bytes(struct decoder *decoder, unsigned count)
{
	uint64_t value = 0;
	for (unsigned i = 0; i < count; i++)
		value |= (uint64_t)next(decoder) << 8 * i;
	return value;
}

static int32_t next_signed(struct decoder *decoder, unsigned count)
{
	uint64_t value = next_bytes(decoder, count);
	return count == 1 ? (int8_t)value : (int32_t)value;
}

static void read_prefixes(struct decoder *decoder, struct instruction *instruction)
{
	for (;; decoder->at++) {
		uint8_t byte = peek(decoder);
		if (byte == 0xF2 || byte == 0xF3)
			instruction->repeat = byte;
		else if (byte == 0x66)
			decoder->has_66 = true;
		else if (byte == 0x67)
			decoder->has_address_prefix = true;
		else if (byte == 0x64)
			instruction->memory.in_thread_block = true;
		else if (byte == 0x65)
			decoder->has_gs = true;
		else if (byte != 0xF0 && (byte & 0xE7) != 0x26) /* lock, and the segments that mean nothing */
			break;
	}
	if ((peek(decoder) & 0xF0) == 0x40)
		decoder->rex = next(decoder) & 15;
	decoder->selector = decoder->has_66 ? WITH_66 : WITH_NONE;
	if (instruction->repeat)
		decoder->selector = instruction->repeat == 0xF3 ? WITH_F3 : WITH_F2;
}

static void read_vex(struct decoder *decoder, struct instruction *instruction, bool has_three_bytes)
{
	unsigned byte = next(decoder);
	decoder->is_vex = true;
	decoder->rex = ~byte >> 5 & (has_three_bytes ? REX_R | REX_X | REX_B : REX_R);
	decoder->map = MAP_0F;
	if (has_three_bytes) {
		decoder->map = byte & 31;
		byte = next(decoder);
		decoder->rex |= byte >> 7 ? REX_W : 0;
	}
	instruction->registers |= 1U << (~byte >> 3 & 15);
	decoder->is_wide_vector = byte & 4;
	decoder->selector = 1U << (byte & 3);
}

static bool read_opcode(struct decoder *decoder, struct instruction *instruction)
{
	uint8_t first = peek(decoder);
	if (first == 0xC4 || first == 0xC5) {
		decoder->at++;
		read_vex(decoder, instruction, first == 0xC4);
	} else if (first == 0x0F) {
		decoder->at++;
		decoder->map = peek(decoder) == 0x38 ? MAP_0F38 : MAP_0F + 2 * (peek(decoder) == 0x3A);
		decoder->at += decoder->map != MAP_0F;
	}
	instruction->opcode = next(decoder);
	if (decoder->map >= MAP_COUNT)
		return false;
	decoder->entry = opcodes[decoder->map][instruction->opcode];
	return decoder->entry.flags & decoder->selector && decoder->entry.flags & (decoder->is_vex ? VEX : LEGACY);
}

static uint8_t name_register(
	const struct decoder *decoder, struct instruction *instruction, unsigned field, unsigned bit)
{
	uint8_t number = (field & 7) + (decoder->rex & bit ? 8 : 0);
	instruction->registers |= 1U << number;
	return number;
}

static void read_operand(struct decoder *decoder, struct instruction *instruction)
{
	unsigned modrm = next(decoder);
	unsigned mode = modrm >> 6;
	struct memory_operand *memory = &instruction->memory;
	instruction->has_operand = true;
	decoder->group = name_register(decoder, instruction, modrm >> 3, REX_R) & 7;
	if (mode == 3) {
		instruction->operand_register = name_register(decoder, instruction, modrm, REX_B);
		return;
	}
	unsigned base = modrm & 7;
	if (base == RSP) {
		unsigned sib = next(decoder);
		uint8_t index = name_register(decoder, instruction, sib >> 3, REX_X);
		memory->index = index == RSP ? NO_REGISTER : index;
		memory->scale_bits = sib >> 6;
		base = sib & 7;
	}
	bool has_no_base = mode == 0 && base == RBP;
	if (!has_no_base)
		memory->base = name_register(decoder, instruction, base, REX_B);
	else if ((modrm & 7) == RBP)
		memory->base = RIP;
	instruction->displacement_at = decoder->at;
	memory->displacement = next_signed(decoder, has_no_base || mode == 2 ? 4 : mode);
}

static void resolve_one_byte_group(struct decoder *decoder, uint8_t opcode)
{
	static const uint8_t by_group[8] = {
		OPERATION_PLAIN,
		OPERATION_PLAIN,
		OPERATION_CALL,
		[4] = OPERATION_JUMP,
		[6] = OPERATION_PUSH,
	};
	struct opcode *entry = &decoder->entry;
	if ((opcode | 1) == 0xF7 && decoder->group < 2) { /* test */
		entry->immediate = opcode & 1 ? IMMEDIATE_DWORD : IMMEDIATE_BYTE;
	} else if (((opcode | 1) == 0xC7 || opcode == 0x8F) && decoder->group) { /* xabort, xbegin, AMD's XOP */
		entry->operation = OPERATION_OTHER;
	} else if ((opcode | 1) == 0xFF && decoder->group >= 2) {
		bool is_usual = opcode == 0xFF && (!decoder->has_66 || decoder->rex & REX_W);
		*entry = (struct opcode){is_usual ? by_group[decoder->group] : OPERATION_OTHER, 0, QWORD, NO_IMMEDIATE};
	}
}

static void resolve_vector_size(struct decoder *decoder, uint8_t opcode)
{
	unsigned selector = decoder->selector;
	if (((opcode | 1) == 0x2F && selector == WITH_66) || (opcode == 0x7E && selector == WITH_F3)) /* comisd, movq */
		decoder->entry = (struct opcode){OPERATION_PLAIN, 0, QWORD, NO_IMMEDIATE};
	else if ((opcode == 0x5A && selector == WITH_NONE) || (opcode == 0xE6 && selector == WITH_F3)) /* to doubles */
		decoder->entry.size = HALF_VECTOR;
	else if (opcode == 0x12 && decoder->is_wide_vector) /* vmovddup */
		decoder->entry.size = VECTOR;
}

/* Opcodes that the ModRM byte or a prefix turns into something else than their entry says. */
static void resolve_special(struct decoder *decoder, uint8_t opcode)
{
	if (decoder->map == MAP_ONE_BYTE)
		resolve_one_byte_group(decoder, opcode);
	else if (decoder->map == MAP_0F)
		resolve_vector_size(decoder, opcode);
	else if (decoder->map == MAP_0F38 && opcode == 0xF1 && decoder->selector != WITH_F2)
		decoder->entry.flags |= WRITES; /* movbe */
	else if (decoder->map == MAP_0F38 && opcode == 0xF0 && decoder->selector == WITH_F2)
		decoder->entry.size = BYTE; /* crc32 */
}

static unsigned integer_size(const struct decoder *decoder)
{
	if (decoder->rex & REX_W)
		return 8;
	return decoder->has_66 ? 2 : 4;
}

static unsigned operand_size(const struct decoder *decoder)
{
	unsigned vector = decoder->is_wide_vector ? 32 : 16;
	switch (decoder->entry.size) {
	case BYTE ... XMMWORD:
		return 1U << (decoder->entry.size - BYTE);
	case INTEGER:
		return integer_size(decoder);
	case SCALAR:
		return decoder->rex & REX_W ? 8 : 4;
	case VECTOR ... EIGHTH_VECTOR:
		return vector >> (decoder->entry.size - VECTOR);
	case FLOATS:
		/* The flags of the two scalar prefixes happen to be the sizes. */
		return decoder->selector >= WITH_F3 ? decoder->selector : vector;
	default:
		return 0;
	}
}

/* Returns the distance to a jump's target, or that of the operand if there is no jump. */
static int32_t read_immediate(struct decoder *decoder, const struct instruction *instruction)
{
	unsigned kind = decoder->entry.immediate;
	if (kind == OFFSET_BYTE || kind == OFFSET_DWORD)
		return next_signed(decoder, kind == OFFSET_BYTE ? 1 : 4);
	unsigned size = kind <= IMMEDIATE_BYTE ? kind : integer_size(decoder);
	decoder->at += kind == IMMEDIATE_DWORD && size > 4 ? 4 : size;
	return instruction->memory.displacement;
}

static bool has_odd_addressing(const struct decoder *decoder, const struct instruction *instruction)
{
	bool is_string = decoder->entry.operation == OPERATION_STRING;
	bool has_address = is_string || instruction->access_size || instruction->memory.base == RIP;
	bool jumps = decoder->entry.operation >= OPERATION_BRANCH;
	return (has_address && (decoder->has_address_prefix || decoder->has_gs)) ||
		(is_string && instruction->memory.in_thread_block) ||
		(jumps && decoder->has_66 && !(decoder->rex & REX_W));
}

void instruction_decode(struct instruction *instruction, const uint8_t *bytes, uint64_t available, uint64_t address)
{
	struct decoder decoder = {
		.bytes = bytes, .available = available < LONGEST_INSTRUCTION ? available : LONGEST_INSTRUCTION};
	*instruction = (struct instruction){
		.address = address,
		.operand_register = NO_REGISTER,
		.memory = {.base = NO_REGISTER, .index = NO_REGISTER},
	};
	if (peek(&decoder) == (uint8_t)CLIENT_REQUEST && next_bytes(&decoder, sizeof CLIENT_REQUEST) == CLIENT_REQUEST)
		return;
	decoder.at = 0;
	read_prefixes(&decoder, instruction);
	if (!read_opcode(&decoder, instruction))
		return;
	if (decoder.entry.flags & NAMES_REGISTER)
		name_register(&decoder, instruction, instruction->opcode, REX_B);
	if (decoder.entry.size != NO_OPERAND)
		read_operand(&decoder, instruction);
	resolve_special(&decoder, instruction->opcode);
	int32_t distance = read_immediate(&decoder, instruction);
	instruction->length = decoder.at;
	instruction->target = address + decoder.at + (uint64_t)(int64_t)distance;
	instruction->writes = decoder.entry.flags & WRITES;
	if (decoder.entry.operation == OPERATION_STRING)
		instruction->access_size = instruction->opcode & 1 ? integer_size(&decoder) : 1;
	else if (instruction->operand_register == NO_REGISTER)
		instruction->access_size = operand_size(&decoder);
	if (decoder.at <= decoder.available && !has_odd_addressing(&decoder, instruction))
		instruction->operation = decoder.entry.operation;
}
