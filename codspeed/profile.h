/* SPDX-License-Identifier: GPL-2.0-or-later */
#ifndef ENGINE_PROFILE_H
#define ENGINE_PROFILE_H

#include "costs.h"

/*
 * Adds one part to this process's profile, in Callgrind's format. A failure is logged and leaves the
 * profile short, which its reader refuses.
 */
void profile_add_part(const HChar *label, const struct costs *costs);

/* The name of this process's profile with a suffix, for the caller to free. */
HChar *profile_path(const HChar *suffix);

#endif
