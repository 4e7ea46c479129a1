/* Finds the functions of one profile again in another, although edits have moved lines and files. */
#ifndef COMPARE_FUNCTION_MATCH_H
#define COMPARE_FUNCTION_MATCH_H

#include "model/call_profile.h"

#define NO_TWIN SIZE_MAX

/* For each function of the older profile, its index in the newer one, or NO_TWIN. The caller frees the array. */
size_t *functions_match(const struct call_profile *older, const struct call_profile *newer);

#endif
