/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "symbols.h"

#include "functions.h"
#include "list.h"
#include "pub_tool_aspacemgr.h"
#include "pub_tool_debuginfo.h"
#include "pub_tool_hashtable.h"
#include "pub_tool_libcbase.h"
#include "pub_tool_libcprint.h"
#include "pub_tool_mallocfree.h"

enum {
	RECENT_BITS = 12
};

struct symbol {
	VgHashNode node;
	UInt function;
};

static VgHashTable *symbols;
static const struct symbol *recent[1 << RECENT_BITS]; /* Valgrind's table divides at every look */

static const struct symbol *look_up(Addr address)
{
	const struct symbol **place = &recent[list_place(address, RECENT_BITS)];
	if (symbols && (!*place || (*place)->node.key != address))
		*place = VG_(HT_lookup)(symbols, address);
	return *place;
}

void symbols_set(Addr address, UInt function)
{
	struct symbol *symbol = VG_(malloc)("symbol", sizeof *symbol);
	*symbol = (struct symbol){{.key = address}, function};
	if (!symbols)
		symbols = VG_(HT_construct)("symbols");
	VG_(HT_add_node)(symbols, symbol);
}

UInt symbols_get(Addr address)
{
	const struct symbol *symbol = look_up(address);
	return symbol ? symbol->function : NO_FUNCTION;
}

Bool symbols_name_one_at(Addr address)
{
	const HChar *name;
	return VG_(get_fnname_if_entry)(VG_(current_DiEpoch)(), address, &name);
}

Bool symbols_is_stub(Addr address)
{
	return VG_(DebugInfo_sect_kind)(NULL, address) == Vg_SectPLT;
}

static UInt name_function(Addr address)
{
	const NSegment *segment = VG_(am_find_nsegment)(address);
	const HChar *file = segment && segment->kind == SkFileC ? VG_(am_get_filename)(segment) : NULL;
	if (!file)
		return functions_number((struct function_name){"runtime", "", "(generated code)", "", 0});
	HChar offset[32];
	const HChar *name = offset;
	if (!VG_(get_fnname_if_entry)(VG_(current_DiEpoch)(), address, &name)) {
		VG_(snprintf)(offset, sizeof offset, "0x%lx", address - segment->start + (Addr)segment->offset);
		name = offset;
	}
	return functions_number((struct function_name){"native", "", name, file, 0});
}

UInt symbols_find(Addr address)
{
	const struct symbol *symbol = look_up(address);
	if (symbol)
		return symbol->function;
	UInt function = symbols_is_stub(address) ? NO_FUNCTION : name_function(address);
	symbols_set(address, function);
	return function;
}
