/* Finds and reads the files that "history import" takes. They may come from anyone. */
#ifndef HISTORY_IMPORT_FILES_H
#define HISTORY_IMPORT_FILES_H

#include "history/importer.h"

/* Adds the file, or those in the directory that are of Tally. It fails if there is none. */
bool import_find_files(const char *path, struct strings *found, struct error *error);

/* Gives the importer what the files hold. */
bool import_read_files(struct importer *importer, const struct strings *paths, struct error *error);

#endif
