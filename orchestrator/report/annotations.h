/* GitHub's workflow commands that point at the code, as many as it shows. */
#ifndef REPORT_ANNOTATIONS_H
#define REPORT_ANNOTATIONS_H

#include "report/findings.h"

void annotations_render(struct buffer *out, const struct findings *findings);

#endif
