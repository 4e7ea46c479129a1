/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "instrument.h"

#include "builder.h"
#include "cache.h"
#include "calls/translated_probes.h"

static void note_instruction(struct builder *builder, Addr address, UInt length)
{
	UInt size = length ? length : 1; /* 0 is an instruction that Valgrind does not know */
	struct cache_fetch fetch = cache_next_fetch(&builder->fetched_line, address, size);
	builder->instructions++;
	if (builder->record_accesses && fetch.size)
		builder_record(builder, builder_constant(fetch.address), cache_shape(fetch.size, false));
}

/* Repeating the last access, as read-modify-write does, is a hit that changes nothing either. */
static void note_access(struct builder *builder, IRExpr *address, Int size, Bool write)
{
	if (builder->last_address && eqIRAtom(builder->last_address, address) && size <= builder->last_size)
		return;
	builder_record(builder, address, cache_shape(size, write));
	builder->last_address = address;
	builder->last_size = size;
}

/* An access that does not happen becomes one more fetch of the current line. */
static void note_guarded_access(struct builder *builder, IRExpr *guard, IRExpr *address, Int size, Bool write)
{
	IRExpr *fetch = builder_constant(cache_fetch_address(builder->fetched_line * CACHE_LINE_SIZE, CACHE_LINE_SIZE));
	builder_record(
		builder, builder_assign(builder, Ity_I64, IRExpr_ITE(guard, address, fetch)), cache_shape(size, write));
	builder->last_address = NULL;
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
	Int size = builder_size_of(builder, stored ? stored : IRExpr_RdTmp(statement->Ist.LLSC.result));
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
		note_access(
			builder, statement->Ist.Store.addr, builder_size_of(builder, statement->Ist.Store.data), True);
		break;
	case Ist_LoadG:
		note_guarded_load(builder, statement->Ist.LoadG.details);
		break;
	case Ist_StoreG: {
		const IRStoreG *guarded = statement->Ist.StoreG.details;
		note_guarded_access(
			builder, guarded->guard, guarded->addr, builder_size_of(builder, guarded->data), True);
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
		note_access(
			builder, swap->addr, builder_size_of(builder, swap->dataLo) * (swap->dataHi ? 2 : 1), False);
		break;
	}
	case Ist_LLSC:
		note_exclusive(builder, statement);
		break;
	default:
		break;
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
			if (!builder.instructions) {
				builder_begin(&builder);
				translated_probes_at_entry(&builder);
			}
			note_instruction(&builder, statement->Ist.IMark.addr, statement->Ist.IMark.len);
		} else if (!builder.instructions) {
			/* What precedes the first instruction is Valgrind's own, such as a check for changed code. */
		} else if (statement->tag == Ist_Exit) {
			/* Every aligned vector access has an exit for a crash, which is not worth a commit. */
			if (statement->Ist.Exit.jk != Ijk_SigSEGV)
				builder_commit(&builder);
		} else if (record_accesses) {
			note_data(&builder, statement);
		}
		addStmtToIRSB(builder.out, statement);
		if (builder.instructions)
			translated_probes_after(&builder, statement);
	}
	if (builder.instructions)
		translated_probes_at_end(&builder, block);
	builder_commit(&builder);
	return builder.out;
}
