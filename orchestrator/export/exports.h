/* A profile in the formats of other programs. Each appends to the buffer. docs/profiles.md describes them. */
#ifndef EXPORT_EXPORTS_H
#define EXPORT_EXPORTS_H

#include "base/buffer.h"
#include "base/error.h"
#include "model/call_profile.h"
#include "model/metrics.h"

struct exported {
	const char *id; /* of the case */
	const struct call_profile *profile;
	enum metric metric; /* for a format that holds or shows only one */
};

bool speedscope_export(struct buffer *out, const struct exported *exported, struct error *error);
bool folded_export(struct buffer *out, const struct exported *exported, struct error *error);
bool callgrind_export(struct buffer *out, const struct exported *exported, struct error *error);

#endif
