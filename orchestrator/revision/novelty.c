#include "revision/novelty.h"

#include <ctype.h>

#include "base/files.h"
#include "base/path.h"
#include "base/text.h"
#include "discover/one_liners.h"
#include "revision/missing_symbol.h"

enum {
	LARGEST_SOURCE = 64 << 20
};

/* Empty if it cannot be read. The caller frees it. */
static char *read_source(const char *file)
{
	struct buffer source = {0};
	struct error ignored = {0};
	file_read(file, LARGEST_SOURCE, &source, &ignored);
	error_release(&ignored);
	return buffer_detach(&source);
}

static bool is_named_in(const char *file, const struct missing_symbol *symbol, const char *next)
{
	char *source = read_source(file);
	bool is_named = missing_symbol_is_named(symbol, source, next);
	free(source);
	return is_named;
}

static bool is_todays_place(const struct stage *stage, const char *file)
{
	const char *path = file ? path_within(file, stage->places.tree) : NULL;
	return path && stage_is_always_todays(stage, path);
}

/*
 * An autoloader that does not look first fails so for a class. The benchmark's own "require" asks for a file, and a
 * commit that spells out a file which it lacks is broken.
 */
static bool is_autoloading(
	const struct stage *stage, const struct benchmark *benchmark, const struct missing_symbol *symbol)
{
	return isupper((unsigned char)*symbol->name) && symbol->file && strcmp(symbol->file, benchmark->file) != 0 &&
		(is_todays_place(stage, symbol->file) || !is_named_in(symbol->file, symbol, ".php"));
}

/* A symbol that only the commit's own code names is a fault of that commit. */
static bool is_needed_today(
	const struct stage *stage, const struct benchmark *benchmark, const struct missing_symbol *symbol)
{
	if (symbol->file && strcmp(symbol->file, ONE_LINER_PLACE) == 0)
		return !symbol->is_file;
	if (symbol->is_file)
		return is_autoloading(stage, benchmark, symbol) && is_named_in(benchmark->declared_in, symbol, "");
	return is_todays_place(stage, symbol->file) ||
		(symbol->is_class && is_named_in(benchmark->declared_in, symbol, "::class"));
}

static json_t *search_commit(const struct stage *stage, const struct missing_symbol *symbol)
{
	const char *path;
	json_t *value;
	json_object_foreach (stage->checkout.listing, path, value) {
		const char *origin = json_string_value(value);
		if (*origin != ORIGIN_FILE || !text_ends_with(path, ".php") ||
			layout_role(&stage->layout, path) != ROLE_SOURCE)
			continue;
		char *source = read_source(origin_path(origin));
		bool declares = missing_symbol_is_declared(symbol, source);
		free(source);
		if (declares)
			return json_string_nocheck(path);
	}
	return json_null();
}

/* The data sets of a benchmark all miss the same symbol, and a search reads every file. */
static const char *find_declaration(struct novelty *novelty, const struct missing_symbol *symbol)
{
	if (!symbol->scope && !symbol->is_file)
		return NULL;
	char *key = xformat("%d %s %s", symbol->is_class, symbol->is_file ? "*" : symbol->scope, symbol->name);
	if (!novelty->declarations)
		novelty->declarations = json_object();
	if (!json_object_get(novelty->declarations, key))
		json_object_set_new_nocheck(novelty->declarations, key, search_commit(novelty->stage, symbol));
	const char *path = json_string_value(json_object_get(novelty->declarations, key));
	free(key);
	return path;
}

bool novelty_explains(struct novelty *novelty, const struct bench_case *result, const char **declared_in)
{
	struct missing_symbol symbol;
	bool is_missed = missing_symbol_parse(&symbol, result->failure) &&
		is_needed_today(novelty->stage, result->benchmark, &symbol);
	*declared_in = is_missed ? find_declaration(novelty, &symbol) : NULL;
	missing_symbol_release(&symbol);
	return is_missed && !*declared_in;
}

void novelty_release(struct novelty *novelty)
{
	json_decref(novelty->declarations);
	novelty->declarations = NULL;
}
