/* The event loop. Its callbacks only collect bytes and exit codes; callers look at those after each wait. */
#ifndef PROCESS_LOOP_H
#define PROCESS_LOOP_H

#include <uv.h>

#include "base/error.h"

#define LOOP_FOREVER UINT64_MAX

/* From here to loop_finish(), SIGINT, SIGQUIT, SIGTERM and SIGHUP only make loop_wait() and blocked writes fail. */
bool loop_start(struct error *error);

/* Every other handle must have been dropped. Returns the signal that interrupted the program, or 0. */
int loop_finish(void);

/* Waits until something happens, or the deadline on uv_hrtime()'s clock. Fails once interrupted. */
bool loop_wait(uint64_t deadline, struct error *error);

/* Fails once interrupted. */
bool loop_may_go_on(struct error *error);

bool loop_is_interrupted(void);
uint64_t loop_deadline_in(double seconds);

/* Closes a handle from xcalloc(), and frees it when libuv is done with it. NULL is fine. */
void loop_drop(void *handle);

#endif
