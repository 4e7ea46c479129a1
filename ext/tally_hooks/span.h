/* One counted call: when the simulation collects, and how much memory the call needs. */
#ifndef TALLY_SPAN_H
#define TALLY_SPAN_H

#include "php.h"

void span_start_simulation(void);
void span_stop_simulation(void);

/*
 * Calls the function. With a label the call is counted, and dumped as a part of that name. Returns the
 * peak of memory above what was in use at the start, without what was allocated while paused.
 */
zend_long span_call(const char *label, zend_fcall_info *call, zend_fcall_info_cache *target, HashTable *arguments);

/* How much of the last call was spent asleep. Always 0 under Valgrind. */
int span_waiting_percent(void);

/* Outside a counted call these do nothing. */
void span_pause(void);
void span_resume(void);

/* Keeps the peak so far, before something else resets PHP's. */
void span_note_peak(void);

#endif
