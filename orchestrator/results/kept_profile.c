#include "results/kept_profile.h"

#include <ctype.h>
#include <dirent.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/files.h"
#include "base/hash.h"
#include "base/json.h"
#include "base/path.h"
#include "base/replacement.h"
#include "base/text.h"
#include "report/json.h"
#include "results/environment.h"
#include "results/profile_file.h"

enum {
	LARGEST_FILE = 256 << 20,
	MOST_VALUES = 4000000,
	LONGEST_ID = 4096,
	LONGEST_STEM = 160,
	MOST_DIGITS = 9
};

static const char FORMAT[] = "tally-profile";

void kept_profile_encode(struct buffer *out, const struct kept_profile *kept)
{
	json_t *root = json_pack("{ss ss sO}", "format", FORMAT, "id", kept->id, "environment", kept->environment);
	json_object_update_new(root, call_profile_to_json(kept->profile));
	json_append_compact(out, root);
	buffer_add(out, "\n");
}

static bool read_root(struct kept_profile *kept, const json_t *root, struct error *error)
{
	const char *format = json_string_value(json_object_get(root, "format"));
	const json_t *id = json_object_get(root, "id");
	if (format && strcmp(format, "tally-results") == 0)
		return error_set(error, "is a results file. Name its directory instead");
	if (!format || strcmp(format, FORMAT) != 0)
		return error_set(error, "is not a profile of \"tally profile\"");
	kept->profile = call_profile_from_json(root, error);
	kept->environment = json_incref(json_object_get(root, "environment"));
	if (!kept->profile || !json_string_length(id) || !environment_is_valid(kept->environment))
		return error_set(error, "is damaged");
	kept->id = text_escaped(json_string_value(id), TEXT_LINE);
	return strlen(kept->id) <= LONGEST_ID || error_set(error, "has an ID past the limit of %d bytes", LONGEST_ID);
}

bool kept_profile_parse(struct kept_profile *kept, const struct buffer *text, struct error *error)
{
	*kept = (struct kept_profile){0};
	if (buffer_text(text)[strspn(buffer_text(text), " \t\r\n")] != '{')
		return error_set(
			error, "is not a profile of \"tally profile\". Those end in .1.json, .2.json and so on");
	if (json_count_values(text->bytes, text->length) > MOST_VALUES)
		return error_set(error, "is past the limit of %d JSON values", MOST_VALUES);
	json_error_t problem;
	json_t *root = json_read_strictly(text->bytes, text->length, &problem);
	bool parsed = root ? read_root(kept, root, error) : error_set(error, "is cut short or damaged");
	json_decref(root);
	return parsed;
}

bool kept_profile_read(struct kept_profile *kept, const char *path, struct error *error)
{
	struct buffer text = {0};
	struct error problem = {0};
	*kept = (struct kept_profile){0};
	bool is_read = file_read(path, LARGEST_FILE, &text, error) &&
		(kept_profile_parse(kept, &text, &problem) || error_set(error, "%s %s.", path, problem.message));
	error_release(&problem);
	buffer_release(&text);
	return is_read;
}

void kept_profile_release(struct kept_profile *kept)
{
	free(kept->id);
	json_decref(kept->environment);
	call_profile_free(kept->profile);
	*kept = (struct kept_profile){0};
}

/* An ID that cannot be spelled out gets a hash, so that no two cases share their files. */
char *kept_profile_stem(const char *id, bool is_native)
{
	struct buffer stem = {0};
	const char *data_set = strchrnul(id, '@');
	bool is_spelled_out = strlen(id) <= LONGEST_STEM;
	for (const char *at = id; *at && stem.length < LONGEST_STEM; at++) {
		bool may_separate = at > id && at < data_set;
		if (isalnum((unsigned char)*at) || *at == '_') {
			buffer_append(&stem, at, 1);
		} else if (at > id && (at == data_set || (at > data_set && *at == '-'))) {
			buffer_add(&stem, "-");
		} else if (may_separate && (*at == '\\' || text_starts_with(at, "::"))) {
			buffer_add(&stem, ".");
			at += *at == ':';
		} else {
			buffer_add(&stem, "_");
			is_spelled_out = false;
		}
	}
	if (!is_spelled_out)
		buffer_printf(&stem, "-%08" PRIx32, (uint32_t)(hash_text(HASH_START, id) >> 32));
	buffer_add(&stem, is_native ? ".native" : "");
	return buffer_detach(&stem);
}

/* The number in <stem>.<number>.json, or 0 for any other name. NULL stands for any stem. */
static unsigned long number_of(const char *name, const char *stem)
{
	const char *suffix = strrchr(name, '.');
	const char *dot = suffix ? memrchr(name, '.', (size_t)(suffix - name)) : NULL;
	if (!dot || (stem && ((size_t)(dot - name) != strlen(stem) || !text_starts_with(name, stem))))
		return 0;
	const char *digits = dot + 1;
	size_t length = strspn(digits, "0123456789");
	bool is_numbered = *digits != '0' && length <= MOST_DIGITS && strcmp(digits + length, ".json") == 0;
	return is_numbered ? strtoul(digits, NULL, 10) : 0;
}

static unsigned long highest_number(const char *directory, const char *stem)
{
	unsigned long highest = 0;
	DIR *listing = opendir(directory);
	if (!listing)
		return 0;
	for (const struct dirent *entry; (entry = readdir(listing));) {
		unsigned long number = number_of(entry->d_name, stem);
		highest = number > highest ? number : highest;
	}
	closedir(listing);
	return highest;
}

static char *numbered_path(const char *directory, const char *stem, unsigned long number)
{
	char *name = xformat("%s.%lu.json", stem, number);
	char *path = path_join(directory, name);
	free(name);
	return path;
}

char *kept_profile_latest(const char *directory, const char *id)
{
	char *stem = kept_profile_stem(id, false);
	unsigned long number = highest_number(directory, stem);
	char *path = number ? numbered_path(directory, stem, number) : NULL;
	free(stem);
	return path;
}

bool kept_profiles_exist(const char *directory)
{
	return highest_number(directory, NULL) > 0;
}

static bool has_contents(const char *path, const struct buffer *text)
{
	struct buffer contents = {0};
	struct error ignored = {0};
	bool is_equal = file_read(path, text->length, &contents, &ignored) && contents.length == text->length &&
		memcmp(contents.bytes, text->bytes, text->length) == 0;
	error_release(&ignored);
	buffer_release(&contents);
	return is_equal;
}

/* Runs take turns from choosing a number to using it. Returns a descriptor to close, or -1. */
static int take_turn(const char *directory)
{
	int turn = open(directory, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
	/* A file system without locks is no reason to lose the profile. */
	if (turn >= 0)
		flock(turn, LOCK_EX);
	return turn;
}

bool kept_profile_save(
	const struct kept_profile *kept, const char *directory, struct profile_history *history, struct error *error)
{
	struct buffer text = {0};
	kept_profile_encode(&text, kept);
	char *stem = kept_profile_stem(kept->id, kept->profile->is_native);
	int turn = take_turn(directory);
	unsigned long number = highest_number(directory, stem);
	char *last = number ? numbered_path(directory, stem, number) : NULL;
	if (last && has_contents(last, &text))
		*history = (struct profile_history){.latest = last, .is_repeated = true};
	else
		*history =
			(struct profile_history){.latest = numbered_path(directory, stem, number + 1), .earlier = last};
	bool saved = history->is_repeated || file_replace(history->latest, &text, error);
	if (turn >= 0)
		close(turn);
	free(stem);
	buffer_release(&text);
	return saved;
}
