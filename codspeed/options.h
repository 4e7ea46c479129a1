/* SPDX-License-Identifier: GPL-2.0-or-later */
#ifndef ENGINE_OPTIONS_H
#define ENGINE_OPTIONS_H

#include "pub_tool_basics.h"

enum attribution {
	ATTRIBUTE_NOTHING,
	ATTRIBUTE_TO_PHP,
	ATTRIBUTE_TO_NATIVE
};

struct options {
	const HChar *profile_file;
	const HChar *translations_file; /* NULL: workers keep their translations to themselves */
	const HChar *reports_file; /* set for a program that a counted child runs */
	enum attribution attribution; /* needs the caches */
	Bool copies_code;
	Bool simulate_caches;
	Bool simulate_at_start;
	Bool collect_at_start;
};

extern struct options options;

void options_init(void);

#endif
