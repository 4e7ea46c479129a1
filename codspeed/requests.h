/*
 * SPDX-License-Identifier: MIT
 *
 * The client requests that Tally's engine answers beyond Callgrind's. Other tools ignore them.
 * This header is all that the engine and the extension share.
 */
#ifndef TALLY_REQUESTS_H
#define TALLY_REQUESTS_H

#include <stdint.h>

/* Where PHP keeps what a profile needs. Unless it says otherwise, each is an offset in the structure that it names
 * first. */
struct tally_php_layout {
	uint64_t current_frame; /* an address */
	uint64_t frame_size;
	uint64_t frame_function;
	uint64_t frame_caller;
	uint64_t frame_this;
	uint64_t frame_flags; /* 32 bits, with the type of "this" in the lowest 8 */
	uint64_t function_flags; /* 32 bits. A function's first byte is its type. */
	uint64_t function_name;
	uint64_t function_scope;
	uint64_t function_file;
	uint64_t function_line; /* 32 bits */
	uint64_t class_name;
	uint64_t object_class;
	uint64_t string_hash;
	uint64_t string_text;
	uint64_t generator_frame;
	uint64_t generator_delegate;

	/* Values. */
	uint64_t built_in_type;
	uint64_t object_type;
	uint64_t generator_class;
	uint64_t generator_flag; /* of a frame */
	uint64_t trampoline_flag; /* of a function */
};

enum tally_request {
	/* The user's code runs from here on, so random bytes are truly random. */
	TALLY_REQUEST_BEGIN_CASE = ('T' << 24) | ('Y' << 16),
	/* These come before the first fork, in this order. The first has the layout. */
	TALLY_REQUEST_DESCRIBE_PHP,
	/* The address of a C function whose work gets a row of its own, and the row's name. */
	TALLY_REQUEST_MARK_TASK,
	/* The address of a C function that runs a built-in without a frame, and that built-in's zend_function. */
	TALLY_REQUEST_MARK_BUILT_IN,
};

#endif
