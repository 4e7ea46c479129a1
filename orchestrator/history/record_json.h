/* A record's parts as JSON, for the files that carry them from one store to another. */
#ifndef HISTORY_RECORD_JSON_H
#define HISTORY_RECORD_JSON_H

#include "base/error.h"
#include "history/record.h"

/* The key of each value in JSON and CSV. */
const char *value_key(enum instrument instrument, size_t value);
const char *instrument_key(enum instrument instrument);

/* The caller drops the results. */
json_t *run_facts_to_json(const struct run_facts *facts);
json_t *result_to_json(const struct result *result, enum instrument instrument);

/*
 * Both check what they read, which may come from anyone. The error names the key at fault, like `its "commit" is not
 * valid`. Release what they fill in any case.
 */
bool run_facts_from_json(struct run_facts *facts, const json_t *object, struct error *error);

/* Appends the result. `ids` is an object that collects those of the record, since none may come twice. */
bool record_add_from_json(struct record *record, const json_t *object, json_t *ids, struct error *error);

#endif
