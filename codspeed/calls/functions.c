/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "functions.h"

#include "list.h"
#include "pub_tool_libcbase.h"

enum {
	BUCKET_BITS = 14
};

struct function {
	struct function_name name;
	UInt next; /* in its bucket */
};

static LIST(struct function) functions;
static UInt buckets[1 << BUCKET_BITS];

static ULong hash_text(ULong hash, const HChar *text)
{
	while (*text)
		hash = hash * 131 + (UChar)*text++;
	return hash;
}

static Bool are_same(const struct function_name *one, const struct function_name *other)
{
	return one->line == other->line && !VG_(strcmp)(one->name, other->name) &&
		!VG_(strcmp)(one->scope, other->scope) && !VG_(strcmp)(one->file, other->file) &&
		!VG_(strcmp)(one->kind, other->kind);
}

static UInt *bucket_of(const struct function_name *name)
{
	ULong hash = hash_text(hash_text(hash_text(name->line, name->name), name->scope), name->file);
	return &buckets[list_place(hash, BUCKET_BITS)];
}

static UInt find(const struct function_name *name)
{
	UInt number = *bucket_of(name);
	while (number && !are_same(functions_name(number), name))
		number = functions.items[number - 1].next;
	return number;
}

static UInt add(struct function_name name)
{
	UInt *bucket = bucket_of(&name);
	name.scope = VG_(strdup)("function", name.scope);
	name.name = VG_(strdup)("function", name.name);
	name.file = VG_(strdup)("function", name.file);
	LIST_ADD(functions, ((struct function){name, *bucket}));
	*bucket = functions.count;
	return functions.count;
}

UInt functions_number(struct function_name name)
{
	UInt number = find(&name);
	if (!number && functions.count >= MOST_FUNCTIONS) {
		name = (struct function_name){"runtime", "", "(other)", "", 0};
		number = find(&name);
	}
	return number ? number : add(name);
}

UInt functions_end(void)
{
	return functions.count + 1;
}

const struct function_name *functions_name(UInt number)
{
	return &functions.items[number - 1].name;
}
