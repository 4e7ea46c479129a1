/* Goes on after a fault in code that had run before the handler was there. With an argument, dies of it. */
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>

static char *page;

static void allow(int signal)
{
	mprotect(page, 1, PROT_READ | PROT_WRITE);
}

static __attribute__((noinline)) void store(char value)
{
	*(volatile char *)page = value;
}

int main(int count, char **arguments)
{
	page = mmap(NULL, 1, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	store(1);
	if (count == 1)
		signal(SIGSEGV, allow);
	/* The second round runs what is translated already, without a return to Valgrind's scheduler. */
	for (volatile int round = 0; round < 2; round++) {
		mprotect(page, 1, round ? PROT_NONE : PROT_WRITE);
		__asm__ volatile("fld1; fstp %st(0)");
		store(2);
	}
	printf("%d", *page);
	return 0;
}
