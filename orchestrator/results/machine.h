/* The hardware and the system that a time was taken on: a JSON object of strings, none of which names the host. */
#ifndef RESULTS_MACHINE_H
#define RESULTS_MACHINE_H

#include <jansson.h>
#include <stdbool.h>

#include "base/strings.h"

/* Has cpu, cores, memory, architecture, os, kernel and, if the system tells, governor. The caller drops it. */
json_t *machine_describe(void);

/*
 * Whether both have the same processor, cores, memory and architecture. An update of the system does not make another
 * machine. Either way it adds a line for each fact that differs, like "cores: 8, was 4", unless `changes` is NULL.
 */
bool machine_is_same(const json_t *now, const json_t *before, struct strings *changes);

/* Only those facts. The machine may be NULL. The caller drops the result. */
json_t *machine_hardware(const json_t *machine);

#endif
