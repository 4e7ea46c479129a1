/*
 * SPDX-License-Identifier: MIT
 *
 * The client requests that Tally's engine answers beyond Callgrind's. Other tools ignore them.
 * This header is all that the engine and the extension share.
 */
#ifndef TALLY_REQUESTS_H
#define TALLY_REQUESTS_H

enum tally_request {
	/* The user's code runs from here on, so random bytes are truly random. */
	TALLY_REQUEST_BEGIN_CASE = ('T' << 24) | ('Y' << 16),
};

#endif
