/* What --detail says of a timing. */
#ifndef REPORT_TIMING_DETAIL_H
#define REPORT_TIMING_DETAIL_H

#include "model/timing.h"

/* Lines of up to 76 columns, for the caller to free. The timing must have samples. */
char *timing_detail(const struct timing *timing, double outlier_range);

#endif
