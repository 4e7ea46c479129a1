/* Makes a profile of the ledger that the engine has kept of a counted call. */
#ifndef MEASURE_LEDGER_H
#define MEASURE_LEDGER_H

#include "base/buffer.h"
#include "base/error.h"
#include "model/call_profile.h"

struct ledger_context {
	const char *directory; /* files in it get relative names */
	bool is_native;
	struct cost span; /* the whole call, with child processes and the baseline */
	struct cost judged; /* without the baseline: the profile's total */
};

/* NULL if the text is cut short or does not add up. */
struct call_profile *ledger_read(const struct buffer *text, const struct ledger_context *context, struct error *error);

#endif
