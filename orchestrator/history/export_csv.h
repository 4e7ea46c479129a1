/* A row for each result, for spreadsheets. */
#ifndef HISTORY_EXPORT_CSV_H
#define HISTORY_EXPORT_CSV_H

#include "base/buffer.h"
#include "history/record.h"

void export_csv_add_start(struct buffer *out);
void export_csv_add_record(struct buffer *out, const struct record *record);

#endif
