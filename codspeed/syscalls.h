/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Watches the program's system calls. */
#ifndef ENGINE_SYSCALLS_H
#define ENGINE_SYSCALLS_H

void syscalls_init(void);

/* From here on neither random bytes nor the time are pinned, in this process or its forks. */
void syscalls_begin_case(void);

#endif
