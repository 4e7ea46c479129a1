/* All that depends on the version of PHP. */
#ifndef TALLY_COMPAT_H
#define TALLY_COMPAT_H

/* What PHP expects of a new fork. */
void compat_after_fork(void);

#endif
