#include "results/rating_file.h"

#include "base/files.h"
#include "base/json.h"
#include "base/text.h"
#include "process/message.h"
#include "results/load_file.h"
#include "results/saved_json.h"

enum {
	LARGEST_FILE = 4 << 20,
	MOST_VALUES = 100000,
	MOST_ENTRIES = 200, /* of a stage's figures, its settings and its facts */
	LONGEST_TEXT = 4096
};

static bool is_text(const char *text)
{
	return text && strlen(text) <= LONGEST_TEXT && text_is_harmless(text);
}

static bool is_line(const char *text)
{
	return text && strlen(text) <= LONGEST_TEXT && (!*text || text_is_line(text));
}

static bool read_notes(json_t *notes, json_t *json)
{
	const char *key;
	json_t *value;
	json_object_foreach (json, key, value)
		if (!is_line(key) || !is_line(json_string_value(value)))
			return false;
	return json_object_size(json) <= MOST_ENTRIES && json_object_update(notes, json) == 0;
}

static bool read_figure(struct rating_stage *stage, const json_t *json)
{
	const char *name = json_text_at(json, "name");
	const json_t *value = json_object_get(json, "value");
	unsigned unit = json_choice_at(json, "unit", figure_unit_names, UNIT_COUNT);
	if (!is_line(name) || !*name || unit == UNIT_COUNT || rating_stage_find(stage, name, unit) ||
		!json_is_number(value) || !figure_value_is_valid(json_number_value(value)))
		return false;
	/* The sum turns -0 into 0. */
	rating_stage_add(stage, xstrdup(name), unit, json_number_value(value) + 0.0);
	return true;
}

/* Gives the key that is wrong, or NULL. */
static const char *read_stage(struct rating_stage *stage, bool needs_figures, const json_t *json)
{
	unsigned status = json_choice_at(json, "status", rating_status_names, RATING_STATUS_COUNT);
	if (status == RATING_STATUS_COUNT)
		return "status";
	stage->status = status;
	stage->reason = xstrdup_or_null(json_text_at(json, "reason"));
	if (status == RATING_MEASURED ? !json_is_null(json_object_get(json, "reason")) : !is_text(stage->reason))
		return "reason";
	if (!read_notes(stage->settings, json_object_get(json, "settings")))
		return "settings";
	if (!read_notes(stage->facts, json_object_get(json, "facts")))
		return "facts";
	const json_t *figures = json_object_get(json, "figures");
	size_t count = json_array_size(figures);
	bool are_valid = json_is_array(figures) && count <= MOST_ENTRIES &&
		(count > 0) == (needs_figures && status == RATING_MEASURED);
	for (size_t i = 0; are_valid && i < count; i++)
		are_valid = read_figure(stage, json_array_get(figures, i));
	return are_valid ? NULL : "figures";
}

static bool read_stages(struct rating *rating, const json_t *stages, struct error *error)
{
	for (enum rating_part part = 0; part < RATING_PART_COUNT; part++) {
		const char *name = rating_part_names[part];
		const char *wrong = read_stage(&rating->stages[part], part != RATING_HARDWARE && part != RATING_LOAD,
			json_object_get(stages, name));
		if (wrong)
			return error_set(error, "is damaged: \"%s\" of the stage %s is missing or wrong", wrong, name);
	}
	return true;
}

static bool read_load(struct rating *rating, const json_t *json, struct error *error)
{
	enum rating_status status = rating->stages[RATING_LOAD].status;
	struct error problem = {0};
	if (!json_is_null(json) && !load_run_from_json(&rating->load, json, &problem))
		error_note(error, "is damaged: its \"load\" %s", problem.message);
	error_release(&problem);
	bool has_failed = false;
	for (size_t i = 0; i < rating->load.routes.count; i++)
		has_failed |= load_route_has_failed(&rating->load.routes.items[i]);
	bool agrees = json_is_null(json) ? status != RATING_MEASURED
					 : status == (has_failed ? RATING_FAILED : RATING_MEASURED);
	return !error->message && (agrees || error_set(error, "is damaged: its \"load\" is at odds with that stage"));
}

static bool read_rating(struct rating *rating, const json_t *root, struct error *error)
{
	const char *format = json_text_at(root, "format");
	json_int_t version = message_integer(root, "version");
	if (!format || strcmp(format, RATING_FILE_FORMAT) != 0)
		return error_set(error, "is not a report of \"tally machine\"");
	if (version > RATING_FILE_VERSION)
		return error_set(error, "was written by a newer Tally");
	const json_t *quick = json_object_get(root, "quick");
	if (version != RATING_FILE_VERSION || !json_is_boolean(quick) ||
		!message_is_count(json_object_get(root, "startedAtUs"), SAVED_LATEST_START))
		return error_set(
			error, "is damaged: its \"version\", \"startedAtUs\" or \"quick\" is missing or wrong");
	rating->started_at = message_integer(root, "startedAtUs");
	rating->is_quick = json_is_true(quick);
	return read_stages(rating, json_object_get(root, "stages"), error) &&
		read_load(rating, json_object_get(root, "load"), error);
}

bool rating_file_parse(struct rating *rating, const struct buffer *text, struct error *error)
{
	rating_init(rating);
	json_t *root = saved_json_parse(text, MOST_VALUES, error);
	bool is_valid = root && read_rating(rating, root, error);
	json_decref(root);
	return is_valid;
}

bool rating_file_read(const char *path, struct rating *rating, struct error *error)
{
	struct buffer text = {0};
	struct error problem = {0};
	*rating = (struct rating){0};
	bool is_valid = file_read(path, LARGEST_FILE, &text, error) &&
		(rating_file_parse(rating, &text, &problem) || error_set(error, "%s %s.", path, problem.message));
	error_release(&problem);
	buffer_release(&text);
	return is_valid;
}
