/* Many calls on the clock: one sample. */
#ifndef TALLY_TIMED_LOOP_H
#define TALLY_TIMED_LOOP_H

#include "php.h"

/* As time_calls() in tally_hooks.stub.php, with closures for all steps. An exception ends it early. */
void timed_loop_run(
	HashTable *steps, HashTable *arguments, zend_long calls, zval *before_call, zval *await, zval *result);

#endif
