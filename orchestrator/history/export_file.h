/* Runs as JSON lines, which are written and read a run at a time. docs/history.md describes the format. */
#ifndef HISTORY_EXPORT_FILE_H
#define HISTORY_EXPORT_FILE_H

#include "base/buffer.h"
#include "base/error.h"
#include "history/record.h"

#define EXPORT_FORMAT "tally-history"

void export_add_start(struct buffer *out);
void export_add_record(struct buffer *out, const struct record *record);
void export_add_end(struct buffer *out, size_t runs);

/* It may change the record, but does not keep it. */
typedef bool record_taker(void *context, struct record *record, struct error *error);

/*
 * Checks the stream, which may come from anyone, and hands over each run once it is whole. A failure may so come after
 * some runs. Exports may follow one another. `name` is for the errors.
 */
bool export_read(FILE *stream, const char *name, record_taker *take, void *context, struct error *error);

#endif
