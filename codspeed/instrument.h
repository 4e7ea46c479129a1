/* SPDX-License-Identifier: GPL-2.0-or-later */
#ifndef ENGINE_INSTRUMENT_H
#define ENGINE_INSTRUMENT_H

#include "pub_tool_basics.h"
#include "pub_tool_tooliface.h"

/*
 * Returns the block with code added that fills the trace. It keeps no state: the result depends on
 * the block alone, so a translation made in one process is valid in another.
 */
IRSB *instrument_block(IRSB *block, Bool record_accesses);

#endif
