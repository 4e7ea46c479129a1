/* A measured stretch: when the simulation collects and the clock runs, and how much memory is needed meanwhile. */
#ifndef TALLY_SPAN_H
#define TALLY_SPAN_H

#include "php.h"
#include "stopwatch.h"

void span_start_simulation(void);
void span_stop_simulation(void);

/*
 * Calls the function. With a label the call is counted, and dumped as a part of that name. Returns the
 * peak of memory above what was in use at the start, without what was allocated while paused.
 */
zend_long span_call(const char *label, zend_fcall_info *call, zend_fcall_info_cache *target, HashTable *arguments);

/* A parameter by reference gets a reference of its own, so that every call starts from the same value. */
void span_bind_arguments(zend_fcall_info *call, const zend_function *function, HashTable *arguments);

/* For a span of many calls. Between closing and reopening it, the user's meter has no effect. */
void span_open(void);
void span_close(void);
void span_reopen(void);
void span_forget_peak(void);

/* Of the open span, or else of the last one. */
bool span_is_running(void);
int64_t span_elapsed(void);
const struct stopwatch *span_stopwatch(void);
zend_long span_peak(void);

/* Outside a span these do nothing. */
void span_pause(void);
void span_resume(void);

/* Keeps the peak so far, before something else resets PHP's. */
void span_note_peak(void);

#endif
