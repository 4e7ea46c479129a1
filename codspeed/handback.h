/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * A fork's new translations would die with it. So it appends their machine code to a file, and the
 * server adopts them before it forks again, without translating or running anything.
 */
#ifndef ENGINE_HANDBACK_H
#define ENGINE_HANDBACK_H

void handback_init(void);

/* Writes what this fork has not handed back yet. */
void handback_flush(void);

#endif
