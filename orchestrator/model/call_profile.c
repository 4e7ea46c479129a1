#include "model/call_profile.h"

#include "base/memory.h"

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
