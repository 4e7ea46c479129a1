/* Composer's JSON files. */
#ifndef REVISION_MANIFEST_H
#define REVISION_MANIFEST_H

#include <jansson.h>

#include "base/error.h"
#include "base/strings.h"

/* An object, or NULL. An error calls the file by the name. */
json_t *manifest_read(const char *path, const char *name, struct error *error);
bool manifest_write(const char *path, const json_t *document, struct error *error);

/* Adds the files and directories that an "autoload" section names. */
void manifest_autoload_paths(json_t *section, struct strings *paths);

/* All that a lock file installs, in one list. Tally is left out, as it is always today's. */
json_t *manifest_locked_packages(const json_t *lock);

/* Takes Tally out of a composer.json or a lock file. */
void manifest_drop_tally(json_t *document);

#endif
