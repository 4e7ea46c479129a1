/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "instrument.h"

#include "calls/calls.h"
#include "pub_tool_guest.h"
#include "pub_tool_libcassert.h"
#include "pub_tool_machine.h"
#include "pub_tool_threadstate.h"
#include "trace.h"

#ifdef VGA_amd64
#define STACK_POINTER_OFFSET offsetof(VexGuestArchState, guest_RSP)
#define RETURN_ADDRESS_SIZE 8
#else
#define STACK_POINTER_OFFSET offsetof(VexGuestArchState, guest_XSP)
#define RETURN_ADDRESS_SIZE 0
#endif

enum {
	COUNTER_OFFSET = sizeof(VexGuestArchState), /* the start of the first shadow state */
	SHAPES_PER_STORE = sizeof(ULong),
};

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

static IRExpr *constant(ULong value)
{
	return IRExpr_Const(IRConst_U64(value));
}

static IRExpr *assign(struct builder *builder, IRType type, IRExpr *value)
{
	IRTemp temporary = newIRTemp(builder->out->tyenv, type);
	addStmtToIRSB(builder->out, IRStmt_WrTmp(temporary, value));
	return IRExpr_RdTmp(temporary);
}

static IRExpr *add(struct builder *builder, IRExpr *value, ULong amount)
{
	return assign(builder, Ity_I64, IRExpr_Binop(Iop_Add64, value, constant(amount)));
}

static void store(struct builder *builder, IRExpr *offset, const void *base, IRExpr *value)
{
	addStmtToIRSB(builder->out, IRStmt_Store(Iend_LE, add(builder, offset, (Addr)base), value));
}

static IRExpr *bytes_in_buffer(struct builder *builder)
{
	IRExpr *low = assign(builder, Ity_I16, IRExpr_Get(COUNTER_OFFSET, Ity_I16));
	return assign(builder, Ity_I64, IRExpr_Unop(Iop_16Uto64, low));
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
	IRExpr *limit = constant((ULong)TRACE_DRAIN_AT * TRACE_RECORD_SIZE);
	IRDirty *call =
		unsafeIRDirty_0_N(0, "drain_from_block", VG_(fnptr_to_fnentry)(drain_from_block), mkIRExprVec_0());
	call->guard = assign(builder, Ity_I1, IRExpr_Binop(Iop_CmpLE64U, limit, bytes_in_buffer(builder)));
	call->nFxState = 1;
	call->fxState[0].fx = Ifx_Modify;
	call->fxState[0].offset = COUNTER_OFFSET;
	call->fxState[0].size = sizeof(ULong);
	call->fxState[0].nRepeats = 0;
	call->fxState[0].repeatLen = 0;
	addStmtToIRSB(builder->out, IRStmt_Dirty(call));
}

static void begin(struct builder *builder)
{
	if (builder->record_accesses) {
		drain_if_full(builder);
		builder->addresses = bytes_in_buffer(builder);
		builder->shapes = assign(
			builder, Ity_I64, IRExpr_Binop(Iop_Shr64, builder->addresses, IRExpr_Const(IRConst_U8(3))));
	}
	builder->counter = assign(builder, Ity_I64, IRExpr_Get(COUNTER_OFFSET, Ity_I64));
}

/* Shapes are known now, so one store writes up to eight. What it writes past them is overwritten later. */
static void flush_shapes(struct builder *builder)
{
	if (!builder->pending_count)
		return;
	const uint8_t *first = &trace_shapes[builder->records - builder->pending_count];
	store(builder, builder->shapes, first, constant(builder->pending_shapes));
	builder->pending_shapes = 0;
	builder->pending_count = 0;
}

static void record(struct builder *builder, IRExpr *address, UInt shape)
{
	tl_assert(builder->records < (1 << TRACE_INSTRUCTION_SHIFT) / TRACE_RECORD_SIZE - TRACE_DRAIN_AT);
	store(builder, builder->addresses, &trace_addresses[builder->records++], address);
	builder->pending_shapes |= (ULong)shape << (8 * builder->pending_count++);
	if (builder->pending_count == SHAPES_PER_STORE)
		flush_shapes(builder);
}

static void commit(struct builder *builder)
{
	ULong advance =
		((ULong)builder->instructions << TRACE_INSTRUCTION_SHIFT) + (ULong)builder->records * TRACE_RECORD_SIZE;
	if (advance == builder->committed)
		return;
	flush_shapes(builder);
	addStmtToIRSB(builder->out, IRStmt_Put(COUNTER_OFFSET, add(builder, builder->counter, advance)));
	builder->committed = advance;
}

static void note_instruction(struct builder *builder, Addr address, UInt length)
{
	UInt size = length ? length : 1; /* 0 is an instruction that Valgrind does not know */
	struct cache_fetch fetch = cache_next_fetch(&builder->fetched_line, address, size);
	builder->instructions++;
	if (builder->record_accesses && fetch.size)
		record(builder, constant(fetch.address), cache_shape(fetch.size, false));
}

/* Repeating the last access, as read-modify-write does, is a hit that changes nothing either. */
static void note_access(struct builder *builder, IRExpr *address, Int size, Bool write)
{
	if (builder->last_address && eqIRAtom(builder->last_address, address) && size <= builder->last_size)
		return;
	record(builder, address, cache_shape(size, write));
	builder->last_address = address;
	builder->last_size = size;
}

/* An access that does not happen becomes one more fetch of the current line. */
static void note_guarded_access(struct builder *builder, IRExpr *guard, IRExpr *address, Int size, Bool write)
{
	IRExpr *fetch = constant(cache_fetch_address(builder->fetched_line * CACHE_LINE_SIZE, CACHE_LINE_SIZE));
	record(builder, assign(builder, Ity_I64, IRExpr_ITE(guard, address, fetch)), cache_shape(size, write));
	builder->last_address = NULL;
}

static Int size_of(const struct builder *builder, const IRExpr *value)
{
	return sizeofIRType(typeOfIRExpr(builder->out->tyenv, value));
}

static void note_guarded_load(struct builder *builder, const IRLoadG *load)
{
	IRType widened;
	IRType loaded;
	typeOfIRLoadGOp(load->cvt, &widened, &loaded);
	note_guarded_access(builder, load->guard, load->addr, sizeofIRType(loaded), False);
}

static void note_exclusive(struct builder *builder, const IRStmt *statement)
{
	const IRExpr *stored = statement->Ist.LLSC.storedata;
	Int size = size_of(builder, stored ? stored : IRExpr_RdTmp(statement->Ist.LLSC.result));
	note_access(builder, statement->Ist.LLSC.addr, size, stored != NULL);
}

static void note_data(struct builder *builder, const IRStmt *statement)
{
	switch (statement->tag) {
	case Ist_WrTmp: {
		const IRExpr *value = statement->Ist.WrTmp.data;
		if (value->tag == Iex_Load)
			note_access(builder, value->Iex.Load.addr, sizeofIRType(value->Iex.Load.ty), False);
		break;
	}
	case Ist_Store:
		note_access(builder, statement->Ist.Store.addr, size_of(builder, statement->Ist.Store.data), True);
		break;
	case Ist_LoadG:
		note_guarded_load(builder, statement->Ist.LoadG.details);
		break;
	case Ist_StoreG: {
		const IRStoreG *guarded = statement->Ist.StoreG.details;
		note_guarded_access(builder, guarded->guard, guarded->addr, size_of(builder, guarded->data), True);
		break;
	}
	case Ist_Dirty: {
		const IRDirty *call = statement->Ist.Dirty.details;
		if (call->mFx != Ifx_None)
			note_access(builder, call->mAddr, call->mSize, call->mFx == Ifx_Write);
		break;
	}
	case Ist_CAS: {
		const IRCAS *swap = statement->Ist.CAS.details;
		note_access(builder, swap->addr, size_of(builder, swap->dataLo) * (swap->dataHi ? 2 : 1), False);
		break;
	}
	case Ist_LLSC:
		note_exclusive(builder, statement);
		break;
	default:
		break;
	}
}

static void probe_from_block(UWord probe, Addr address, Addr stack_pointer, ULong counter)
{
	struct moment moment = {counter >> TRACE_INSTRUCTION_SHIFT, (UShort)counter / TRACE_RECORD_SIZE};
	calls_probe(probe, address, stack_pointer, moment);
}

/* Without a guard it is always called. */
static void add_probe(struct builder *builder, enum probe probe, IRExpr *address, IRExpr *stack_pointer, IRExpr *guard)
{
	commit(builder);
	IRExpr **arguments = mkIRExprVec_4(
		constant(probe), address, stack_pointer, add(builder, builder->counter, builder->committed));
	IRDirty *call = unsafeIRDirty_0_N(0, "probe_from_block", VG_(fnptr_to_fnentry)(probe_from_block), arguments);
	call->guard = guard ? guard : call->guard;
	addStmtToIRSB(builder->out, IRStmt_Dirty(call));
}

static IRExpr *stack_pointer(struct builder *builder)
{
	return assign(builder, Ity_I64, IRExpr_Get(STACK_POINTER_OFFSET, Ity_I64));
}

static IRExpr *load(struct builder *builder, Addr address)
{
	return assign(builder, Ity_I64, IRExpr_Load(Iend_LE, Ity_I64, constant(address)));
}

static IRExpr *compare(struct builder *builder, IROp comparison, IRExpr *value, const Addr *negated)
{
	IRExpr *sum = assign(builder, Ity_I64, IRExpr_Binop(Iop_Add64, value, load(builder, (Addr)negated)));
	return assign(builder, Ity_I1, IRExpr_Binop(comparison, sum, constant(0)));
}

static void look_at_frame(struct builder *builder)
{
	IRExpr *has_changed = compare(builder, Iop_CmpNE64, load(builder, frames_watched), &frames_negated_current);
	add_probe(builder, PROBE_FRAME, constant(0), constant(0), has_changed);
}

static void probe_after(struct builder *builder, const IRStmt *statement)
{
	if (statement->tag == Ist_Store && size_of(builder, statement->Ist.Store.data) == sizeof(Addr) &&
		calls_probe_stores_of(builder->instruction))
		look_at_frame(builder);
}

static void probe_transfer(struct builder *builder, const IRSB *block)
{
	Bool is_call = block->jumpkind == Ijk_Call;
	Bool returns = block->jumpkind == Ijk_Ret;
	Addr target = block->next->tag == Iex_Const ? block->next->Iex.Const.con->Ico.U64 : 0;
	if (!is_call && !returns && (target || block->jumpkind != Ijk_Boring))
		return;
	if (frames_watched)
		look_at_frame(builder);
	if (returns && (frames_watched || calls_follow_native())) {
		IRExpr *at_entry = add(builder, stack_pointer(builder), -(ULong)RETURN_ADDRESS_SIZE);
		IRExpr *guard = frames_watched ? compare(builder, Iop_CmpEQ64, at_entry, &shadow_negated_return) : NULL;
		add_probe(builder, PROBE_RETURN, constant(0), at_entry, guard);
	} else if (!returns && calls_probe_target(builder->instruction, target, is_call)) {
		add_probe(builder, PROBE_ENTRY, block->next, stack_pointer(builder), NULL);
	}
}

IRSB *instrument_block(IRSB *block, Bool record_accesses)
{
	struct builder builder = {
		.out = deepCopyIRSBExceptStmts(block),
		.record_accesses = record_accesses,
	};
	for (Int i = 0; i < block->stmts_used; i++) {
		IRStmt *statement = block->stmts[i];
		if (statement->tag == Ist_IMark) {
			builder.instruction = statement->Ist.IMark.addr;
			if (!builder.instructions)
				begin(&builder);
			if (!builder.instructions && calls_probe_entry_of(builder.instruction))
				add_probe(&builder, PROBE_ENTRY, constant(builder.instruction), stack_pointer(&builder),
					NULL);
			note_instruction(&builder, statement->Ist.IMark.addr, statement->Ist.IMark.len);
		} else if (!builder.instructions) {
			/* What precedes the first instruction is Valgrind's own, such as a check for changed code. */
		} else if (statement->tag == Ist_Exit) {
			/* Every aligned vector access has an exit for a crash, which is not worth a commit. */
			if (statement->Ist.Exit.jk != Ijk_SigSEGV)
				commit(&builder);
		} else if (record_accesses) {
			note_data(&builder, statement);
		}
		addStmtToIRSB(builder.out, statement);
		if (builder.instructions)
			probe_after(&builder, statement);
	}
	if (builder.instructions)
		probe_transfer(&builder, block);
	commit(&builder);
	return builder.out;
}
