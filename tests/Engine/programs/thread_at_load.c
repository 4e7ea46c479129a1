/* A library that runs a thread for at least three million instructions when it is loaded. */
#include <pthread.h>

static void *spin(void *unused)
{
	for (volatile int left = 1000000; left; left--)
		continue;
	return NULL;
}

static __attribute__((constructor)) void run_thread(void)
{
	pthread_t thread;
	pthread_create(&thread, NULL, spin, NULL);
	pthread_join(thread, NULL);
}
