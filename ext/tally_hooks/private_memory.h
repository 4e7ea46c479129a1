#ifndef TALLY_PRIVATE_MEMORY_H
#define TALLY_PRIVATE_MEMORY_H

#include <stdbool.h>

/*
 * Replaces each shared mapping that can be written, such as opcache's and APCu's, by a private copy,
 * so that what one fork puts there reaches no other. False if some are still shared.
 */
bool private_memory_unshare(void);

#endif
