#include "results/profile_room.h"

#include "results/file.h"

/* Upper bounds on the JSON values of each. */
enum {
	VALUES_OF_CASE = 6,
	VALUES_OF_PROFILE = 16,
	VALUES_OF_FUNCTION = 11,
	VALUES_OF_STACK = 6,
	/* No number is longer, so texts that are weighed like this keep the size of the file within its limit too. */
	BYTES_OF_VALUE = 18
};

static int64_t weigh(const struct call_profile *profile)
{
	size_t text = 0;
	for (size_t i = 0; i < profile->functions.count; i++) {
		const struct profiled_function *function = &profile->functions.items[i];
		text += strlen(function->name) + (function->file ? strlen(function->file) : 0);
	}
	return (int64_t)(VALUES_OF_PROFILE + profile->functions.count * VALUES_OF_FUNCTION +
		profile->stacks.count * VALUES_OF_STACK + text / BYTES_OF_VALUE);
}

size_t profiles_fit(const struct cases *copies, unsigned shard_total)
{
	int64_t room = RESULTS_MOST_VALUES / 2 / shard_total - (int64_t)copies->count * VALUES_OF_CASE;
	size_t forgotten = 0;
	for (size_t i = 0; i < copies->count; i++) {
		struct bench_case *copy = copies->items[i];
		int64_t weight = copy->profile ? weigh(copy->profile) : 0;
		if (weight <= room) {
			room -= weight;
		} else if (copy->profile) {
			copy->profile = NULL;
			forgotten++;
		}
	}
	return forgotten;
}
