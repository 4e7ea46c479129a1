#include "watch/inputs.h"

#include "base/path.h"

/* After so many rounds in a row, a change that nobody was seen to make is put down to the cases. */
enum {
	MOST_RESTLESS_ROUNDS = 3
};

/* Their files change all the time, and are nobody's work. */
static const char *const system_directories[] = {"/proc", "/sys"};

static char *key_of(enum probe_kind kind, const char *path)
{
	return xformat("%d%s", kind, path);
}

static void note_place(struct inputs *inputs, size_t place)
{
	const struct input *input = inputs->all.items[place];
	char *key = key_of(input->kind, input->path);
	if (!inputs->places)
		inputs->places = json_object();
	json_object_set_new_nocheck(inputs->places, key, json_integer((json_int_t)place));
	free(key);
}

static struct input *find(const struct inputs *inputs, enum probe_kind kind, const char *path)
{
	char *key = key_of(kind, path);
	const json_t *place = json_object_get(inputs->places, key);
	free(key);
	return place ? inputs->all.items[json_integer_value(place)] : NULL;
}

struct input *inputs_add(struct inputs *inputs, struct input_list *list, enum probe_kind kind, const char *path)
{
	struct input *input = find(inputs, kind, path);
	if (!input) {
		input = xcalloc(1, sizeof *input);
		*input = (struct input){.kind = kind, .path = xstrdup(path)};
		probe_take(&input->probe, kind, path);
		APPEND(inputs->all, input);
		note_place(inputs, inputs->all.count - 1);
	}
	APPEND(*list, input);
	return input;
}

static bool is_ignored(const struct inputs *inputs, const char *path)
{
	for (size_t i = 0; i < COUNT_OF(system_directories); i++)
		if (path_within(path, system_directories[i]))
			return true;
	for (size_t i = 0; i < inputs->ignored.count; i++)
		if (path_within(path, inputs->ignored.items[i]))
			return true;
	return false;
}

static struct input *add_after_use(
	struct inputs *inputs, struct input_list *list, enum probe_kind kind, const char *path)
{
	size_t known = inputs->all.count;
	struct input *input = inputs_add(inputs, list, kind, path);
	if (inputs->all.count > known)
		input->is_young = input->probe.changed_at >= inputs->round_start;
	return input;
}

static void add_all(
	struct inputs *inputs, struct input_list *list, enum probe_kind kind, const struct strings *paths, bool is_code)
{
	for (size_t i = 0; i < paths->count; i++)
		if (!is_ignored(inputs, paths->items[i]))
			add_after_use(inputs, list, kind, paths->items[i])->is_code |= is_code;
}

static void note_written(struct inputs *inputs, const char *path)
{
	char *real = path_resolve(path);
	json_object_set_new_nocheck(inputs->written, real, json_true());
	if (path_climb(&real))
		json_object_set_new_nocheck(inputs->written, real, json_true());
	free(real);
}

void inputs_add_footprint(
	struct inputs *inputs, struct input_list *list, const struct footprint *footprint, const char *project)
{
	add_all(inputs, list, PROBE_FILE, &footprint->loaded, !footprint->starts_programs);
	add_all(inputs, list, PROBE_FILE, &footprint->read, false);
	add_all(inputs, list, PROBE_LISTING, &footprint->listed, false);
	add_all(inputs, list, PROBE_MATCH, &footprint->matched, false);
	if (!footprint->is_known || footprint->starts_programs || footprint->has_preloaded_code)
		add_after_use(inputs, list, PROBE_TREE, project);
	for (size_t i = 0; i < footprint->written.count; i++)
		note_written(inputs, footprint->written.items[i]);
}

void inputs_begin_round(struct inputs *inputs)
{
	for (size_t i = 0; i < inputs->all.count; i++)
		inputs->all.items[i]->is_changed = inputs->all.items[i]->was_removed = false;
	json_decref(inputs->written);
	inputs->written = json_object();
	inputs->round_start = probe_clock();
}

static bool is_written(const struct inputs *inputs, const struct input *input)
{
	if (input->kind != PROBE_FILE && input->kind != PROBE_LISTING)
		return false;
	char *real = path_resolve(input->path);
	bool is_among_them = json_object_get(inputs->written, real);
	free(real);
	return is_among_them;
}

bool inputs_see_save(const struct inputs *inputs, bool only_of_code)
{
	bool is_saved = false;
	for (size_t i = 0; !is_saved && i < inputs->all.count; i++) {
		const struct input *input = inputs->all.items[i];
		if ((only_of_code && !input->is_code) || input->is_own)
			continue;
		struct probe now = input->probe;
		now.directories = (struct strings){0};
		probe_take(&now, input->kind, input->path);
		is_saved = now.contents != input->probe.contents && !is_written(inputs, input);
		probe_release(&now);
	}
	return is_saved;
}

/* Returns whether the contents differ. */
static bool look_again(struct input *input)
{
	uint64_t before = input->probe.contents;
	probe_take(&input->probe, input->kind, input->path);
	if (input->probe.contents == before)
		return false;
	input->was_removed = input->probe.is_missing || input->probe.is_empty;
	return true;
}

/* A file that has its old text again may have had another when it was read. */
static bool was_touched(struct input *input)
{
	uint64_t before = input->probe.status;
	return look_again(input) || input->probe.status != before || input->is_young;
}

bool inputs_end_round(struct inputs *inputs, struct strings *restless)
{
	bool has_saved_code = false;
	bool has_other_change = false;
	for (size_t i = 0; i < inputs->all.count; i++) {
		struct input *input = inputs->all.items[i];
		bool is_saved_code = input->is_code && !input->is_young;
		bool is_touched = was_touched(input);
		input->is_young = false;
		if (!is_touched || input->is_own)
			continue;
		if (is_written(inputs, input)) {
			input->is_own = true;
		} else if (!is_saved_code && inputs->restless_rounds >= MOST_RESTLESS_ROUNDS) {
			input->is_own = true;
			strings_add(restless, input->path);
		} else {
			input->is_changed = true;
			has_saved_code |= is_saved_code;
			has_other_change |= !is_saved_code;
		}
	}
	inputs->restless_rounds = has_other_change && !has_saved_code ? inputs->restless_rounds + 1 : 0;
	return !has_saved_code && !has_other_change;
}

void inputs_end_chores(struct inputs *inputs)
{
	for (size_t i = 0; i < inputs->all.count; i++) {
		struct input *input = inputs->all.items[i];
		input->is_changed = look_again(input) && !input->is_own && !is_written(inputs, input);
	}
}

bool inputs_refresh(struct inputs *inputs)
{
	for (size_t i = 0; i < inputs->all.count; i++) {
		struct input *input = inputs->all.items[i];
		if (look_again(input)) {
			input->is_changed = true;
			input->is_own = false;
		}
	}
	return input_list_has_change(&inputs->all);
}

static void input_free(struct input *input)
{
	probe_release(&input->probe);
	free(input->path);
	free(input);
}

void inputs_prune(struct inputs *inputs)
{
	size_t count = inputs->all.count;
	size_t kept = 0;
	for (size_t i = 0; i < count; i++) {
		struct input *input = inputs->all.items[i];
		if (input->is_needed) {
			input->is_needed = false;
			inputs->all.items[kept++] = input;
		} else {
			input_free(input);
		}
	}
	inputs->all.count = kept;
	if (kept == count)
		return;
	json_object_clear(inputs->places);
	for (size_t i = 0; i < kept; i++)
		note_place(inputs, i);
}

void inputs_release(struct inputs *inputs)
{
	for (size_t i = 0; i < inputs->all.count; i++)
		input_free(inputs->all.items[i]);
	input_list_release(&inputs->all);
	json_decref(inputs->places);
	json_decref(inputs->written);
	strings_release(&inputs->ignored);
}

bool input_list_has_change(const struct input_list *list)
{
	for (size_t i = 0; i < list->count; i++)
		if (list->items[i]->is_changed)
			return true;
	return false;
}

void input_list_keep(const struct input_list *list)
{
	for (size_t i = 0; i < list->count; i++)
		list->items[i]->is_needed = true;
}

void input_list_release(struct input_list *list)
{
	free(list->items);
	*list = (struct input_list){0};
}
