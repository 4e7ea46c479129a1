/* A profile as JSON, within results or in a file of its own. docs/profiles.md describes the format. */
#ifndef RESULTS_PROFILE_FILE_H
#define RESULTS_PROFILE_FILE_H

#include <jansson.h>

#include "base/error.h"
#include "model/call_profile.h"

/* The caller drops the result. */
json_t *call_profile_to_json(const struct call_profile *profile);

/*
 * Checks all that model/call_profile.h promises, since the JSON may come from anyone. Returns NULL with an error
 * that continues a sentence about what holds the profile, like "has a damaged profile: stack 3 is invalid".
 */
struct call_profile *call_profile_from_json(const json_t *json, struct error *error);

#endif
