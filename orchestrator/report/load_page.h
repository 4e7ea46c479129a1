/* The data of a load test's HTML page. templates/page/load/ shows it. */
#ifndef REPORT_LOAD_PAGE_H
#define REPORT_LOAD_PAGE_H

#include "base/buffer.h"
#include "report/load_report.h"

void load_page_encode(struct buffer *out, const struct load_report *report);

#endif
