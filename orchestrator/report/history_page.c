#include "report/history_page.h"

#include <inttypes.h>
#include <math.h>

#include "history/course.h"
#include "report/json.h"
#include "report/packing.h"
#include "results/environment.h"
#include "results/machine.h"

/* The page shows four digits of a time. */
enum {
	TIME_DIGITS = 6,
	MOST_DIGITS = 15
};

static const double SMALLEST_TIME_UNIT = 1e-6;

struct encoder {
	const struct timeline *timeline;
	struct timeline joined; /* a shallow copy that keeps nothing apart */
	json_t *setups; /* a number for each pair of a build and a machine */
	json_t *setup_changes; /* lines, under the numbers of two setups, like "0>1" */
	double *column; /* with room for the longest track */
};

static json_t *encode_stations(const struct timeline *timeline)
{
	json_t *stations = json_array();
	for (size_t i = 0; i < timeline->stations.count; i++) {
		const struct station *station = &timeline->stations.items[i];
		json_array_append_new(stations,
			json_pack("{so so sI so sI sb}", "commit", json_text(station->commit), "subject",
				json_text(station->subject), "date", (json_int_t)station->date, "releases",
				json_texts(&station->releases), "skipped", (json_int_t)station->skipped_commits,
				"isDirty", station->is_dirty));
	}
	return stations;
}

/* Keys are numbered in the order of their first use. */
static double number_of(json_t *numbers, const char *key)
{
	if (!json_object_get(numbers, key))
		json_object_set_new_nocheck(numbers, key, json_integer((json_int_t)json_object_size(numbers)));
	return json_number_value(json_object_get(numbers, key));
}

static bool starts_series(const struct track *track, size_t point)
{
	return point == 0 || track->points[point].series != track->points[point - 1].series;
}

static json_t *encode_versions(const struct encoder *encoder, const struct track *track)
{
	json_t *versions = json_object();
	for (size_t i = 0; i < track->count; i++)
		encoder->column[i] = starts_series(track, i) ? number_of(versions, track->points[i].series->checksum)
							     : encoder->column[i - 1];
	json_decref(versions);
	return packing_encode(encoder->column, track->count);
}

static void describe_setup_change(const struct encoder *encoder, const struct track *track, size_t index)
{
	const struct point *now = &track->points[index];
	const struct point *before = now - 1;
	char key[64];
	snprintf(key, sizeof key, "%d>%d", (int)encoder->column[index - 1], (int)encoder->column[index]);
	if (json_object_get(encoder->setup_changes, key))
		return;
	struct strings lines = {0};
	if (now->series->build != before->series->build && now->run->environment && before->run->environment)
		environment_compare(now->run->environment, before->run->environment, &lines);
	if (now->series->hardware != before->series->hardware && now->run->machine && before->run->machine)
		machine_is_same(now->run->machine, before->run->machine, &lines);
	json_object_set_new(encoder->setup_changes, key, json_texts(&lines));
	strings_release(&lines);
}

static json_t *encode_setups(const struct encoder *encoder, const struct track *track)
{
	for (size_t i = 0; i < track->count; i++) {
		if (!starts_series(track, i)) {
			encoder->column[i] = encoder->column[i - 1];
			continue;
		}
		char key[64];
		const struct series *series = track->points[i].series;
		snprintf(key, sizeof key, "%" PRId64 " %" PRId64, series->build, series->hardware);
		encoder->column[i] = number_of(encoder->setups, key);
		if (i > 0 && encoder->column[i] != encoder->column[i - 1])
			describe_setup_change(encoder, track, i);
	}
	return packing_encode(encoder->column, track->count);
}

/* 1 for a point that is not compared with the newest result. */
static json_t *encode_apart(const struct encoder *encoder, const struct track *track)
{
	for (size_t i = 0; i < track->count; i++)
		encoder->column[i] = !timeline_compares(encoder->timeline, track, &track->points[i]);
	return packing_encode(encoder->column, track->count);
}

/* How many stations the track has missed so far, which seldom changes. */
static json_t *encode_missed(const struct encoder *encoder, const struct track *track)
{
	for (size_t i = 0; i < track->count; i++)
		encoder->column[i] = (double)(track->points[i].station - i);
	return packing_encode(encoder->column, track->count);
}

/* The power of ten that leaves the least time or rate its digits. */
static double noisy_unit(const struct track *track, size_t value)
{
	double least = INFINITY;
	double most = 0;
	for (size_t i = 0; i < track->count; i++) {
		double time = track->points[i].values[value];
		if (time > 0 && isfinite(time)) {
			least = fmin(least, time);
			most = fmax(most, time);
		}
	}
	if (most == 0)
		return 1;
	double exponent = fmax(floor(log10(least)) + 1 - TIME_DIGITS, floor(log10(most)) + 1 - MOST_DIGITS);
	return fmax(pow(10, exponent), SMALLEST_TIME_UNIT);
}

/* The ratio of a step's levels is in millionths, and missing if the first was 0. */
static json_t *encode_steps(const struct timeline *timeline, const struct track *track, size_t value, double *column)
{
	struct steps steps = timeline_find_steps(timeline, track, value);
	for (size_t i = 0; i < steps.count; i++)
		column[i] = (double)steps.items[i].point;
	json_t *points = packing_encode(column, steps.count);
	for (size_t i = 0; i < steps.count; i++)
		column[i] = steps.items[i].after / steps.items[i].before * 1e6;
	free(steps.items);
	return json_pack("[Ioo]", (json_int_t)steps.count, points, packing_encode(column, steps.count));
}

static bool has_several_series(const struct track *track)
{
	for (size_t i = 1; i < track->count; i++)
		if (starts_series(track, i))
			return true;
	return false;
}

static json_t *encode_value(const struct encoder *encoder, const struct track *track, size_t value)
{
	bool is_spread = track->instrument == INSTRUMENT_TIME && value == VALUE_MAD;
	double unit =
		value_is_exact(track->instrument, value) ? 1 : noisy_unit(track, is_spread ? VALUE_MEDIAN : value);
	bool is_measured = false;
	for (size_t i = 0; i < track->count; i++) {
		encoder->column[i] = track->points[i].values[value] / unit;
		is_measured |= !isnan(encoder->column[i]);
	}
	if (!is_measured)
		return json_null();
	json_t *encoded = json_pack("{sf so}", "unit", unit, "numbers", packing_encode(encoder->column, track->count));
	if (is_spread)
		return encoded;
	json_object_set_new(encoded, "steps", encode_steps(encoder->timeline, track, value, encoder->column));
	if (has_several_series(track))
		json_object_set_new(
			encoded, "joinedSteps", encode_steps(&encoder->joined, track, value, encoder->column));
	return encoded;
}

static json_t *encode_track(const struct encoder *encoder, const struct track *track)
{
	json_t *values = json_array();
	for (size_t value = 0; value < VALUE_COUNT; value++)
		json_array_append_new(values, encode_value(encoder, track, value));
	const json_t *traits = track->current->traits;
	return json_pack("{so ss sI sO* sO* so so so so so}", "id", json_text(track->case_id), "instrument",
		instrument_key(track->instrument), "count", (json_int_t)track->count, "size",
		json_object_get(traits, "size"), "parameters", json_object_get(traits, "parameters"), "missed",
		encode_missed(encoder, track), "versions", encode_versions(encoder, track), "setups",
		encode_setups(encoder, track), "apart", encode_apart(encoder, track), "values", values);
}

void history_page_encode(
	struct buffer *out, const struct timeline *timeline, const char *title, const struct strings *notes)
{
	struct encoder encoder = {
		.timeline = timeline,
		.joined = *timeline,
		.setups = json_object(),
		.setup_changes = json_object(),
		.column = xcalloc(timeline->stations.count + 1, sizeof(double)),
	};
	encoder.joined.mixes_series = true;
	encoder.joined.mixes = DIFFERS_IN_HARDWARE | DIFFERS_IN_PHP | DIFFERS_IN_BENCHMARK;
	json_t *tracks = json_array();
	for (size_t i = 0; i < timeline->tracks.count; i++)
		json_array_append_new(tracks, encode_track(&encoder, &timeline->tracks.items[i]));
	json_append_compact(out,
		json_pack("{so so so so so so}", "title", json_text(title), "line", json_text(timeline->line), "notes",
			json_texts(notes), "stations", encode_stations(timeline), "setupChanges", encoder.setup_changes,
			"tracks", tracks));
	json_decref(encoder.setups);
	free(encoder.column);
}
