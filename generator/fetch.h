/* One request, with its answer and its times. */
#ifndef GENERATOR_FETCH_H
#define GENERATOR_FETCH_H

#include <jansson.h>

/* Replies with "fetched". The connection stays open for the next order. */
void fetch_serve(const json_t *order);

#endif
