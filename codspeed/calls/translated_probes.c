/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "translated_probes.h"

#include "../trace.h"
#include "calls.h"
#include "pub_tool_guest.h"
#include "pub_tool_machine.h"

#ifdef VGA_amd64
#define STACK_POINTER_OFFSET offsetof(VexGuestArchState, guest_RSP)
#define RETURN_ADDRESS_SIZE 8
#else
#define STACK_POINTER_OFFSET offsetof(VexGuestArchState, guest_XSP)
#define RETURN_ADDRESS_SIZE 0
#endif

static void probe_from_block(UWord probe, Addr address, Addr stack_pointer, ULong counter)
{
	struct moment moment = {counter >> TRACE_INSTRUCTION_SHIFT, (UShort)counter / TRACE_RECORD_SIZE};
	calls_probe(probe, address, stack_pointer, moment);
}

/* Without a guard it is always called. */
static void add_probe(struct builder *builder, enum probe probe, IRExpr *address, IRExpr *stack_pointer, IRExpr *guard)
{
	builder_commit(builder);
	IRExpr **arguments = mkIRExprVec_4(builder_constant(probe), address, stack_pointer,
		builder_add(builder, builder->counter, builder->committed));
	IRDirty *call = unsafeIRDirty_0_N(0, "probe_from_block", VG_(fnptr_to_fnentry)(probe_from_block), arguments);
	call->guard = guard ? guard : call->guard;
	addStmtToIRSB(builder->out, IRStmt_Dirty(call));
}

static IRExpr *stack_pointer(struct builder *builder)
{
	return builder_assign(builder, Ity_I64, IRExpr_Get(STACK_POINTER_OFFSET, Ity_I64));
}

static IRExpr *load(struct builder *builder, Addr address)
{
	return builder_assign(builder, Ity_I64, IRExpr_Load(Iend_LE, Ity_I64, builder_constant(address)));
}

static IRExpr *compare(struct builder *builder, IROp comparison, IRExpr *value, const Addr *negated)
{
	IRExpr *sum = builder_assign(builder, Ity_I64, IRExpr_Binop(Iop_Add64, value, load(builder, (Addr)negated)));
	return builder_assign(builder, Ity_I1, IRExpr_Binop(comparison, sum, builder_constant(0)));
}

static void look_at_frame(struct builder *builder)
{
	IRExpr *has_changed = compare(builder, Iop_CmpNE64, load(builder, frames_watched), &frames_negated_current);
	add_probe(builder, PROBE_FRAME, builder_constant(0), builder_constant(0), has_changed);
}

void translated_probes_at_entry(struct builder *builder)
{
	if (calls_probe_entry_of(builder->instruction))
		add_probe(builder, PROBE_ENTRY, builder_constant(builder->instruction), stack_pointer(builder), NULL);
}

void translated_probes_after(struct builder *builder, const IRStmt *statement)
{
	if (statement->tag == Ist_Store && builder_size_of(builder, statement->Ist.Store.data) == sizeof(Addr) &&
		calls_probe_stores_of(builder->instruction))
		look_at_frame(builder);
}

void translated_probes_at_end(struct builder *builder, const IRSB *block)
{
	Bool is_call = block->jumpkind == Ijk_Call;
	Bool returns = block->jumpkind == Ijk_Ret;
	Addr target = block->next->tag == Iex_Const ? block->next->Iex.Const.con->Ico.U64 : 0;
	if (!is_call && !returns && (target || block->jumpkind != Ijk_Boring))
		return;
	if (frames_watched)
		look_at_frame(builder);
	if (returns && (frames_watched || calls_follow_native())) {
		IRExpr *at_entry = builder_add(builder, stack_pointer(builder), -(ULong)RETURN_ADDRESS_SIZE);
		IRExpr *guard = frames_watched ? compare(builder, Iop_CmpEQ64, at_entry, &shadow_negated_return) : NULL;
		add_probe(builder, PROBE_RETURN, builder_constant(0), at_entry, guard);
	} else if (!returns && calls_probe_target(builder->instruction, target, is_call)) {
		add_probe(builder, PROBE_ENTRY, block->next, stack_pointer(builder), NULL);
	}
}
