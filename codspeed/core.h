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

Addr VG_(redir_do_lookup)(Addr address, Bool *is_wrapped);
Bool VG_(extend_stack)(ThreadId thread, Addr address);
void VG_(discard_translations)(Addr start, ULong size, const HChar *who);
SysRes VG_(do_syscall)(UWord number, UWord, UWord, UWord, UWord, UWord, UWord, UWord, UWord);

typedef ULong notify_mmap_function(Addr address, Bool may_be_valgrinds, Int file);
notify_mmap_function WRAPPED(vgPlain_di_notify_mmap), REAL(vgPlain_di_notify_mmap);

/* Reads line numbers. Its parameters differ between versions, and the wrapper ignores them. */
void WRAPPED(vgModuleLocal_read_debuginfo_dwarf3)(void);

typedef HChar *getenv_function(const HChar *name);
getenv_function WRAPPED(vgPlain_getenv), REAL(vgPlain_getenv);

extern Bool VG_(clo_trace_children);

#ifdef VGA_amd64
#define CLONE_THREAD_FUNCTION do_syscall_clone_amd64_linux
#else
#define CLONE_THREAD_FUNCTION do_syscall_clone_arm64_linux
#endif
Long CLONE_THREAD_FUNCTION(Word (*run)(void *), void *stack, Long flags, void *argument, Int *child_id, Int *parent_id,
	void *thread_block);

typedef void sanity_check_function(const IRSB *block, const HChar *caller, Bool must_be_flat, IRType guest_word);
sanity_check_function WRAPPED(sanityCheckIRSB);

#ifdef VGA_amd64
extern VexControl vex_control; /* the translator's own copy of its settings */

typedef VexTranslateResult translate_function(VexTranslateArgs *arguments);
translate_function WRAPPED(LibVEX_Translate), REAL(LibVEX_Translate);

/* Runs translations from `code` on, and puts why it stopped into `exit[0]`. */
typedef void run_function(UWord exit[2], void *guest_state, Addr code);
run_function WRAPPED(vgPlain_disp_run_translations), REAL(vgPlain_disp_run_translations);

enum {
	EXIT_NOT_TRANSLATED = 37,
	EXIT_TIME_SLICE_OVER = 41
};
#endif

#endif
