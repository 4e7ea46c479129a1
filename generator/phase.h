/* One stretch of load, spread over threads. */
#ifndef GENERATOR_PHASE_H
#define GENERATOR_PHASE_H

#include <jansson.h>

/* Sends "progress" while it runs, and replies with "loaded". */
void phase_serve(const json_t *order);

#endif
