/* All that the numbers depend on, and which of it has changed. Only the disk says that: an event is a mere hint. */
#ifndef WATCH_INPUTS_H
#define WATCH_INPUTS_H

#include <jansson.h>

#include "model/footprint.h"
#include "watch/probe.h"

struct input {
	enum probe_kind kind;
	char *path;
	struct probe probe;
	bool is_changed; /* since inputs_begin_round() */
	bool is_code; /* loaded by a process that starts no program, so no write to it can be a case's unseen */
	bool is_own; /* the cases write it */
	bool is_young; /* first seen in this round, and perhaps changed since it was read */
	bool was_removed; /* or emptied, by its last change, as in the middle of a save */
	bool is_needed;
};

/* It does not own the inputs. */
struct input_list {
	struct input **items;
	size_t count;
};

/* All zero is an empty one. It owns the inputs. */
struct inputs {
	struct input_list all;
	json_t *places; /* in `all`, by kind and path */
	json_t *written; /* a set: what this round has written, and the directories of that */
	struct strings ignored; /* directories */
	int64_t round_start;
	unsigned restless_rounds;
};

/* Adds the input to the list. Call it before the thing is read. */
struct input *inputs_add(struct inputs *inputs, struct input_list *list, enum probe_kind kind, const char *path);

/* Adds what a process of this round has used. Where that is not fully known, the PHP files in `project` stand in. */
void inputs_add_footprint(
	struct inputs *inputs, struct input_list *list, const struct footprint *footprint, const char *project);

/* Forgets which inputs have changed. */
void inputs_begin_round(struct inputs *inputs);

/* Within a round: whether something has been saved. */
bool inputs_see_save(const struct inputs *inputs, bool only_of_code);

/*
 * Marks what has changed during the round, other than by its own doing, and returns whether nothing has. What keeps
 * changing is at last put down to the cases too, and then added to `restless`.
 */
bool inputs_end_round(struct inputs *inputs, struct strings *restless);

/* The same for a round that gives no numbers, in which a save that changes nothing does no harm. */
void inputs_end_chores(struct inputs *inputs);

/* Between rounds: marks what has changed, and returns whether any input is marked. */
bool inputs_refresh(struct inputs *inputs);

/* Frees the inputs that were in no list given to input_list_keep() since the last call. */
void inputs_prune(struct inputs *inputs);

void inputs_release(struct inputs *inputs);

bool input_list_has_change(const struct input_list *list);
void input_list_keep(const struct input_list *list);
void input_list_release(struct input_list *list);

#endif
