/* Runs the routines of forms.S where they were linked, and then copies of them above 2 and 4 GiB. */
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

typedef unsigned long routine(void);

extern routine reserved_registers, thread_block, live_flags, strings, vectors, rounding;
extern const char forms_start[], forms_end[];

static void run_all(const char *start)
{
	routine *const routines[] = {reserved_registers, thread_block, live_flags, strings, vectors, rounding};
	for (size_t i = 0; i < sizeof routines / sizeof *routines; i++)
		printf("%lx\n", ((routine *)(start + ((const char *)routines[i] - forms_start)))());
}

static void run_at(unsigned long address, int protection)
{
	size_t size = forms_end - forms_start;
	char *copy = mmap((void *)address, size, PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0);
	memcpy(copy, forms_start, size);
	mprotect(copy, size, protection);
	run_all(copy);
}

int main(void)
{
	run_all(forms_start);
	run_at(0x90000000, PROT_READ | PROT_EXEC);
	run_at(0x300000000, PROT_READ | PROT_WRITE | PROT_EXEC);
	return 0;
}
