/* The options of a load test that hold for all of its routes. */
#ifndef COMMANDS_LOAD_SETTINGS_H
#define COMMANDS_LOAD_SETTINGS_H

#include "base/error.h"
#include "cli/options.h"
#include "model/load_plan.h"

/* Sets all of the plan but its requests, and the milliseconds of the standard route "io". */
bool load_settings_read(struct load_plan *plan, int *io_delay, const struct arguments *arguments, struct error *error);

/* For an option where people who write no unit mean milliseconds, and elsewhere get seconds. NAN without a unit. */
double load_seconds_with_unit(const char *text);

#endif
