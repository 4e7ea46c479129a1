/* Writes x86-64 code and changes it, in each of the ways that a JIT does. */
#define _GNU_SOURCE
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
	PAGE = 4096,
	WRITABLE = PROT_READ | PROT_WRITE,
	RUNNABLE = PROT_READ | PROT_EXEC,
	MANY_JUMPS = 300000 /* more blocks than the engine has room for */
};

static char *map(void *address, size_t size, int protection)
{
	return mmap(address, size, protection, MAP_PRIVATE | MAP_ANONYMOUS | (address ? MAP_FIXED : 0), -1, 0);
}

static void write_function(char *code, int result)
{
	memcpy(code, "\xEB\x00\xB8....\xC3", 8); /* jmp to the next; mov $result, %eax; ret */
	memcpy(code + 3, &result, sizeof result);
}

static void call(const char *code)
{
	printf("%d ", ((int (*)(void))code)());
}

static void rewrite(char *code, int result, int protection)
{
	mprotect(code, PAGE, WRITABLE);
	write_function(code, result);
	mprotect(code, PAGE, protection);
	call(code);
}

/* As when a library is loaded where another has been. */
static void load_from_file(char *code, int result)
{
	char bytes[8];
	int file = open("code.bin", O_RDWR | O_CREAT | O_TRUNC, 0700);
	write_function(bytes, result);
	if (write(file, bytes, sizeof bytes) == sizeof bytes)
		call(mmap(code, PAGE, RUNNABLE, MAP_PRIVATE | MAP_FIXED, file, 0));
	munmap(code, PAGE);
}

/* Valgrind's own translator does not notice this. */
static void write_through_another_mapping(void)
{
	int file = memfd_create("code", 0);
	if (ftruncate(file, PAGE))
		return;
	char *writable = mmap(NULL, PAGE, WRITABLE, MAP_SHARED, file, 0);
	const char *runnable = mmap(NULL, PAGE, RUNNABLE, MAP_SHARED, file, 0);
	for (int result = 12; result <= 13; result++) {
		write_function(writable, result);
		call(runnable);
	}
}

static void fill_the_engine(void)
{
	char *code = map(NULL, 2 * MANY_JUMPS + PAGE, WRITABLE | RUNNABLE);
	for (int i = 0; i < MANY_JUMPS; i++)
		code[2 * i] = (char)0xEB;
	write_function(code + 2 * MANY_JUMPS, 11);
	call(code);
}

int main(int count, char **arguments)
{
	char *code = map(NULL, PAGE, WRITABLE | RUNNABLE);
	for (int result = 1; result <= 2; result++) {
		write_function(code, result);
		call(code);
	}
	rewrite(code, 3, RUNNABLE);
	rewrite(code, 4, RUNNABLE);
	rewrite(code, 5, WRITABLE | RUNNABLE);
	write_function(code, 6);
	call(code);
	munmap(code, PAGE);
	rewrite(map(code, PAGE, WRITABLE), 7, RUNNABLE);
	char *other = map(NULL, PAGE, WRITABLE | RUNNABLE);
	write_function(other, 8);
	call(mremap(other, PAGE, PAGE, MREMAP_MAYMOVE | MREMAP_FIXED, code));
	load_from_file(code, 9);
	load_from_file(code, 10);
	if (count > 1) {
		fill_the_engine();
		write_through_another_mapping();
	}
	return 0;
}
