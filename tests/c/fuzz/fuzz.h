/* What the fuzz targets share. A target is a file <name>_fuzz.c here; its inputs are in corpus/<name>/. */
#ifndef TESTS_FUZZ_H
#define TESTS_FUZZ_H

#include <stdint.h>

#include "base/buffer.h"
#include "base/error.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

static inline void require_at(bool holds, const char *file, int line, const char *what)
{
	if (holds)
		return;
	fprintf(stderr, "%s:%d: failed: %s\n", file, line, what);
	abort();
}

/* A crash is what makes libFuzzer keep the input. */
#define REQUIRE(condition) require_at((condition), __FILE__, __LINE__, #condition)

/* The input up to its first NUL, in a block of just that size so that ASan sees a read past it. */
static inline char *fuzz_text(const uint8_t *bytes, size_t length)
{
	return strndup(length ? (const char *)bytes : "", length);
}

/* A failure has a reason, and a success has none. Releases the error, and returns `succeeded`. */
static inline bool fuzz_outcome(bool succeeded, struct error *error)
{
	REQUIRE(succeeded == !error->message);
	error_release(error);
	return succeeded;
}

#endif
