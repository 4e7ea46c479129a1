#include "model/call_profile.h"

#include "base/memory.h"

const char *const function_kind_keys[FUNCTION_KIND_COUNT] = {
	[FUNCTION_NAMED] = "function",
	[FUNCTION_CLOSURE] = "closure",
	[FUNCTION_FILE] = "file",
	[FUNCTION_BUILT_IN] = "built-in",
	[FUNCTION_RUNTIME] = "runtime",
	[FUNCTION_NATIVE] = "native",
};

enum function_kind function_kind_of(const char *key)
{
	enum function_kind kind = 0;
	while (kind < FUNCTION_KIND_COUNT && (!key || strcmp(key, function_kind_keys[kind]) != 0))
		kind++;
	return kind;
}

void call_profile_free(struct call_profile *profile)
{
	if (!profile)
		return;
	for (size_t i = 0; i < profile->functions.count; i++) {
		free(profile->functions.items[i].name);
		free(profile->functions.items[i].file);
	}
	free(profile->functions.items);
	free(profile->stacks.items);
	free(profile);
}
