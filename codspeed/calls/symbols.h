/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The C functions that a profile follows, by their addresses. */
#ifndef ENGINE_CALLS_SYMBOLS_H
#define ENGINE_CALLS_SYMBOLS_H

#include "pub_tool_basics.h"

void symbols_set(Addr address, UInt function);

/* NO_FUNCTION unless it was set. */
UInt symbols_get(Addr address);

/* Whether a program or library names a function that starts here. */
Bool symbols_name_one_at(Addr address);

/* Whether the address is in a table of jumps to other libraries. */
Bool symbols_is_stub(Addr address);

/* The function that starts here, named by its offset if it has no symbol. NO_FUNCTION for a stub. */
UInt symbols_find(Addr address);

#endif
