/* SPDX-License-Identifier: GPL-2.0-or-later */
#ifndef ENGINE_DIRECT_H
#define ENGINE_DIRECT_H

/*
 * On x86-64 most instructions need no translating: a copy of them runs as it is, on the real registers,
 * between a few added ones that fill the trace. Valgrind translates only the rest, one at a time, and
 * still does all else: loading, memory, system calls, signals and threads. Elsewhere, and on processors
 * without AVX2 and BMI2, it translates everything.
 */
#include "pub_tool_basics.h"

#ifdef VGA_amd64

/* Before anything is translated. */
void direct_start(void);

/* Leaves everything to Valgrind from here on. A program that handles its own faults needs exact registers. */
void direct_stop(void);

/* For the server: see blocks_adopt() and blocks_link_all(). */
void direct_adopt(Addr address, Bool records_accesses, Bool is_listed);
void direct_link_all(void);

#else

#define direct_start() ((void)0)
#define direct_stop() ((void)0)
#define direct_adopt(address, records_accesses, is_listed) ((void)0)
#define direct_link_all() ((void)0)

#endif

#endif
