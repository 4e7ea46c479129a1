/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "blocks.h"

#include "../core.h"
#include "../handback.h"
#include "copy.h"
#include "machine.h"
#include "pub_tool_aspacemgr.h"
#include "pub_tool_libcbase.h"
#include "pub_tool_vki.h"
#include "pub_tool_vkiscnums.h"
#include "regions.h"

/* When one of these runs out, everything is thrown away. Only what is used of them takes memory. */
enum {
	CODE_SIZE = 64 << 20,
	MOST_BLOCKS = 1 << 18,
	CODE_RESERVE = LARGEST_COPY + 32 * MOST_BLOCKS, /* for one more block, and for making all stale */
	MOST_JUMPS = 1 << 19,
	BUCKETS = 1 << 16,
	JUMP_STUB_SIZE = 11,
	PAGE_BITS = 12,
};

/* Code is named by its 32-bit address. */
struct block {
	Addr address;
	UInt next; /* in its bucket; block 0 is not used */
	UInt next_outside_files;
	UInt listed_entry; /* for indirect jumps: checks that it is their target, or passes them on */
	UInt checked_entry; /* leaves if the cursor is spent */
	UInt body;
	UInt pass_on; /* the distance of the jump that does so */
	UInt original; /* of code outside files: the bytes that were copied */
	UShort size;
	Bool records_accesses;
	Bool is_listed;
	Bool is_from_file;
	Bool is_stale; /* its body leaves at once */
	Bool is_empty; /* its first instruction is Valgrind's */
};

struct jump {
	Addr target;
	UInt distance; /* 0 once it is linked */
	Bool records_accesses;
	Bool needs_check;
};

static struct {
	UChar blocks[2][CODE_SIZE];
	UChar jump_stubs[MOST_JUMPS][JUMP_STUB_SIZE];
} code __attribute__((aligned(1 << PAGE_BITS)));

static struct block blocks[MOST_BLOCKS];
static struct jump jumps[MOST_JUMPS];
static UInt buckets[BUCKETS];
static UInt jump_tables[2][JUMP_TABLE_SIZE];
static UInt block_count;
static UInt jump_count;
static UInt first_outside_files;
static struct emitter emitters[2];

static UInt name_of(const void *place)
{
	return (UInt)(Addr)place;
}

static UChar *place_of(UInt name)
{
	return (UChar *)(Addr)name;
}

static void forget_everything(void)
{
	VG_(memset)(buckets, 0, sizeof buckets);
	for (Int set = 0; set < 2; set++) {
		emitters[set].at = code.blocks[set];
		for (UInt i = 0; i < JUMP_TABLE_SIZE; i++)
			jump_tables[set][i] = name_of(leave_unlisted);
	}
	block_count = 1;
	jump_count = 0;
	first_outside_files = 0;
	regions_clear();
}

static UInt *bucket_of(Addr address, Bool records_accesses)
{
	return &buckets[(address * 2 + records_accesses) * 0x9E3779B97F4A7C15 >> 48];
}

static struct block *look_up(Addr address, Bool records_accesses)
{
	for (UInt i = *bucket_of(address, records_accesses); i; i = blocks[i].next)
		if (blocks[i].address == address && blocks[i].records_accesses == records_accesses)
			return &blocks[i];
	return NULL;
}

static Bool try_to_link(struct jump *jump)
{
	const struct block *block = look_up(jump->target, jump->records_accesses);
	if (block) {
		emit_retarget(
			place_of(jump->distance), place_of(jump->needs_check ? block->checked_entry : block->body));
		jump->distance = 0;
	}
	return block != NULL;
}

/* Jumps forward within a page need no check: they cannot loop, and the trace has room for a page of code. */
static void add_jump(const struct block *from, Addr source, const struct copy_exit *exit)
{
	Bool needs_check = exit->target <= exit->from || exit->target >> PAGE_BITS != source >> PAGE_BITS;
	struct jump jump = {exit->target, name_of(exit->distance), from->records_accesses, needs_check};
	if (try_to_link(&jump))
		return;
	struct emitter stub = {code.jump_stubs[jump_count]};
	emit_retarget(exit->distance, stub.at);
	emit_constant(&stub, SCRATCH, jump_count);
	emit_jump(&stub, leave_unlinked);
	jumps[jump_count++] = jump;
}

static void write_entries(struct block *block, struct emitter *out)
{
	UChar *pass_on = out->at;
	emit_jump(out, leave_unlisted);
	UChar *spent = out->at;
	emit_constant(out, SCRATCH, block->address);
	emit_jump(out, leave_spent);

	block->listed_entry = name_of(out->at);
	if (fits_in_32_bits(block->address)) {
		emit_memory(out, LOAD_ADDRESS, RCX, memory_at(SCRATCH, -(Long)block->address));
	} else {
		emit_constant(out, RCX, -block->address);
		emit_memory(out, LOAD_ADDRESS, RCX, (struct memory_operand){.base = RCX, .index = SCRATCH});
	}
	UChar *is_target = emit_skip_if_rcx_is_zero(out);
	EMIT(out, 0xEB, pass_on - out->at - 2);

	block->checked_entry = name_of(out->at);
	emit_memory(out, STORE, RCX, variable_at(&machine.spilled_rcx));
	emit_land(out, is_target);
	/* The upper half of a cursor that is no longer negative is zero. */
	EMIT(out, 0xC4, 0xC3, 0x7B, 0xF0, 0xCA, 16); /* rorx $16, %r10d, %ecx */
	EMIT(out, 0x0F, 0xB7, 0xC9); /* movzwl %cx, %ecx */
	EMIT(out, 0xE3, spent - out->at - 2); /* jrcxz */
	emit_memory(out, LOAD, RCX, variable_at(&machine.spilled_rcx));
	block->body = name_of(out->at);
	block->pass_on = name_of(pass_on + 1);
}

static void list_block(struct block *block)
{
	if (block->is_listed)
		return;
	UInt *first = &jump_tables[block->records_accesses][jump_table_index(block->address)];
	emit_retarget(place_of(block->pass_on), place_of(*first));
	*first = block->listed_entry;
	block->is_listed = True;
	if (block->is_from_file)
		handback_note_block(block->address, block->records_accesses, True);
}

/* Where the code for an address is: PHP has Valgrind replace one of its functions. 0 if it cannot be copied. */
static Addr find_source(Addr address, const NSegment **segment)
{
	Bool is_wrapped = False;
	Addr source = VG_(redir_do_lookup)(address, &is_wrapped);
	*segment = VG_(am_find_nsegment)(source);
	Bool is_code =
		*segment && (*segment)->kind & (SkAnonC | SkFileC | SkShmC) && (*segment)->hasR && (*segment)->hasX;
	return is_code && (source == address || !is_wrapped) ? source : 0;
}

/* Where SELinux forbids writable code, PCRE's JIT maps a nameless file twice and writes through the other mapping. */
static Bool may_be_written(const NSegment *segment)
{
	const HChar *path = segment->kind == SkFileC ? VG_(am_get_filename)(segment) : NULL;
	return segment->hasW || (path && VG_(strstr)(path, " (deleted)"));
}

static void write_body(struct block *block, Addr source, const NSegment *segment)
{
	struct emitter *out = &emitters[block->records_accesses];
	struct copy copy;
	copy.address = source;
	copy.available = segment->end + 1 - source;
	copy.records_accesses = block->records_accesses;
	copy.checks_itself = may_be_written(segment);
	copy.jump_table = jump_tables[block->records_accesses];
	copy_block(&copy, out);
	block->size = copy.size;
	block->is_from_file = segment->kind == SkFileC && !copy.checks_itself;
	block->is_stale = False;
	block->is_empty = !copy.instructions;
	for (UInt i = 0; i < copy.exit_count; i++)
		add_jump(block, source, &copy.exits[i]);
	if (!block->is_from_file) {
		if (!block->original) {
			block->next_outside_files = first_outside_files;
			first_outside_files = block - blocks;
		}
		block->original = name_of(out->at);
		emit_bytes(out, (const void *)source, copy.size);
	}
	regions_add(segment->start, segment->end + 1, block->is_from_file);
	if (block->is_from_file)
		handback_note_block(block->address, block->records_accesses, False);
}

static Bool is_full(Bool records_accesses)
{
	return block_count == MOST_BLOCKS || jump_count > MOST_JUMPS - MOST_EXITS || regions_are_full() ||
		emitters[records_accesses].at - code.blocks[records_accesses] > CODE_SIZE - CODE_RESERVE;
}

static struct block *add_block(Addr address, Bool records_accesses)
{
	UInt *bucket = bucket_of(address, records_accesses);
	struct block *block = &blocks[block_count];
	*block = (struct block){.address = address, .next = *bucket, .records_accesses = records_accesses};
	*bucket = block_count++;
	write_entries(block, &emitters[records_accesses]);
	return block;
}

/* Other blocks jump straight into the first body, so a later one is reached through it. */
static void replace_body(const struct block *block)
{
	emit_jump(&(struct emitter){place_of(block->body)}, emitters[block->records_accesses].at);
}

static struct block *provide(Addr address, Bool records_accesses, Bool has_changed)
{
	struct block *block = look_up(address, records_accesses);
	if (block && !has_changed)
		return block;
	const NSegment *segment;
	Addr source = find_source(address, &segment);
	if (!source)
		return NULL;
	if (block)
		replace_body(block);
	else
		block = add_block(address, records_accesses);
	write_body(block, source, segment);
	return block;
}

const void *blocks_find(Addr address, Bool records_accesses, Int reason, UWord detail)
{
	if (is_full(records_accesses)) {
		forget_everything();
		reason = LEFT_SPENT;
	}
	struct block *block = provide(address, records_accesses, reason == LEFT_STALE);
	if (!block)
		return NULL;
	if (reason == LEFT_UNLINKED)
		try_to_link(&jumps[detail]);
	else if (reason == LEFT_UNLISTED)
		list_block(block);
	return block->is_empty && !block->is_stale ? NULL : place_of(block->body);
}

Addr blocks_target_of(UWord jump)
{
	return jumps[jump].target;
}

void blocks_adopt(Addr address, Bool records_accesses, Bool listed)
{
	struct block *block = is_full(records_accesses) ? NULL : provide(address, records_accesses, False);
	if (block && listed)
		list_block(block);
}

void blocks_link_all(void)
{
	for (UInt i = 0; i < jump_count; i++)
		if (jumps[i].distance)
			try_to_link(&jumps[i]);
}

static void make_stale(struct block *block)
{
	struct emitter *out = &emitters[block->records_accesses];
	replace_body(block);
	emit_memory(out, STORE, RCX, variable_at(&machine.spilled_rcx));
	emit_constant(out, SCRATCH, block->address);
	emit_jump(out, leave_stale);
	block->is_stale = True;
}

/*
 * PHP's JIT makes its whole buffer writable for each trace that it compiles, and then protects it again.
 * Few blocks have changed by then, and finding them is much cheaper than copying all again.
 */
static void review_blocks_outside_files(Addr start, Addr end, Bool is_fixed_code)
{
	for (UInt i = first_outside_files; i; i = blocks[i].next_outside_files) {
		struct block *block = &blocks[i];
		if (block->is_stale || block->address >= end || block->address + block->size < start)
			continue;
		if (!is_fixed_code || block->address < start || block->address + block->size > end ||
			VG_(memcmp)(place_of(block->original), (const void *)block->address, block->size))
			make_stale(block);
	}
}

void blocks_note_change(Addr start, SizeT size, enum change change)
{
	if (regions_overlap(start, start + size, True))
		forget_everything();
	else if (change != NOW_NOT_CODE && regions_overlap(start, start + size, False))
		review_blocks_outside_files(start, start + size, change == NOW_FIXED_CODE);
}

Bool blocks_init(void)
{
	forget_everything();
	UWord protection = VKI_PROT_READ | VKI_PROT_WRITE | VKI_PROT_EXEC;
	return !sr_isError(VG_(do_syscall)(__NR_mprotect, (UWord)&code, sizeof code, protection, 0, 0, 0, 0, 0));
}
