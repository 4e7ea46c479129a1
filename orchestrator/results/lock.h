/* tally.lock: for each name, the environment that its expected numbers come from. */
#ifndef RESULTS_LOCK_H
#define RESULTS_LOCK_H

#include <jansson.h>

#include "accept/changes.h"
#include "base/buffer.h"
#include "base/error.h"

/* What the numbers without a name go by, in the lock file and after --on. */
#define DEFAULT_NAME "default"

/* All zero is one that was not read. */
struct lock {
	char *path;
	struct buffer text;
	json_t *environments; /* NULL if there is no file */
};

/* A missing file is no error. Release the lock in any case. */
bool lock_read(struct lock *lock, const char *directory, struct error *error);

/* The second half of that, for a lock that has its path and text. */
bool lock_parse(struct lock *lock, struct error *error);

/* NULL if the name has no entry. */
const json_t *lock_environment(const struct lock *lock, const char *name);

/* The names that it has, like "php-8.3, php-8.4", for the caller to free. */
char *lock_names(const struct lock *lock);

/* Adds the change that gives the name this environment, unless it has it. */
void lock_update(const struct lock *lock, const char *name, json_t *environment, struct changes *changes);

void lock_release(struct lock *lock);

bool environment_name_is_valid(const char *name);

#endif
