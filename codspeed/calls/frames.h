/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Follows PHP's current frame, and reads from its memory which function that is. */
#ifndef ENGINE_CALLS_FRAMES_H
#define ENGINE_CALLS_FRAMES_H

#include "../requests.h"
#include "ledger.h"

/* Where PHP keeps its current frame; 0 until it has said so. */
extern Addr frames_watched;

/* What was there at the last look, negated for copied code to add. */
extern Addr frames_negated_current;

void frames_set_layout(const struct tally_php_layout *layout);

/* The number of a zend_function. */
UInt frames_function(Addr function);

/* Makes the current frame the one that all others run in. */
void frames_begin(void);

/* The current frame has changed. Unless `is_followed`, that is only noted. */
void frames_note_change(struct moment moment, Bool is_followed);

#endif
