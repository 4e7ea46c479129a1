#include "results/git.h"

#include <inttypes.h>
#include <sys/stat.h>

#include "base/files.h"
#include "base/hash.h"
#include "base/path.h"
#include "base/text.h"
#include "process/git_command.h"

enum {
	LARGEST_HASHED_FILE = 256 << 20,
	STATUS_LENGTH = 3
};

/* Results, reports and caches appear between two shards that run in one tree, and are not code. */
static bool is_change(const char *entry)
{
	const char *path = entry + STATUS_LENGTH;
	if (entry[0] != '?')
		return !strstr(path, "tally-results");
	return text_ends_with(path, ".php") && !text_starts_with(path, "vendor/") && !strstr(path, "/vendor/");
}

static uint64_t hash_file(const char *root, const char *name)
{
	struct buffer contents = {0};
	struct error deleted = {0};
	struct stat status;
	char *path = path_join(root, name);
	if (stat(path, &status) == 0 && S_ISREG(status.st_mode))
		file_read(path, LARGEST_HASHED_FILE, &contents, &deleted);
	uint64_t hash = hash_bytes(hash_text(HASH_START, name), contents.bytes, contents.length);
	free(path);
	error_release(&deleted);
	buffer_release(&contents);
	return hash;
}

static json_t *hash_changes(const char *directory, const char *root)
{
	struct buffer status = {0};
	uint64_t hash = 0;
	git_answers(directory, WORDS("status", "--porcelain", "-z", "--no-renames", "--untracked-files=all"), &status);
	/* A sum, since staging a file moves it in the list. */
	for (size_t at = 0; at + STATUS_LENGTH < status.length; at += strlen(status.bytes + at) + 1)
		if (is_change(status.bytes + at))
			hash += hash_file(root, status.bytes + at + STATUS_LENGTH);
	buffer_release(&status);
	return hash ? json_sprintf("%016" PRIx64, hash) : json_null();
}

void git_describe(json_t *object, const char *directory)
{
	struct buffer answer = {0};
	json_t *commit = json_null();
	json_t *changes = json_null();
	char *root = path_repository(directory);
	if (root && git_answers(directory, WORDS("rev-parse", "HEAD"), &answer) && answer.length) {
		commit = json_stringn(answer.bytes, strcspn(answer.bytes, "\n"));
		changes = hash_changes(directory, root);
	}
	free(root);
	json_object_set_new(object, "commit", commit);
	json_object_set_new(object, "changes", changes);
	buffer_release(&answer);
}
