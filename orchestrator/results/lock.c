#include "results/lock.h"

#include <ctype.h>
#include <sys/stat.h>

#include "base/files.h"
#include "base/json.h"
#include "base/path.h"
#include "base/text.h"
#include "report/json.h"
#include "results/environment.h"

enum {
	LOCK_VERSION = 1,
	LARGEST_LOCK = 4 << 20,
	LONGEST_NAME = 64
};

bool environment_name_is_valid(const char *name)
{
	size_t length = 0;
	while (isalnum((unsigned char)name[length]) || (length && name[length] && strchr("._+-", name[length])))
		length++;
	return length && length <= LONGEST_NAME && !name[length];
}

static bool has_valid_entries(json_t *environments)
{
	const char *name;
	json_t *environment;
	json_object_foreach (environments, name, environment)
		if (!environment_is_valid(environment))
			return false;
	return json_is_object(environments);
}

bool lock_parse(struct lock *lock, struct error *error)
{
	const char *text = buffer_text(&lock->text);
	const char *path = path_shown(lock->path);
	json_error_t problem;
	const char *start = text_skip_byte_order_mark(text);
	json_t *root = json_read_strictly(start, lock->text.length - (size_t)(start - text), &problem);
	json_int_t version = json_integer_value(json_object_get(root, "version"));
	lock->environments = json_incref(json_object_get(root, "environments"));
	if (!root)
		error_note(error, "%s:%d: %s. Restore the file from version control, or delete it and accept again.",
			path, problem.line, strstr(text, "\n=======") ? "It has a merge conflict" : problem.text);
	else if (version > LOCK_VERSION)
		error_note(error, "%s was written by a newer Tally. Update Tally.", path);
	else if (version != LOCK_VERSION || !has_valid_entries(lock->environments))
		error_note(error,
			"%s is not a lock file of Tally's. Restore it from version control, or delete it and accept again.",
			path);
	json_decref(root);
	return !error->message;
}

bool lock_read(struct lock *lock, const char *directory, struct error *error)
{
	*lock = (struct lock){.path = path_join(directory, "tally.lock")};
	/* A link that leads nowhere must not pass for a project without a lock file. */
	struct stat status;
	return lstat(lock->path, &status) ||
		(file_read(lock->path, LARGEST_LOCK, &lock->text, error) && lock_parse(lock, error));
}

const json_t *lock_environment(const struct lock *lock, const char *name)
{
	return json_object_get(lock->environments, name);
}

static void sorted_names(json_t *environments, struct strings *names)
{
	const char *name;
	json_t *environment;
	json_object_foreach (environments, name, environment)
		strings_add(names, name);
	strings_sort(names);
}

char *lock_names(const struct lock *lock)
{
	struct strings names = {0};
	sorted_names(lock->environments, &names);
	char *text = strings_join(&names, ", ");
	strings_release(&names);
	return text;
}

/* Sorted, so that the file does not depend on which name was accepted first. */
static json_t *with_entry(json_t *environments, const char *name, json_t *environment)
{
	struct strings names = {0};
	json_t *all = environments ? json_copy(environments) : json_object();
	json_t *sorted = json_object();
	json_object_set(all, name, environment);
	sorted_names(all, &names);
	for (size_t i = 0; i < names.count; i++)
		json_object_set(sorted, names.items[i], json_object_get(all, names.items[i]));
	strings_release(&names);
	json_decref(all);
	return sorted;
}

void lock_update(const struct lock *lock, const char *name, json_t *environment, struct changes *changes)
{
	if (json_equal(lock_environment(lock, name), environment))
		return;
	struct buffer text = {0};
	json_append(&text,
		json_pack("{ss si so}", "about", "Where the expected numbers come from. \"tally accept\" writes this.",
			"version", LOCK_VERSION, "environments", with_entry(lock->environments, name, environment)));
	changes_add(changes, lock->path, lock->environments ? &lock->text : NULL, &text);
	buffer_release(&text);
}

void lock_release(struct lock *lock)
{
	free(lock->path);
	buffer_release(&lock->text);
	json_decref(lock->environments);
	*lock = (struct lock){0};
}
