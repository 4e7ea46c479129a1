/*
 * What a tree of files is to hold. A listing is a JSON object from relative paths to origins, in which a directory
 * comes before its entries. Equal origins mean equal contents.
 */
#ifndef REVISION_LISTING_H
#define REVISION_LISTING_H

#include <jansson.h>
#include <stdint.h>
#include <sys/stat.h>

#include "base/error.h"

enum {
	MOST_LISTED = 1000000
};

/* The first character of an origin. */
enum origin_kind {
	ORIGIN_DIRECTORY = 'd',
	ORIGIN_FILE = 'f',
	ORIGIN_LINK = 'l',
};

/* NULL if the path is not listed. */
const char *listing_origin(const json_t *listing, const char *path);

/* The file to copy, or the link's target. */
const char *origin_path(const char *origin);
bool origin_is_empty_directory(const char *origin);

/* Whether two origins, of which either may be NULL, give the same bytes. */
bool origins_match(const char *first, const char *second);

/* These make directories of the path's parents, whatever those were. */
void listing_put(json_t *listing, const char *path, const char *origin);
void listing_put_directory(json_t *listing, const char *path);
void listing_put_link(json_t *listing, const char *path, const char *target);

/* Whether neither the path is listed, nor one of its parents as something other than a directory. */
bool listing_has_room(const json_t *listing, const char *path);

/* The value of the path, or of the nearest directory around it, in any object with such keys. */
const json_t *paths_nearest(const json_t *paths, const char *path);

/* Joins two relative paths, of which either may be "". The caller frees the result. */
char *paths_join(const char *directory, const char *name);

/* Changes when the file does. */
uint64_t file_stamp(const struct stat *status);

enum choice {
	CHOOSE_COPY,
	CHOOSE_LINK, /* to the original */
	CHOOSE_NOTHING
};

/* How to list the entries of a directory. A function that is NULL leaves everything as it is. */
struct scan {
	const char *directory;
	const char *listed_as;
	enum choice (*choose)(const char *path, const struct stat *status, void *context, struct error *error);
	char *(*redirect)(const char *path, const char *target, void *context); /* a link's target, to be freed */
	void *context;
};

/* Leaves out every ".git". */
bool listing_scan(json_t *listing, const struct scan *scan, struct error *error);

#endif
