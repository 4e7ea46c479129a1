/* The circumstances of a load test in words, and how those of two runs differ. */
#ifndef REPORT_LOAD_FACTS_H
#define REPORT_LOAD_FACTS_H

#include "model/load.h"

/* An object of texts, by labels like "Server". The caller drops it. */
json_t *load_facts(const struct load_run *run);

/* Adds a sentence for each thing that keeps the run from being a standard one. */
void load_add_departures(const struct load_run *run, struct strings *sentences);

/* Adds lines like "pool.max_children: 8, was 4". */
void load_add_differences(const struct load_run *now, const struct load_run *before, struct strings *lines);

#endif
