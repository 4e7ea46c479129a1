/* One self-contained HTML page, from its data and the parts in templates/page/. */
#ifndef COMMANDS_PAGE_TEMPLATE_H
#define COMMANDS_PAGE_TEMPLATE_H

#include "base/buffer.h"
#include "process/installation.h"

enum {
	MOST_PAGE_SCRIPTS = 10
};

struct page_kind {
	const char *folder; /* in templates/page/, with body.html, style.css and the scripts */
	const char *scripts[MOST_PAGE_SCRIPTS]; /* joined into one module, after those that all pages have */
	bool has_charts; /* it gets uPlot with its licence, units.js and chart.js */
};

/* `data` is any JSON text. The scripts find it parsed, as `data`. */
bool page_template_fill(struct buffer *out, const struct installation *installation, const struct page_kind *kind,
	const struct buffer *data, struct error *error);

#endif
