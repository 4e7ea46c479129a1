#include "revision/places.h"

#include <ctype.h>

#include "base/buffer.h"
#include "base/path.h"
#include "base/strings.h"

/* Without "." and "..", going by the text alone: a commit may have the path where the working tree does not. */
static char *simplify(const char *path)
{
	struct strings parts = {0};
	struct buffer simple = {0};
	strings_split(&parts, path, '/');
	for (size_t i = 0; i < parts.count; i++) {
		if (strcmp(parts.items[i], "..") == 0 && simple.length)
			buffer_truncate(&simple, (size_t)(strrchr(simple.bytes, '/') - simple.bytes));
		else if (strcmp(parts.items[i], "..") != 0 && strcmp(parts.items[i], ".") != 0)
			buffer_printf(&simple, "/%s", parts.items[i]);
	}
	strings_release(&parts);
	buffer_add(&simple, simple.length ? "" : "/");
	return buffer_detach(&simple);
}

/* A path that seems to leave the repository may come back through a link. */
static char *follow(const struct places *places, const char *directory, const char *path)
{
	char *joined = path_join(directory, path);
	char *place = simplify(joined);
	if (!path_within(place, places->root)) {
		free(place);
		place = path_resolve(joined);
	}
	free(joined);
	return place;
}

char *places_relative(const struct places *places, const char *directory, const char *path)
{
	char *place = follow(places, directory, path);
	char *simple = simplify(place);
	const char *within = path_within(simple, places->root);
	char *relative = xstrdup_or_null(within);
	free(simple);
	free(place);
	return relative;
}

char *places_redirect(const struct places *places, const char *directory, const char *path)
{
	char *relative = places_relative(places, directory, path);
	char *place = relative ? xformat("%s%s%s", places->tree, *relative ? "/" : "", relative)
			       : follow(places, directory, path);
	free(relative);
	return place;
}

char *places_redirect_link(const char *path, const char *target, void *context)
{
	const struct places *places = context;
	char *directory = path_join(places->root, path);
	path_climb(&directory);
	char *place = places_redirect(places, directory, target);
	free(directory);
	return place;
}

static bool is_part_of_name(char byte)
{
	return isalnum((unsigned char)byte) || (byte && strchr("_-.", byte)) || byte & 0x80;
}

char *places_replace(const char *text, const char *from, const char *to)
{
	struct buffer out = {0};
	size_t length = strlen(from);
	const char *rest = text;
	for (const char *found; (found = strstr(rest, from)); rest = found + length) {
		bool is_whole = (found == text || !is_part_of_name(found[-1])) && !is_part_of_name(found[length]);
		buffer_printf(&out, "%.*s%s", (int)(found - rest), rest, is_whole ? to : from);
	}
	buffer_add(&out, rest);
	return buffer_detach(&out);
}
