/* Which files of the repository are the code that is compared, and which are today's on both sides. */
#ifndef REVISION_LAYOUT_H
#define REVISION_LAYOUT_H

#include "model/configuration.h"
#include "model/suite.h"
#include "process/installation.h"
#include "revision/places.h"

enum role {
	ROLE_SOURCE, /* the commit's */
	ROLE_TODAY,
	ROLE_BOOTSTRAP, /* the commit's if it has it */
	ROLE_VENDOR,
};

/* The paths are relative to the repository's root. */
struct layout {
	char *home; /* where composer.json is, or would be */
	char *vendor;
	char *vendor_name; /* as composer.json says it */
	json_t *manifest; /* today's composer.json, or NULL */
	json_t *roles; /* the nearest around a path holds */
};

/* What stands in for the root where there is no repository. The caller frees it. */
char *layout_find_root(const struct configuration *configuration);

/* Release the layout whether or not this fails. */
bool layout_read(struct layout *layout, const struct places *places, const struct configuration *configuration,
	const struct suite *suite, const struct installation *installation, struct error *error);

enum role layout_role(const struct layout *layout, const char *path);
void layout_assign(struct layout *layout, const char *path, enum role role);
void layout_release(struct layout *layout);

#endif
