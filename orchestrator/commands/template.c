#include "commands/template.h"

#include "base/files.h"
#include "base/text.h"

enum {
	LARGEST_TEMPLATE = 1 << 20
};

bool template_fill(struct buffer *out, const struct installation *installation, const char *name,
	const struct placeholder *placeholders, struct error *error)
{
	char *path = xformat("%s/templates/%s", installation->home, name);
	struct buffer template = {0};
	bool found = file_read(path, LARGEST_TEMPLATE, &template, error);
	for (const char *at = buffer_text(&template); *at;) {
		const struct placeholder *placeholder = placeholders;
		while (placeholder->name && !text_starts_with(at, placeholder->name))
			placeholder++;
		if (placeholder->name) {
			buffer_add(out, placeholder->value);
			at += strlen(placeholder->name);
		} else {
			buffer_append(out, at++, 1);
		}
	}
	buffer_release(&template);
	free(path);
	return found;
}
