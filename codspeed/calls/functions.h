/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The functions that a profile names. Each has a number, from 1. */
#ifndef ENGINE_CALLS_FUNCTIONS_H
#define ENGINE_CALLS_FUNCTIONS_H

#include "pub_tool_basics.h"

enum {
	NO_FUNCTION = 0,
	/* A profile may have 100,000, and the orchestrator adds one. */
	MOST_FUNCTIONS = 99990,
};

/* Texts that a function lacks are empty. */
struct function_name {
	const HChar *kind;
	const HChar *scope;
	const HChar *name;
	const HChar *file;
	UInt line;
};

/* Copies the texts. Past the limit, all new functions share one number. */
UInt functions_number(struct function_name name);

/* One more than the highest number. */
UInt functions_end(void);

const struct function_name *functions_name(UInt number);

#endif
