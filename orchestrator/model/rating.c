#include "model/rating.h"

#include "base/text.h"

const char *const rating_part_names[RATING_PART_COUNT] = {
	"hardware", "cpu", "disk", "network", "php", "database", "load"};
const char *const rating_status_names[RATING_STATUS_COUNT] = {"skipped", "measured", "unavailable", "failed"};
const char *const figure_unit_names[UNIT_COUNT] = {"events/s", "B/s", "IOPS", "bit/s", "ns"};

void rating_init(struct rating *rating)
{
	*rating = (struct rating){0};
	for (enum rating_part part = 0; part < RATING_PART_COUNT; part++)
		rating->stages[part] = (struct rating_stage){.settings = json_object(), .facts = json_object()};
}

static void drop_figures(struct rating_stage *stage)
{
	for (size_t i = 0; i < stage->figures.count; i++)
		free(stage->figures.items[i].name);
	free(stage->figures.items);
	stage->figures.items = NULL;
	stage->figures.count = 0;
}

void rating_release(struct rating *rating)
{
	for (enum rating_part part = 0; part < RATING_PART_COUNT; part++) {
		struct rating_stage *stage = &rating->stages[part];
		drop_figures(stage);
		free(stage->reason);
		json_decref(stage->settings);
		json_decref(stage->facts);
	}
	load_run_release(&rating->load);
	*rating = (struct rating){0};
}

void rating_note(json_t *object, const char *key, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	char *text = xvformat(format, arguments);
	va_end(arguments);
	char *escaped = text_escaped(text, TEXT_LINE);
	json_object_set_new(object, key, json_string(escaped));
	free(escaped);
	free(text);
}

bool figure_value_is_valid(double value)
{
	return value == 0 || (value >= FIGURE_LEAST && value <= FIGURE_MOST);
}

void rating_stage_add(struct rating_stage *stage, char *name, enum figure_unit unit, double value)
{
	APPEND(stage->figures, ((struct figure){name, unit, value}));
}

const struct figure *rating_stage_find(const struct rating_stage *stage, const char *name, enum figure_unit unit)
{
	for (size_t i = 0; i < stage->figures.count; i++)
		if (stage->figures.items[i].unit == unit && strcmp(stage->figures.items[i].name, name) == 0)
			return &stage->figures.items[i];
	return NULL;
}

bool rating_stage_give_up(struct rating_stage *stage, enum rating_status status, const char *format, ...)
{
	if (stage->reason)
		return false;
	va_list arguments;
	va_start(arguments, format);
	stage->reason = xvformat(format, arguments);
	va_end(arguments);
	stage->status = status;
	drop_figures(stage);
	return false;
}

bool rating_stage_is_missing(const struct rating_stage *stage)
{
	return stage->status == RATING_UNAVAILABLE || stage->status == RATING_FAILED;
}

bool rating_is_complete(const struct rating *rating)
{
	for (enum rating_part part = 0; part < RATING_PART_COUNT; part++)
		if (rating_stage_is_missing(&rating->stages[part]))
			return false;
	return true;
}
