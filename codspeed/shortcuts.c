/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Work of Valgrind's core that counting does not need. */
#include "calls/calls.h"
#include "core.h"
#include "pub_tool_aspacemgr.h"
#include "pub_tool_libcbase.h"
#include "pub_tool_libcfile.h"

/*
 * Reading the libraries' symbols and debug information takes longer than the rest of a start. The
 * program's own are needed: one of PHP's tells Valgrind to replace a function, as it does under Callgrind.
 */
ULong WRAPPED(vgPlain_di_notify_mmap)(Addr address, Bool may_be_valgrinds, Int file)
{
	const NSegment *segment = VG_(am_find_nsegment)(address);
	const HChar *path = segment && segment->kind == SkFileC ? VG_(am_get_filename)(segment) : NULL;
	if (!path || (VG_(strstr)(VG_(basename)(path), ".so") && !calls_follow_native()))
		return 0;
	return REAL(vgPlain_di_notify_mmap)(address, may_be_valgrinds, file);
}

/* Only symbols are ever needed. With libc's debug package, its lines took a third of a second for each --native. */
void WRAPPED(vgModuleLocal_read_debuginfo_dwarf3)(void)
{
}

/* The translator checks its own work three times for each block, which is a quarter of its time. */
void WRAPPED(sanityCheckIRSB)(const IRSB *block, const HChar *caller, Bool must_be_flat, IRType guest_word)
{
}
