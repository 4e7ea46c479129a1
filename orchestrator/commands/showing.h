/* What "tally profile" and "tally diff" share: their options, their directory, their pages and their output. */
#ifndef COMMANDS_SHOWING_H
#define COMMANDS_SHOWING_H

#include "commands/project.h"
#include "report/listing.h"
#include "report/page.h"

/* Each case gets a table, a page and more files, and all their profiles are in memory at once. */
enum {
	MOST_SHOWN_CASES = 100
};

struct showing {
	const struct project *project;
	struct listing listing;
	struct terminal terminal; /* stdout, unless that has a document for programs */
	json_t *cases; /* for --format=json, else NULL */
	char *directory;
};

/* Reads the options. Release it in any case. */
bool showing_open(struct showing *showing, const struct project *project, struct error *error);

/* Once the configuration is located. */
bool showing_make_directory(struct showing *showing, struct error *error);

/* Replaces the case's file with this suffix. Returns its path for the caller to free, or NULL. */
char *showing_write_file(const struct showing *showing, const char *stem, const char *suffix,
	const struct buffer *contents, struct error *error);
char *showing_write_page(const struct showing *showing, const char *stem, const char *suffix, const struct page *page,
	struct error *error);

/* Starts the text about a case. */
void showing_add_heading(const struct showing *showing, struct buffer *out, const char *title, bool is_first);

/* A line like "Page:     tmp/a.html". */
void showing_add_fact(struct buffer *out, const char *label, const char *text);

/* Prints the JSON document, if one was asked for. */
bool showing_finish(struct showing *showing, struct error *error);

void showing_release(struct showing *showing);

#endif
