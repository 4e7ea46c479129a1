/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The ranges of memory that blocks were copied from. */
#ifndef ENGINE_AMD64_REGIONS_H
#define ENGINE_AMD64_REGIONS_H

#include "pub_tool_basics.h"

void regions_add(Addr start, Addr end, Bool is_file);
Bool regions_overlap(Addr start, Addr end, Bool is_file);

/* Then none may be added until they are cleared. */
Bool regions_are_full(void);
void regions_clear(void);

#endif
