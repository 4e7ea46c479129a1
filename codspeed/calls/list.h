/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Arrays that grow: `items`, of which `count` are used and `capacity` allocated. All zero is an empty one. */
#ifndef ENGINE_CALLS_LIST_H
#define ENGINE_CALLS_LIST_H

#include "pub_tool_basics.h"
#include "pub_tool_mallocfree.h"

#define LIST(type) \
	struct { \
		type *items; \
		UInt count; \
		UInt capacity; \
	}

static inline void *list_grow(void *items, UInt *capacity, SizeT size)
{
	*capacity = *capacity ? 2 * *capacity : 256;
	return VG_(realloc)("list", items, *capacity * size);
}

#define LIST_ADD(list, item) \
	do { \
		if (UNLIKELY((list).count == (list).capacity)) \
			(list).items = list_grow((list).items, &(list).capacity, sizeof *(list).items); \
		(list).items[(list).count] = (item); \
		(list).count++; \
	} while (0)

#define LIST_LAST(list) (&(list).items[(list).count - 1])

/* For tables of 2^bits places. */
static inline UInt list_place(ULong key, UInt bits)
{
	return key * 0x9E3779B97F4A7C15 >> (64 - bits);
}

#endif
