#include "statistics/scaling.h"

#include <math.h>

#include "process/message.h"
#include "statistics/summary.h"

bool power_law_fit(const struct scaling_point *points, size_t count, struct power_law *law)
{
	double mean_x = 0, mean_y = 0, xx = 0, xy = 0, yy = 0;
	for (size_t i = 0; i < count; i++) {
		double x = log(points[i].size), y = log(points[i].time);
		double dx = x - mean_x, dy = y - mean_y;
		mean_x += dx / (double)(i + 1);
		mean_y += dy / (double)(i + 1);
		xx += dx * (x - mean_x);
		xy += dx * (y - mean_y);
		yy += dy * (y - mean_y);
	}
	if (xx <= 0)
		return false;
	*law = (struct power_law){xy / xx, yy > 0 ? fmin(xy * xy / (xx * yy), 1) : 1};
	return true;
}

static void scaling_release(struct scaling *scaling)
{
	free(scaling->benchmark);
	free(scaling->parameter);
	free(scaling->fixed);
	free(scaling->points.items);
}

/* 0 if the parameter is no number. */
static double size_of(const json_t *parameters, const char *name)
{
	char *text = message_string(parameters, name);
	if (!text)
		return 0;
	char *end;
	double size = strtod(text, &end);
	bool is_number = !text[strspn(text, "0123456789.eE+-")] && !*end && isfinite(size);
	free(text);
	return is_number ? size : 0;
}

/* For a reader, a value that may be secret is told by the case that has it. */
static char *describe_others(const struct timing *timing, const char *name, bool is_for_reader)
{
	const char *at = strchr(timing->id, '@');
	struct buffer others = {0};
	const char *key;
	json_t *value;
	json_object_foreach (timing->parameters, key, value) {
		if (strcmp(key, name) == 0)
			continue;
		char *text = message_text(value);
		buffer_printf(&others, "%s%s", others.length ? ", " : "", key);
		if (is_for_reader && !parameter_is_public(text, timing->id))
			buffer_printf(&others, " as in %s", at ? at : timing->id);
		else
			buffer_printf(&others, "=%s", text);
		free(text);
	}
	return buffer_detach(&others);
}

/* `index` has the place of each scaling by its benchmark, its parameter and the values of the others. */
static struct scaling *find_or_add(
	struct scalings *scalings, json_t *index, const struct timing *timing, const char *name)
{
	struct scaling scaling = {
		.benchmark = xformat("%.*s", (int)strcspn(timing->id, "@"), timing->id),
		.parameter = xstrdup(name),
		.fixed = describe_others(timing, name, true),
	};
	char *others = describe_others(timing, name, false);
	char *key = xformat("%s@%s@%s", scaling.benchmark, name, others);
	free(others);
	const json_t *known = json_object_get(index, key);
	size_t place = known ? (size_t)json_integer_value(known) : scalings->count;
	if (place < scalings->count) {
		scaling_release(&scaling);
	} else {
		json_object_set_new_nocheck(index, key, json_integer((json_int_t)place));
		APPEND(*scalings, scaling);
	}
	free(key);
	return &scalings->items[place];
}

static void add_points(struct scalings *scalings, json_t *index, const struct timing *timing)
{
	double median = summary_of_timing(timing, TUKEY_FENCES).median;
	if (median <= 0 || median < timing->resolution)
		return;
	const char *name;
	json_t *value;
	json_object_foreach (timing->parameters, name, value) {
		struct scaling_point point = {size_of(timing->parameters, name), median};
		if (point.size <= 0)
			continue;
		struct scaling *scaling = find_or_add(scalings, index, timing, name);
		APPEND(scaling->points, point);
	}
}

static int compare_sizes(const void *left_item, const void *right_item)
{
	const struct scaling_point *left = left_item, *right = right_item;
	return (left->size > right->size) - (left->size < right->size);
}

struct scalings scalings_find(const struct timings *timings)
{
	struct scalings scalings = {0};
	json_t *index = json_object();
	for (size_t i = 0; i < timings->count; i++)
		add_points(&scalings, index, timings->items[i]);
	json_decref(index);
	size_t kept = 0;
	for (size_t i = 0; i < scalings.count; i++) {
		struct scaling *scaling = &scalings.items[i];
		qsort(scaling->points.items, scaling->points.count, sizeof *scaling->points.items, compare_sizes);
		if (power_law_fit(scaling->points.items, scaling->points.count, &scaling->law))
			scalings.items[kept++] = *scaling;
		else
			scaling_release(scaling);
	}
	scalings.count = kept;
	return scalings;
}

void scalings_release(struct scalings *scalings)
{
	for (size_t i = 0; i < scalings->count; i++)
		scaling_release(&scalings->items[i]);
	free(scalings->items);
	*scalings = (struct scalings){0};
}
