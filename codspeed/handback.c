/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "handback.h"

#include "core.h"
#include "direct.h"
#include "options.h"
#include "pub_tool_aspacemgr.h"
#include "pub_tool_libcbase.h"
#include "pub_tool_libcfile.h"
#include "pub_tool_libcproc.h"
#include "pub_tool_vki.h"

enum record_kind {
	RECORD_TRANSLATION,
	RECORD_BLOCK
};

struct record {
	UInt size; /* with what follows and the seal, a multiple of 8 */
	UChar kind;
	Bool records_accesses; /* of a block */
	Bool is_listed;
};

/* Copying a block again is cheap, so its address is enough. */
struct block_record {
	struct record record;
	Addr address;
};

/* In the file, followed by the guest's code and then the host's. */
struct translation {
	struct record record;
	UShort code_size;
	UShort instructions;
	Addr entry;
	VexGuestExtents extents;
};

/* Holds several of the longest translation, which has 60,000 bytes. */
static UChar buffer[256 * 1024] __attribute__((aligned(8)));
static UInt buffered;
static Bool is_fork;
static Bool is_handing_back;
static Off64T adopted_bytes;

static Bool is_code_in_file(Addr address, SizeT size)
{
	const NSegment *segment = VG_(am_find_nsegment)(address);
	return segment && segment->kind == SkFileC && segment->hasR && segment->hasX && !segment->hasW &&
		address + size - 1 <= segment->end;
}

static Bool is_from_files(const VexGuestExtents *extents)
{
	for (Int i = 0; i < extents->n_used; i++)
		if (!is_code_in_file(extents->base[i], extents->len[i]))
			return False;
	return True;
}

void handback_flush(void)
{
	if (!buffered)
		return;
	/* One appending write, so that the records of two forks cannot interleave. */
	Int file = VG_(fd_open)(
		options.translations_file, VKI_O_CREAT | VKI_O_WRONLY | VKI_O_APPEND, VKI_S_IRUSR | VKI_S_IWUSR);
	if (file >= 0) {
		VG_(write)(file, buffer, (Int)buffered);
		VG_(close)(file);
	}
	buffered = 0;
}

/* A full disk can tear a record, and later ones then fill its place. It shows by not ending with its seal. */
static ULong seal_of(UInt size)
{
	return 0x7A11F00D00000000ULL | size;
}

static void *reserve(UInt size)
{
	if (buffered + size > sizeof buffer)
		handback_flush();
	buffered += size;
	*(ULong *)&buffer[buffered - sizeof(ULong)] = seal_of(size);
	return &buffer[buffered - size];
}

static void hand_back(const VexGuestExtents *extents, Addr entry, Addr code, UInt code_size, UInt instructions)
{
	UInt size = sizeof(struct translation) + code_size;
	for (Int i = 0; i < extents->n_used; i++)
		size += extents->len[i];
	size = VG_ROUNDUP(size, 8) + sizeof(ULong);
	struct translation *translation = reserve(size);
	*translation = (struct translation){
		{.size = size, .kind = RECORD_TRANSLATION}, code_size, instructions, entry, *extents};
	UChar *bytes = (UChar *)(translation + 1);
	for (Int i = 0; i < extents->n_used; bytes += extents->len[i++])
		VG_(memcpy)(bytes, (const void *)extents->base[i], extents->len[i]);
	VG_(memcpy)(bytes, (const void *)code, code_size);
}

void handback_note_block(Addr address, Bool records_accesses, Bool is_listed)
{
	if (!is_handing_back)
		return;
	UInt size = sizeof(struct block_record) + sizeof(ULong);
	struct block_record *block = reserve(size);
	*block = (struct block_record){{size, RECORD_BLOCK, records_accesses, is_listed}, address};
}

void handback_stop(void)
{
	is_handing_back = False;
}

void WRAPPED(vgPlain_add_to_transtab)(const VexGuestExtents *extents, Addr entry, Addr code, UInt code_size,
	Bool checks_itself, Int profiling_offset, UInt instructions)
{
	if (is_handing_back && !checks_itself && is_from_files(extents))
		hand_back(extents, entry, code, code_size, instructions);
	REAL(vgPlain_add_to_transtab)(extents, entry, code, code_size, checks_itself, profiling_offset, instructions);
}

/* A fork may have loaded a library of its own, so the guest's code must be the same here. */
static void adopt_translation(const struct translation *translation)
{
	const VexGuestExtents *extents = &translation->extents;
	const UChar *bytes = (const UChar *)(translation + 1);
	if (!is_from_files(extents) || VG_(search_transtab)(NULL, NULL, NULL, translation->entry, False))
		return;
	for (Int i = 0; i < extents->n_used; bytes += extents->len[i++]) {
		if (VG_(memcmp)(bytes, (const void *)extents->base[i], extents->len[i]))
			return;
		VG_(am_set_segment_hasT)(extents->base[i]);
	}
	REAL(vgPlain_add_to_transtab)
	(extents, translation->entry, (Addr)bytes, translation->code_size, False, -1, translation->instructions);
}

static void adopt_block(const struct block_record *block)
{
	if (is_code_in_file(block->address, 1))
		direct_adopt(block->address, block->record.records_accesses, block->record.is_listed);
}

/* Returns the bytes of the whole records in the buffer. */
static UInt adopt_buffer(UInt filled)
{
	UInt done = 0;
	while (filled - done >= sizeof(struct record)) {
		const struct record *record = (const struct record *)&buffer[done];
		if (!record->size || record->size % 8 || record->size > filled - done ||
			*(const ULong *)&buffer[done + record->size - sizeof(ULong)] != seal_of(record->size))
			break;
		if (record->kind == RECORD_TRANSLATION)
			adopt_translation((const struct translation *)record);
		else
			adopt_block((const struct block_record *)record);
		done += record->size;
	}
	return done;
}

static void before_fork(ThreadId thread)
{
	Int file = is_fork ? -1 : VG_(fd_open)(options.translations_file, VKI_O_RDONLY, 0);
	if (file < 0)
		return;
	Off64T before = adopted_bytes;
	for (UInt done = 1; done; adopted_bytes += done) {
		VG_(lseek)(file, adopted_bytes, VKI_SEEK_SET);
		Int filled = VG_(read)(file, buffer, sizeof buffer);
		done = filled > 0 ? adopt_buffer(filled) : 0;
	}
	VG_(close)(file);
	if (adopted_bytes != before)
		direct_link_all();
}

static void in_fork(ThreadId thread)
{
	is_handing_back = !is_fork; /* a worker does, and its own forks do not */
	is_fork = True;
	buffered = 0;
}

void handback_init(void)
{
	if (options.translations_file)
		VG_(atfork)(before_fork, NULL, in_fork);
}
