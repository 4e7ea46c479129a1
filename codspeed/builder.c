/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "builder.h"

#include "pub_tool_guest.h"
#include "pub_tool_libcassert.h"
#include "pub_tool_machine.h"
#include "pub_tool_threadstate.h"
#include "trace.h"

enum {
	COUNTER_OFFSET = sizeof(VexGuestArchState), /* the start of the first shadow state */
	SHAPES_PER_STORE = sizeof(ULong),
};

IRExpr *builder_constant(ULong value)
{
	return IRExpr_Const(IRConst_U64(value));
}

IRExpr *builder_assign(struct builder *builder, IRType type, IRExpr *value)
{
	IRTemp temporary = newIRTemp(builder->out->tyenv, type);
	addStmtToIRSB(builder->out, IRStmt_WrTmp(temporary, value));
	return IRExpr_RdTmp(temporary);
}

IRExpr *builder_add(struct builder *builder, IRExpr *value, ULong amount)
{
	return builder_assign(builder, Ity_I64, IRExpr_Binop(Iop_Add64, value, builder_constant(amount)));
}

static void store(struct builder *builder, IRExpr *offset, const void *base, IRExpr *value)
{
	addStmtToIRSB(builder->out, IRStmt_Store(Iend_LE, builder_add(builder, offset, (Addr)base), value));
}

static IRExpr *bytes_in_buffer(struct builder *builder)
{
	IRExpr *low = builder_assign(builder, Ity_I16, IRExpr_Get(COUNTER_OFFSET, Ity_I16));
	return builder_assign(builder, Ity_I64, IRExpr_Unop(Iop_16Uto64, low));
}

/* VEX cannot pass the guest state to a guarded call on arm64. */
static void drain_from_block(void)
{
	ThreadId thread = VG_(get_running_tid)();
	ULong counter;
	VG_(get_shadow_regs_area)(thread, (UChar *)&counter, 1, 0, sizeof counter);
	trace_drain(&counter);
	VG_(set_shadow_regs_area)(thread, 1, 0, sizeof counter, (const UChar *)&counter);
}

/* At a block's entry no register is live, so the call costs nothing until it is taken. */
static void drain_if_full(struct builder *builder)
{
	IRExpr *limit = builder_constant((ULong)TRACE_DRAIN_AT * TRACE_RECORD_SIZE);
	IRDirty *call =
		unsafeIRDirty_0_N(0, "drain_from_block", VG_(fnptr_to_fnentry)(drain_from_block), mkIRExprVec_0());
	call->guard = builder_assign(builder, Ity_I1, IRExpr_Binop(Iop_CmpLE64U, limit, bytes_in_buffer(builder)));
	call->nFxState = 1;
	call->fxState[0].fx = Ifx_Modify;
	call->fxState[0].offset = COUNTER_OFFSET;
	call->fxState[0].size = sizeof(ULong);
	call->fxState[0].nRepeats = 0;
	call->fxState[0].repeatLen = 0;
	addStmtToIRSB(builder->out, IRStmt_Dirty(call));
}

void builder_begin(struct builder *builder)
{
	if (builder->record_accesses) {
		drain_if_full(builder);
		builder->addresses = bytes_in_buffer(builder);
		builder->shapes = builder_assign(
			builder, Ity_I64, IRExpr_Binop(Iop_Shr64, builder->addresses, IRExpr_Const(IRConst_U8(3))));
	}
	builder->counter = builder_assign(builder, Ity_I64, IRExpr_Get(COUNTER_OFFSET, Ity_I64));
}

/* Shapes are known now, so one store writes up to eight. What it writes past them is overwritten later. */
static void flush_shapes(struct builder *builder)
{
	if (!builder->pending_count)
		return;
	const uint8_t *first = &trace_shapes[builder->records - builder->pending_count];
	store(builder, builder->shapes, first, builder_constant(builder->pending_shapes));
	builder->pending_shapes = 0;
	builder->pending_count = 0;
}

void builder_record(struct builder *builder, IRExpr *address, UInt shape)
{
	tl_assert(builder->records < (1 << TRACE_INSTRUCTION_SHIFT) / TRACE_RECORD_SIZE - TRACE_DRAIN_AT);
	store(builder, builder->addresses, &trace_addresses[builder->records++], address);
	builder->pending_shapes |= (ULong)shape << (8 * builder->pending_count++);
	if (builder->pending_count == SHAPES_PER_STORE)
		flush_shapes(builder);
}

void builder_commit(struct builder *builder)
{
	ULong advance =
		((ULong)builder->instructions << TRACE_INSTRUCTION_SHIFT) + (ULong)builder->records * TRACE_RECORD_SIZE;
	if (advance == builder->committed)
		return;
	flush_shapes(builder);
	addStmtToIRSB(builder->out, IRStmt_Put(COUNTER_OFFSET, builder_add(builder, builder->counter, advance)));
	builder->committed = advance;
}

Int builder_size_of(const struct builder *builder, const IRExpr *value)
{
	return sizeofIRType(typeOfIRExpr(builder->out->tyenv, value));
}
