/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Profiles: which function the costs belong to. The program's code and memory are never changed for this,
 * so its costs are those of a plain count. Both translators add the same probes:
 *
 * For PHP's functions, a look at its current frame before every call, return and indirect jump, where
 * the compiler has finished its stores. In generated code, which inlines functions, after every store
 * instead. And a probe at the entry of a few C functions, and at the return that ends one.
 *
 * For C functions, a probe at every entry and every return.
 */
#ifndef ENGINE_CALLS_CALLS_H
#define ENGINE_CALLS_CALLS_H

#include "frames.h"
#include "shadow.h"

enum probe {
	PROBE_FRAME, /* the current frame is not frames_negated_current's */
	PROBE_ENTRY, /* the C function at the address starts */
	PROBE_RETURN,
};

/* The stack pointer is as at a function's first instruction, for a return too. */
void calls_probe(enum probe probe, Addr address, Addr stack_pointer, struct moment moment);

Bool calls_follow_native(void);

/* Whether a block at this address starts with a PROBE_ENTRY. */
Bool calls_probe_entry_of(Addr address);

/* Whether a transfer probes its target, which is 0 unless it is direct. A symbol's own block would miss the nameless.
 */
Bool calls_probe_target(Addr from, Addr target, Bool is_call);

/* Whether the code at this address looks at the frame after its stores. */
Bool calls_probe_stores_of(Addr address);

/* Before the program's fcntl(). */
void calls_note_fcntl(const UWord *arguments);

/* Returns whether the request was one of those that describe PHP. */
Bool calls_answer_request(const UWord *arguments);

/* Costs are being collected. Calls are followed from the first such moment to the next calls_dump(). */
void calls_begin(void);

void calls_dump(void);

#endif
