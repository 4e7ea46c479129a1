/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What is running, outermost first: PHP's frames, and C functions that were entered at a known address. */
#ifndef ENGINE_CALLS_SHADOW_H
#define ENGINE_CALLS_SHADOW_H

#include "ledger.h"

/* The stack pointer with which the innermost C function was entered, negated for copied code to add. */
extern Addr shadow_negated_return;

/* NO_FUNCTION leaves the costs with the caller. */
void shadow_enter_frame(struct moment moment, Addr frame, UInt function, Bool is_call);

/* If the frame is running, leaves all that it has called. The C functions that it is still in stay. */
Bool shadow_return_to_frame(struct moment moment, Addr frame);

/* A jump from one function into another takes the first one's place. */
void shadow_enter_native(struct moment moment, Addr stack_pointer, UInt function, Bool is_call);

/* For a return with this stack pointer. `is_exact` is for a program whose fibers' stacks lie in any order. */
void shadow_return_native(struct moment moment, Addr stack_pointer, Bool is_exact);

/* Forgets everything without telling the ledger. */
void shadow_clear(void);

#endif
