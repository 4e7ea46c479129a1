/* Threads that keep sums of their own, and wait for each other without a system call. */
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>

enum {
	THREADS = 3
};

static _Thread_local volatile long sum;
static atomic_int arrived;

static void *add_up(void *step)
{
	for (arrived++; arrived < THREADS;)
		continue;
	for (int i = 0; i < 2000000; i++)
		sum += (long)step;
	return (void *)sum;
}

int main(void)
{
	pthread_t threads[THREADS];
	for (long i = 0; i < THREADS; i++)
		pthread_create(&threads[i], NULL, add_up, (void *)(i + 1));
	for (int i = 0; i < THREADS; i++) {
		void *result;
		pthread_join(threads[i], &result);
		printf("%ld ", (long)result);
	}
	return 0;
}
