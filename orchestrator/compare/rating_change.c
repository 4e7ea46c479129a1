#include "compare/rating_change.h"

/* Each figure is taken once, so this is a rule of thumb: a smaller factor, either way, is not called a change. */
static const double LEAST_FACTOR = 1.1;

const char *const figure_verdict_names[FIGURE_VERDICT_COUNT] = {"better", "worse", "alike", "not compared"};

bool rating_stages_are_comparable(const struct rating_stage *now, const struct rating_stage *before)
{
	return now->status == RATING_MEASURED && before->status == RATING_MEASURED &&
		json_equal(now->settings, before->settings);
}

static struct figure_change change_of(const struct figure *now, const struct figure *before, bool are_comparable)
{
	if (!are_comparable || !now || !before || now->value == 0 || before->value == 0)
		return (struct figure_change){before, now, now ? now : before, VERDICT_NONE, 0};
	double ratio = now->value / before->value;
	bool is_small = ratio < LEAST_FACTOR && 1 / ratio < LEAST_FACTOR;
	bool is_better = (ratio > 1) != (now->unit == UNIT_NANOSECONDS);
	enum figure_verdict verdict = is_better ? VERDICT_BETTER : VERDICT_WORSE;
	return (struct figure_change){before, now, now, is_small ? VERDICT_ALIKE : verdict, ratio};
}

struct figure_changes rating_stages_compare(const struct rating_stage *now, const struct rating_stage *before)
{
	struct figure_changes changes = {0};
	bool are_comparable = rating_stages_are_comparable(now, before);
	for (size_t i = 0; i < now->figures.count; i++) {
		const struct figure *figure = &now->figures.items[i];
		APPEND(changes,
			change_of(figure, rating_stage_find(before, figure->name, figure->unit), are_comparable));
	}
	for (size_t i = 0; i < before->figures.count; i++) {
		const struct figure *figure = &before->figures.items[i];
		if (!rating_stage_find(now, figure->name, figure->unit))
			APPEND(changes, change_of(NULL, figure, false));
	}
	return changes;
}
