/* Which of a store's projects lies in a directory. docs/history.md has the rules. */
#ifndef HISTORY_RECOGNITION_H
#define HISTORY_RECOGNITION_H

#include "history/store.h"

/* Sets the store's project. With `enrols` it adds an unknown project, and the marks that a known one has gained. */
bool recognise_project(struct store *store, const char *directory, bool enrols, struct error *error);

#endif
