/* A timeline as the JSON that templates/page/history/model.js reads. */
#ifndef REPORT_HISTORY_PAGE_H
#define REPORT_HISTORY_PAGE_H

#include "base/buffer.h"
#include "history/timeline.h"

void history_page_encode(
	struct buffer *out, const struct timeline *timeline, const char *title, const struct strings *notes);

#endif
