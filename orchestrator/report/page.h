/* What the HTML page shows, as the JSON that templates/page/profile/model.js reads. */
#ifndef REPORT_PAGE_H
#define REPORT_PAGE_H

#include "base/buffer.h"
#include "base/strings.h"
#include "compare/profile_diff.h"

struct page {
	const char *title;
	const struct strings *notes;
	enum metric metric; /* shown first */
	const struct call_profile *profile;
	const struct call_profile *older; /* with `diff`, or NULL */
	const struct profile_diff *diff;
};

void page_encode(struct buffer *out, const struct page *page);

#endif
