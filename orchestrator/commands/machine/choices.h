/* What the command line asks "tally machine" to measure. */
#ifndef COMMANDS_MACHINE_CHOICES_H
#define COMMANDS_MACHINE_CHOICES_H

#include "cli/options.h"
#include "machine/survey.h"

/* All zero is an empty one. */
struct machine_choices {
	const char *skip_reasons[RATING_PART_COUNT]; /* NULL for a stage that is to run */
	struct survey_plan plan;
	struct load_plan load_settings; /* it owns the plan's transport */
	int io_delay;
};

/* Contacts nothing. Release the choices in any case. */
bool machine_choices_read(struct machine_choices *choices, const struct arguments *arguments, struct error *error);
void machine_choices_release(struct machine_choices *choices);

#endif
