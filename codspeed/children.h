/* SPDX-License-Identifier: GPL-2.0-or-later */
#ifndef ENGINE_CHILDREN_H
#define ENGINE_CHILDREN_H

/*
 * Processes that are started while costs are collected are counted too, through any number of forks
 * and execs. They report to the worker in a file. Others are not counted, and run natively once they exec.
 */
#include "costs.h"

void children_init(void);

/* Whether this process is such a child. It writes no profile of its own. */
Bool children_include_self(void);

/* In a child: passes on what it has collected, before an exec or at its end. */
void children_report(Bool has_ended);

/* A system call has returned, so an exec has either failed or started its program. */
void children_note_return(void);

/* In the worker: adds what the children have reported since the last call. Returns whether all have ended. */
Bool children_add_costs(struct costs *costs);

#endif
