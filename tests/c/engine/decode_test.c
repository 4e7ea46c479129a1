/* The x86-64 decoder, against encodings from the assembler and against random bytes. */
#include <stdlib.h>

#include "../check.h"
#include "amd64/decode.h"

#define BYTES(text) text, sizeof text - 1

static const struct encoding {
	const char *name;
	const char *bytes;
	unsigned length;
	enum operation operation;
	unsigned access_size;
	bool writes;
	unsigned registers; /* at least these */
} encodings[] = {
	{"mov %r11, 8(%r10,%r12,4)", BYTES("\x4F\x89\x5C\xA2\x08"), OPERATION_PLAIN, 8, true, 7 << R10},
	{"movw $1, (%rax)", BYTES("\x66\xC7\x00\x01\x00"), OPERATION_PLAIN, 2, true, 0},
	{"movabs $1, %r10", BYTES("\x49\xBA\x01\0\0\0\0\0\0\0"), OPERATION_PLAIN, 0, false, 1 << R10},
	{"testb $1, (%rax)", BYTES("\xF6\x00\x01"), OPERATION_PLAIN, 1, false, 0},
	{"negl (%rax)", BYTES("\xF7\x18"), OPERATION_PLAIN, 4, false, 0},
	{"mov %fs:40, %rax", BYTES("\x64\x48\x8B\x04\x25\x28\0\0\0"), OPERATION_PLAIN, 8, false, 0},
	{"lea 0(%r13), %rax", BYTES("\x49\x8D\x45\x00"), OPERATION_PLAIN, 0, false, 1 << R13},
	{"shlx %r11, (%rax), %rax", BYTES("\xC4\xE2\xA1\xF7\x00"), OPERATION_PLAIN, 8, false, 1 << R11},
	{"vmovdqu %ymm0, (%rax)", BYTES("\xC5\xFE\x7F\x00"), OPERATION_PLAIN, 32, true, 0},
	{"movq (%rax), %xmm0", BYTES("\xF3\x0F\x7E\x00"), OPERATION_PLAIN, 8, false, 0},
	{"comisd (%rax), %xmm0", BYTES("\x66\x0F\x2F\x00"), OPERATION_PLAIN, 8, false, 0},
	{"crc32b (%rax), %eax", BYTES("\xF2\x0F\x38\xF0\x00"), OPERATION_PLAIN, 1, false, 0},
	{"movbe %eax, (%rax)", BYTES("\x0F\x38\xF1\x00"), OPERATION_PLAIN, 4, true, 0},
	{"movddup (%rax), %xmm0", BYTES("\xF2\x0F\x12\x00"), OPERATION_PLAIN, 8, false, 0},
	{"vmovddup (%rax), %ymm0", BYTES("\xC5\xFF\x12\x00"), OPERATION_PLAIN, 32, false, 0},
	{"cvtps2pd (%rax), %xmm0", BYTES("\x0F\x5A\x00"), OPERATION_PLAIN, 8, false, 0},
	{"cvtdq2pd (%rax), %xmm0", BYTES("\xF3\x0F\xE6\x00"), OPERATION_PLAIN, 8, false, 0},
	{"cvttpd2dq (%rax), %xmm0", BYTES("\x66\x0F\xE6\x00"), OPERATION_PLAIN, 16, false, 0},
	{"rep stosq", BYTES("\xF3\x48\xAB"), OPERATION_STRING, 8, false, 0},
	{"push (%rax)", BYTES("\xFF\x30"), OPERATION_PUSH, 8, false, 0},
	{"pop %r11", BYTES("\x41\x5B"), OPERATION_POP, 0, false, 1 << R11},
	{"jne", BYTES("\x0F\x85\0\0\0\0"), OPERATION_BRANCH, 0, false, 0},
	{"notrack jmp *%rax", BYTES("\x3E\xFF\xE0"), OPERATION_JUMP, 0, false, 0},
	{"call, padded as for thread-local storage", BYTES("\x66\x66\x48\xE8\0\0\0\0"), OPERATION_CALL, 0, false, 0},
	{"rep ret", BYTES("\xF3\xC3"), OPERATION_RETURN, 0, false, 0},
	{"syscall", BYTES("\x0F\x05"), OPERATION_OTHER, 0, false, 0},
	{"pause", BYTES("\xF3\x90"), OPERATION_OTHER, 0, false, 0},
	{"paddb %mm0, %mm0", BYTES("\x0F\xFC\xC0"), OPERATION_OTHER, 0, false, 0},
	{"xbegin", BYTES("\xC7\xF8\0\0\0\0"), OPERATION_OTHER, 0, false, 0},
	{"mov (%eax), %eax", BYTES("\x67\x8B\x00"), OPERATION_OTHER, 0, false, 0},
	{"mov %gs:(%rax), %eax", BYTES("\x65\x8B\x00"), OPERATION_OTHER, 0, false, 0},
	{"a request to Valgrind", BYTES("\x48\xC1\xC7\x03\x48\xC1\xC7\x0D"), OPERATION_OTHER, 0, false, 0},
};

/* From a block of just this size, so that the sanitizer sees any read past its end. */
static struct instruction decode(const void *bytes, unsigned count)
{
	struct instruction instruction;
	uint8_t *copy = memcpy(malloc(count), bytes, count);
	instruction_decode(&instruction, copy, count, 0x1000);
	free(copy);
	return instruction;
}

static bool is_decoded(const struct encoding *encoding)
{
	struct instruction found = decode(encoding->bytes, encoding->length);
	if (encoding->operation == OPERATION_OTHER)
		return found.operation == OPERATION_OTHER;
	return found.operation == encoding->operation && found.length == encoding->length &&
		found.access_size == encoding->access_size && found.writes == encoding->writes &&
		(found.registers & encoding->registers) == encoding->registers &&
		decode(encoding->bytes, encoding->length - 1).operation == OPERATION_OTHER;
}

static void test_targets(void)
{
	CHECK(decode(BYTES("\xEB\xFE")).target == 0x1000);
	CHECK(decode(BYTES("\xE8\x00\xFF\xFF\xFF")).target == 0xF05);
	/* cmpl $1, 16(%rip): the distance counts from the end of the immediate. */
	struct instruction compare = decode(BYTES("\x83\x3D\x10\0\0\0\x01"));
	CHECK(compare.memory.base == RIP && compare.target == 0x1017 && compare.displacement_at == 2);
}

static void test_random_bytes(void)
{
	static const uint8_t leads[] = {0x0F, 0x38, 0x3A, 0x66, 0xF2, 0xF3, 0x48, 0xC4, 0xC5};
	uint64_t seed = 1;
	unsigned overlong = 0;
	for (int round = 0; round < 500000; round++) {
		uint8_t bytes[LONGEST_INSTRUCTION + 4];
		unsigned count = 1 + random_below(&seed, sizeof bytes);
		for (unsigned i = 0; i < count; i++)
			bytes[i] = random_below(&seed, 2) ? leads[random_below(&seed, sizeof leads)]
							  : random_below(&seed, 256);
		struct instruction found = decode(bytes, count);
		overlong += found.operation != OPERATION_OTHER &&
			(found.length > count || found.length > LONGEST_INSTRUCTION);
	}
	CHECK(overlong == 0);
}

int main(void)
{
	for (size_t i = 0; i < sizeof encodings / sizeof *encodings; i++)
		check_at(is_decoded(&encodings[i]), __FILE__, __LINE__, encodings[i].name);
	test_targets();
	test_random_bytes();
	return check_finish("decode");
}
