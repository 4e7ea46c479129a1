/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Adds a profile's probes to a block that Valgrind translates: see calls.h. Each adds nothing if it is not needed. */
#ifndef ENGINE_CALLS_TRANSLATED_PROBES_H
#define ENGINE_CALLS_TRANSLATED_PROBES_H

#include "../builder.h"

void translated_probes_at_entry(struct builder *builder);
void translated_probes_after(struct builder *builder, const IRStmt *statement);
void translated_probes_at_end(struct builder *builder, const IRSB *block);

#endif
