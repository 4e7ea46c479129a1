#include "accept/changes.h"

#include <stdint.h>
#include <unistd.h>

#include "accept/diff.h"
#include "base/files.h"
#include "base/path.h"
#include "base/replacement.h"
#include "process/loop.h"

static bool are_equal(const struct buffer *one, const struct buffer *other)
{
	return one->length == other->length && memcmp(buffer_text(one), buffer_text(other), one->length) == 0;
}

void changes_add(
	struct changes *changes, const char *absolute_path, const struct buffer *before, const struct buffer *after)
{
	if (before && are_equal(before, after))
		return;
	struct file_change change = {.path = path_resolve(absolute_path), .creates = !before};
	if (before)
		buffer_append(&change.before, before->bytes, before->length);
	buffer_append(&change.after, after->bytes, after->length);
	APPEND(*changes, change);
}

/* Outside a repository, git starts at the working directory. */
static char *patch_root(const struct changes *changes)
{
	char *root = path_repository(changes->items[0].path);
	if (!root)
		root = path_resolve(".");
	for (size_t i = 0; i < changes->count; i++)
		while (!path_within(changes->items[i].path, root) && path_climb(&root))
			continue;
	return root;
}

static bool is_plain(unsigned char byte)
{
	return byte > ' ' && byte < 0x7F && byte != '"' && byte != '\\';
}

/* Quoted as git does it. */
static char *patch_name(const char *side, const char *path)
{
	struct buffer name = {0};
	bool plain = true;
	for (const unsigned char *at = (const unsigned char *)path; *at; at++) {
		plain = plain && is_plain(*at);
		buffer_printf(&name, is_plain(*at) || *at == ' ' ? "%c" : "\\%03o", *at);
	}
	char *whole = xformat(plain ? "%s/%s" : "\"%s/%s\"", side, buffer_text(&name));
	buffer_release(&name);
	return whole;
}

static void add_to_patch(const struct file_change *change, const char *root, struct buffer *patch)
{
	const char *relative = path_within(change->path, root);
	char *before = patch_name("a", relative ? relative : change->path);
	char *after = patch_name("b", relative ? relative : change->path);
	/* Without this first line, git would take the paths as relative to its working directory. */
	buffer_printf(patch, "diff --git %s %s\n", before, after);
	if (change->creates)
		buffer_add(patch, "new file mode 100644\n");
	buffer_printf(patch, "--- %s\n+++ %s\n", change->creates ? "/dev/null" : before, after);
	diff_append(patch, &change->before, &change->after);
	free(after);
	free(before);
}

void changes_patch(const struct changes *changes, struct buffer *patch)
{
	if (!changes->count)
		return;
	char *root = patch_root(changes);
	for (size_t i = 0; i < changes->count; i++)
		add_to_patch(&changes->items[i], root, patch);
	free(root);
}

static bool is_untouched(const struct file_change *change, struct error *error)
{
	struct buffer now = {0};
	bool untouched = change->creates
		? access(change->path, F_OK) != 0
		: file_read(change->path, SIZE_MAX, &now, error) && are_equal(&now, &change->before);
	buffer_release(&now);
	return untouched ||
		error_set(
			error, "%s has changed since Tally read it. Run the command again.", path_shown(change->path));
}

static void take_back(const struct file_change *change)
{
	struct error ignored = {0};
	if (change->creates)
		unlink(change->path);
	else
		file_replace(change->path, &change->before, &ignored);
	error_release(&ignored);
}

bool changes_apply(const struct changes *changes, struct error *error)
{
	struct replacement *replacements = xcalloc(changes->count + 1, sizeof *replacements);
	bool applied = true;
	for (size_t i = 0; applied && i < changes->count; i++)
		applied =
			replacement_prepare(&replacements[i], changes->items[i].path, &changes->items[i].after, error);
	for (size_t i = 0; applied && i < changes->count; i++)
		applied = is_untouched(&changes->items[i], error);
	applied = applied && loop_may_go_on(error);
	size_t committed = 0;
	while (applied && committed < changes->count && (applied = replacement_commit(&replacements[committed], error)))
		committed++;
	for (size_t i = 0; i < changes->count; i++)
		replacement_release(&replacements[i]);
	while (!applied && committed)
		take_back(&changes->items[--committed]);
	free(replacements);
	return applied;
}

void changes_release(struct changes *changes)
{
	for (size_t i = 0; i < changes->count; i++) {
		free(changes->items[i].path);
		buffer_release(&changes->items[i].before);
		buffer_release(&changes->items[i].after);
	}
	free(changes->items);
	*changes = (struct changes){0};
}
