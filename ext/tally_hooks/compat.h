/* All that depends on the version of PHP. */
#ifndef TALLY_COMPAT_H
#define TALLY_COMPAT_H

#include <stddef.h>

/* What PHP expects of a new fork. */
void compat_after_fork(void);

/* The C functions that run built-ins without a frame, each with its zend_function. NULL past the last. */
const void *compat_frameless_handler(size_t index, const void **function);

#endif
