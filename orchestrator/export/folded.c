/* A line for each stack that has a cost of its own, like "a;b;c 120". */
#include <inttypes.h>

#include "compare/profile_diff.h"
#include "export/exports.h"
#include "model/function_name.h"

enum {
	LARGEST_EXPORT = 1 << 30
};

/* The format has no escapes. A semicolon would split the name, and a number at its end would be read as a cost. */
static char *folded_name(const struct profiled_function *function)
{
	char *name = function_display_name(function);
	const char *last_space = strrchr(name, ' ');
	bool ends_in_number = last_space && !last_space[1 + strspn(last_space + 1, "0123456789.")];
	struct buffer out = {0};
	for (const char *at = name; *at; at++) {
		if (*at == ';' || (ends_in_number && at == last_space))
			buffer_printf(&out, "\\x%02X", *at);
		else
			buffer_append(&out, at, 1);
	}
	free(name);
	return buffer_detach(&out);
}

/* Each line repeats all its callers, so deep stacks make a huge text of a small profile. */
static bool fits(const struct exported *exported, char *const *names)
{
	const struct call_profile *profile = exported->profile;
	size_t *lengths = xcalloc(profile->stacks.count + 1, sizeof *lengths);
	size_t total = 0;
	for (size_t i = 0; i < profile->stacks.count; i++) {
		const struct stack *stack = &profile->stacks.items[i];
		lengths[i] = strlen(names[stack->function]) + 1;
		lengths[i] += stack->parent == NO_PARENT ? 0 : lengths[stack->parent];
		total += cost_of(stack->self, exported->metric) ? lengths[i] : 0;
	}
	free(lengths);
	return total <= LARGEST_EXPORT;
}

static void add_path(struct buffer *out, const struct stack *stacks, size_t index, char *const *names)
{
	if (stacks[index].parent != NO_PARENT) {
		add_path(out, stacks, stacks[index].parent, names);
		buffer_add(out, ";");
	}
	buffer_add(out, names[stacks[index].function]);
}

bool folded_export(struct buffer *out, const struct exported *exported, struct error *error)
{
	const struct call_profile *profile = exported->profile;
	char **names = xcalloc(profile->functions.count + 1, sizeof *names);
	for (size_t i = 0; i < profile->functions.count; i++)
		names[i] = folded_name(&profile->functions.items[i]);
	bool is_small = fits(exported, names);
	for (size_t i = 0; is_small && i < profile->stacks.count; i++) {
		int64_t cost = cost_of(profile->stacks.items[i].self, exported->metric);
		if (!cost)
			continue;
		add_path(out, profile->stacks.items, i, names);
		buffer_printf(out, " %" PRId64 "\n", cost);
	}
	for (size_t i = 0; i < profile->functions.count; i++)
		free(names[i]);
	free(names);
	return is_small ||
		error_set(error,
			"The folded stacks of %s are past the limit of %d GiB. Export it as speedscope instead.",
			exported->id, LARGEST_EXPORT >> 30);
}
