/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "shadow.h"

#include "functions.h"
#include "list.h"

enum {
	BUCKET_BITS = 12
};

struct entry {
	Addr address; /* of a frame, or a C function's stack pointer */
	UInt function : 31;
	UInt is_native : 1;
	UInt link; /* the depth of the next frame in its bucket, or of the next C function outwards; 0 if none */
};

Addr shadow_negated_return;

static LIST(struct entry) entries;
static UInt buckets[1 << BUCKET_BITS];
static UInt native_depth;

static UInt *bucket_of(Addr frame)
{
	return &buckets[list_place(frame, BUCKET_BITS)];
}

static void set_native_depth(UInt depth)
{
	native_depth = depth;
	shadow_negated_return = depth ? -entries.items[depth - 1].address : 0;
}

/* Returns its function. */
static UInt pop(void)
{
	const struct entry *entry = &entries.items[--entries.count];
	if (entry->is_native)
		set_native_depth(entry->link);
	else
		*bucket_of(entry->address) = entry->link;
	return entry->function;
}

static void leave_down_to(struct moment moment, UInt depth)
{
	while (entries.count > depth)
		if (pop() != NO_FUNCTION)
			ledger_leave(moment);
}

void shadow_enter_frame(struct moment moment, Addr frame, UInt function, Bool is_call)
{
	UInt *bucket = bucket_of(frame);
	LIST_ADD(entries, ((struct entry){frame, function, False, *bucket}));
	*bucket = entries.count;
	if (function != NO_FUNCTION)
		ledger_enter(moment, function, is_call);
}

Bool shadow_return_to_frame(struct moment moment, Addr frame)
{
	UInt depth = *bucket_of(frame);
	while (depth && entries.items[depth - 1].address != frame)
		depth = entries.items[depth - 1].link;
	if (!depth)
		return False;
	while (depth < entries.count && entries.items[depth].is_native)
		depth++;
	leave_down_to(moment, depth);
	return True;
}

void shadow_enter_native(struct moment moment, Addr stack_pointer, UInt function, Bool is_call)
{
	/* A call and the first block both tell of it, and so does a loop back to that block. */
	if (-shadow_negated_return == stack_pointer && entries.items[native_depth - 1].function == function)
		return;
	shadow_return_native(moment, stack_pointer, True);
	LIST_ADD(entries, ((struct entry){stack_pointer, function, True, native_depth}));
	set_native_depth(entries.count);
	ledger_enter(moment, function, is_call);
}

void shadow_return_native(struct moment moment, Addr stack_pointer, Bool is_exact)
{
	while (native_depth &&
		(is_exact ? -shadow_negated_return == stack_pointer : -shadow_negated_return <= stack_pointer))
		leave_down_to(moment, native_depth - 1);
}

void shadow_clear(void)
{
	while (entries.count)
		pop();
}
