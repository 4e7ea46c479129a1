/* Speedscope's "evented" form, which grows with the number of stacks and not with their depth too. */
#include <inttypes.h>

#include "compare/profile_diff.h"
#include "export/exports.h"
#include "model/function_name.h"
#include "report/json.h"

static void add_frames(struct buffer *out, const struct call_profile *profile)
{
	for (size_t i = 0; i < profile->functions.count; i++) {
		const struct profiled_function *function = &profile->functions.items[i];
		char *name = function_display_name(function);
		buffer_add(out, i ? ",\n" : "\n");
		json_append_compact(out,
			json_pack("{ss ss* so*}", "name", name, "file", function->file, "line",
				function->line ? json_integer(function->line) : NULL));
		free(name);
	}
}

/* The stacks as a tree, whose root has the index after the last. NO_PARENT ends a list. */
struct branch {
	size_t first_child;
	size_t next_sibling;
};

static struct branch *link_branches(const struct call_profile *profile)
{
	size_t root = profile->stacks.count;
	struct branch *branches = xcalloc(root + 1, sizeof *branches);
	for (size_t i = 0; i <= root; i++)
		branches[i].first_child = NO_PARENT;
	for (size_t i = root; i--;) {
		size_t parent = profile->stacks.items[i].parent;
		struct branch *above = &branches[parent == NO_PARENT ? root : parent];
		branches[i].next_sibling = above->first_child;
		above->first_child = i;
	}
	return branches;
}

static void add_event(struct buffer *out, char type, const struct stack *stack, int64_t at)
{
	buffer_printf(out, "%s\n{\"type\":\"%c\",\"frame\":%zu,\"at\":%" PRId64 "}",
		out->bytes[out->length - 1] == '[' ? "" : ",", type, stack->function, at);
}

static void add_events(struct buffer *out, const struct call_profile *profile, enum metric metric)
{
	const struct stack *stacks = profile->stacks.items;
	struct branch *branches = link_branches(profile);
	size_t open = NO_PARENT;
	size_t next = branches[profile->stacks.count].first_child;
	for (int64_t at = 0; next != NO_PARENT || open != NO_PARENT;) {
		if (next != NO_PARENT) {
			add_event(out, 'O', &stacks[next], at);
			open = next;
			next = branches[open].first_child;
		} else {
			at += cost_of(stacks[open].self, metric);
			add_event(out, 'C', &stacks[open], at);
			next = branches[open].next_sibling;
			open = stacks[open].parent;
		}
	}
	free(branches);
}

bool speedscope_export(struct buffer *out, const struct exported *exported, struct error *error)
{
	buffer_add(out, "{\"$schema\":\"https://www.speedscope.app/file-format-schema.json\",\"name\":");
	json_append_compact(out, json_string(exported->id));
	buffer_printf(out, ",\"exporter\":\"Tally\",\"activeProfileIndex\":%d,\n\"shared\":{\"frames\":[",
		exported->metric == METRIC_CYCLES);
	add_frames(out, exported->profile);
	buffer_add(out, "]},\n\"profiles\":[");
	for (enum metric metric = METRIC_INSTRUCTIONS; metric <= METRIC_CYCLES; metric++) {
		buffer_printf(out,
			"{\"type\":\"evented\",\"name\":\"%s\",\"unit\":\"none\",\"startValue\":0,\"endValue\":%" PRId64
			",\"events\":[",
			metric_names[metric], cost_of(exported->profile->total, metric));
		add_events(out, exported->profile, metric);
		buffer_add(out, metric == METRIC_CYCLES ? "]}]}\n" : "]},\n");
	}
	return true;
}
