/*
 * What the kernel starts for an aarch64 program, with its path and then its arguments. Valgrind refuses the cache
 * lines of qemu's default processor, and QEMU_CPU would not reach Tally's servers.
 */
#include <string.h>
#include <unistd.h>

int main(int count, char **words)
{
	char *start[] = {"qemu", "-cpu", "neoverse-n1", "-0", words[2], words[1]};
	char *command[count + sizeof start / sizeof *start];
	memcpy(command, start, sizeof start);
	memcpy(command + sizeof start / sizeof *start, words + 3, (count - 2) * sizeof *words);
	return execv("/qemu-aarch64", command);
}
