/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Adds to one of Valgrind's blocks the statements that fill the trace and advance its counter. */
#ifndef ENGINE_BUILDER_H
#define ENGINE_BUILDER_H

#include "pub_tool_basics.h"
#include "pub_tool_tooliface.h"

#include <stdint.h>

struct builder {
	IRSB *out;
	Bool record_accesses;
	IRExpr *counter; /* its value on entry */
	IRExpr *addresses; /* where this block's records go, less the address of trace_addresses */
	IRExpr *shapes; /* likewise for trace_shapes */
	UInt instructions;
	UInt records;
	ULong committed; /* what the last exit added to the counter */
	ULong pending_shapes;
	UInt pending_count;
	uint64_t fetched_line;
	Addr instruction; /* the one at hand */
	IRExpr *last_address; /* the last data access, if no guard decides on it */
	Int last_size;
};

IRExpr *builder_constant(ULong value);

/* Each returns a temporary, since the block must stay flat. */
IRExpr *builder_assign(struct builder *builder, IRType type, IRExpr *value);
IRExpr *builder_add(struct builder *builder, IRExpr *value, ULong amount);

Int builder_size_of(const struct builder *builder, const IRExpr *value);

/* Before the first instruction. */
void builder_begin(struct builder *builder);

void builder_record(struct builder *builder, IRExpr *address, UInt shape);

/* Brings the counter up to date. Must come before any exit. */
void builder_commit(struct builder *builder);

#endif
