#include "report/page.h"

#include <inttypes.h>

#include "model/function_name.h"
#include "report/json.h"
#include "results/profile_file.h"

static void add_string(struct buffer *out, const char *text)
{
	json_append_compact(out, json_text(text));
}

static void add_numbers(struct buffer *out, const struct profiled_function *function)
{
	static const struct profiled_function absent;
	function = function ? function : &absent;
	buffer_printf(out, ",[%" PRId64 ",%" PRId64 ",%" PRId64 ",%" PRId64 ",%" PRId64 "]", function->calls,
		function->self.instructions, function->self.cycles, function->inclusive.instructions,
		function->inclusive.cycles);
}

static void add_identity(struct buffer *out, const struct profiled_function *function)
{
	char *name = function_display_name(function);
	char *place = function_place(function);
	add_string(out, name);
	buffer_add(out, ",");
	add_string(out, place);
	buffer_printf(out, ",\"%s\"", function_kind_keys[function->kind]);
	free(place);
	free(name);
}

static void add_functions(struct buffer *out, const struct page *page)
{
	size_t count = page->diff ? page->diff->changes.count : page->profile->functions.count;
	for (size_t i = 0; i < count; i++) {
		buffer_add(out, i ? ",\n[" : "\n[");
		if (page->diff) {
			add_identity(out, page->diff->changes.items[i].function);
			add_numbers(out, page->diff->changes.items[i].newer);
			add_numbers(out, page->diff->changes.items[i].older);
		} else {
			add_identity(out, &page->profile->functions.items[i]);
			add_numbers(out, &page->profile->functions.items[i]);
		}
		buffer_add(out, "]");
	}
}

/* `indexes` has the page's index for each of the profile's functions, or is NULL if they are the same. */
static void add_stacks(struct buffer *out, const struct call_profile *profile, const size_t *indexes)
{
	for (size_t i = 0; i < profile->stacks.count; i++) {
		const struct stack *stack = &profile->stacks.items[i];
		buffer_add(out, i ? ",\n[" : "\n[");
		if (stack->parent == NO_PARENT)
			buffer_add(out, "null");
		else
			buffer_printf(out, "%zu", stack->parent);
		buffer_printf(out, ",%zu,%" PRId64 ",%" PRId64 ",%" PRId64 "]",
			indexes ? indexes[stack->function] : stack->function, stack->calls, stack->self.instructions,
			stack->self.cycles);
	}
}

static void add_notes(struct buffer *out, const struct page *page)
{
	struct strings notes = {0};
	if (page->notes)
		strings_extend(&notes, page->notes);
	if (page->profile->has_cut_stacks || (page->older && page->older->has_cut_stacks))
		strings_add(&notes,
			"Stacks past the limits were cut, so some frames include what they called. The table is exact.");
	for (size_t i = 0; i < notes.count; i++) {
		buffer_add(out, i ? "," : "");
		add_string(out, notes.items[i]);
	}
	strings_release(&notes);
}

void page_encode(struct buffer *out, const struct page *page)
{
	buffer_printf(out, "{\"metric\":\"%s\",\"title\":", metric_names[page->metric]);
	add_string(out, page->title);
	buffer_add(out, ",\"notes\":[");
	add_notes(out, page);
	buffer_add(out, "],\n\"functions\":[");
	add_functions(out, page);
	buffer_add(out, "],\n\"stacks\":{\"now\":[");
	add_stacks(out, page->profile, page->diff ? page->diff->of_newer : NULL);
	if (page->diff) {
		buffer_add(out, "],\n\"before\":[");
		add_stacks(out, page->older, page->diff->of_older);
	}
	buffer_add(out, "]}}");
}
