#include "history/course.h"

#include <math.h>

struct course timeline_course(const struct timeline *timeline, const struct track *track, size_t value)
{
	struct course course = {
		.values = xrealloc(NULL, track->count, sizeof *course.values),
		.points = xrealloc(NULL, track->count, sizeof *course.points),
	};
	for (size_t i = 0; i < track->count; i++) {
		const struct point *point = &track->points[i];
		if (!isfinite(point->values[value]) || !timeline_compares(timeline, track, point))
			continue;
		course.values[course.count] = point->values[value];
		course.points[course.count++] = i;
	}
	return course;
}

void course_release(struct course *course)
{
	free(course->values);
	free(course->points);
	*course = (struct course){0};
}

struct steps timeline_find_steps(const struct timeline *timeline, const struct track *track, size_t value)
{
	struct course course = timeline_course(timeline, track, value);
	struct steps steps = value_is_rate(track->instrument, value) ? steps_of_rates(course.values, course.count)
		: value_is_exact(track->instrument, value)	     ? steps_of_counts(course.values, course.count)
								     : steps_of_times(course.values, course.count);
	for (size_t i = 0; i < steps.count; i++)
		steps.items[i].point = course.points[steps.items[i].point];
	course_release(&course);
	return steps;
}
