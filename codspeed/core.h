/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * What the engine uses of Valgrind's core beyond the tool interface. These have no installed header;
 * they are the same in 3.19 and 3.27. The linker sends the core's calls of a WRAPPED() function to the
 * engine (see --wrap in the Makefile), and REAL() is then the core's own.
 */
#ifndef ENGINE_CORE_H
#define ENGINE_CORE_H

#include "pub_tool_basics.h"
#include "pub_tool_tooliface.h"

#define WRAPPED(name) __wrap_##name
#define REAL(name) __real_##name

typedef void add_to_transtab_function(const VexGuestExtents *extents, Addr entry, Addr code, UInt code_size,
	Bool checks_itself, Int profiling_offset, UInt instructions);
add_to_transtab_function WRAPPED(vgPlain_add_to_transtab), REAL(vgPlain_add_to_transtab);

Bool VG_(search_transtab)(Addr *code, UShort *sector, UShort *index, Addr entry, Bool update_fast_cache);

/* Notes that code of this segment is translated, so that unmapping it discards the translations. */
void VG_(am_set_segment_hasT)(Addr address);

#endif
