/* Names of files. Results without const are the caller's to free. */
#ifndef BASE_PATH_H
#define BASE_PATH_H

#include <stdbool.h>

/* An absolute name stays as it is. */
char *path_join(const char *directory, const char *name);
char *path_directory(const char *path);

/* Replaces the path with its directory. False at the top. */
bool path_climb(char **path);

/* With symbolic links followed. The file itself need not exist. */
char *path_resolve(const char *path);

/* A link counts even if it leads nowhere. */
bool path_has_entry(const char *directory, const char *name);

bool path_is_repository(const char *directory);

/* The root of the git repository that an absolute path is or lies in, or NULL. */
char *path_repository(const char *path);

/* What follows the directory in the path: "" for the directory itself, NULL for a path outside it. */
const char *path_within(const char *path, const char *directory);

/* The part of an absolute path that a user needs: relative, if it is within the working directory. */
const char *path_shown(const char *path);

#endif
