#include "history/track.h"

#include <math.h>

unsigned series_differences(const struct series *one, const struct series *other)
{
	if (one == other)
		return 0;
	return (one->hardware != other->hardware ? DIFFERS_IN_HARDWARE : 0) |
		(one->build != other->build ? DIFFERS_IN_PHP : 0) |
		(strcmp(one->checksum, other->checksum) != 0 ? DIFFERS_IN_BENCHMARK : 0);
}

bool timeline_compares(const struct timeline *timeline, const struct track *track, const struct point *point)
{
	return !(series_differences(point->series, track->current) & ~timeline->mixes);
}

static bool is_dirty(const struct point *point)
{
	return point->station % 2;
}

/* Only the newest run of a dirty tree stays, and only until its commit or a later one is measured. */
static void drop_outdated_changes(struct points *points)
{
	const struct point *newest = NULL;
	for (size_t i = 0; i < points->count; i++)
		if (is_dirty(&points->items[i]) && (!newest || points->items[i].run > newest->run))
			newest = &points->items[i];
	if (!newest)
		return;
	const struct run_facts *kept = newest->run;
	for (size_t i = 0; i < points->count; i++) {
		const struct point *point = &points->items[i];
		bool is_same_commit = point->station + 1 == newest->station && !point->run->is_replayed;
		if (!is_dirty(point) &&
			(point->station > newest->station || (is_same_commit && point->run > newest->run)))
			kept = NULL;
	}
	size_t count = 0;
	for (size_t i = 0; i < points->count; i++)
		if (!is_dirty(&points->items[i]) || points->items[i].run == kept)
			points->items[count++] = points->items[i];
	points->count = count;
}

/* --against measures a commit with the benchmarks of what is usually another branch. */
static bool is_other_side(const struct run_facts *run)
{
	return run->is_replayed && run->command_line && strstr(run->command_line, " --against");
}

static bool is_later(const struct point *point, const struct point *other)
{
	if (is_other_side(point->run) != is_other_side(other->run))
		return is_other_side(other->run);
	return point->station > other->station || (point->station == other->station && point->run > other->run);
}

/* A later run of an old checkout has that day's benchmark, while a replay has today's. */
static const struct series *find_current(const struct points *points)
{
	const struct point *last = points->items;
	for (const struct point *point = last; point < points->items + points->count; point++)
		if (is_later(point, last))
			last = point;
	for (const struct point *point = points->items; point < points->items + points->count; point++)
		if (point->run->is_replayed && point->run > last->run && !is_other_side(point->run))
			last = point;
	return last->series;
}

static int rank(const struct timeline *timeline, const struct track *track, const struct point *point)
{
	return (point->series == track->current) + timeline_compares(timeline, track, point);
}

/* A run with --metrics leaves the other numbers of its commit standing. A load test lacks a rate for a reason. */
static void compete(const struct timeline *timeline, const struct track *track, struct point *slot, struct point point)
{
	int lead = slot->run ? rank(timeline, track, &point) - rank(timeline, track, slot) : 1;
	struct point loser = point;
	if (lead > 0 || (!lead && point.run > slot->run)) {
		loser = *slot;
		*slot = point;
	}
	if (track->instrument == INSTRUMENT_LOAD)
		return;
	for (size_t i = 0; loser.series == slot->series && i < VALUE_COUNT; i++)
		if (isnan(slot->values[i]))
			slot->values[i] = loser.values[i];
}

void track_add(struct timeline *timeline, struct points *points, struct point *slots)
{
	drop_outdated_changes(points);
	if (!points->count)
		return;
	const struct series *current = find_current(points);
	struct track track = {current->case_id, current->instrument, current, points->items, 0};
	size_t first = SIZE_MAX;
	size_t last = 0;
	for (size_t i = 0; i < points->count; i++) {
		size_t place = points->items[i].station;
		timeline->kept_apart |= series_differences(points->items[i].series, current) & ~timeline->mixes;
		compete(timeline, &track, &slots[place], points->items[i]);
		first = place < first ? place : first;
		last = place > last ? place : last;
	}
	for (size_t place = first; place <= last; place++) {
		if (slots[place].run) {
			track.points[track.count++] = slots[place];
			slots[place] = (struct point){0};
		}
	}
	APPEND(timeline->tracks, track);
	*points = (struct points){0};
}
