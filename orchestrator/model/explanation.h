/* The few functions that a report names for a slower case. */
#ifndef MODEL_EXPLANATION_H
#define MODEL_EXPLANATION_H

#include "model/call_profile.h"
#include "model/metrics.h"

enum {
	MOST_EXPLAINING_FUNCTIONS = 3,
	MOST_EXPLAINED_CASES = 20 /* in one run, since each is counted once more */
};

enum explanation_basis {
	BASIS_GROWTH, /* the functions that grew most since an earlier profile */
	BASIS_HEAVIEST, /* the heaviest ones, for want of an earlier profile */
	BASIS_NO_GROWTH, /* the heaviest ones, since the earlier profile was no cheaper */
	BASIS_UNSTEADY, /* none: the case did other work when it was profiled */
	BASIS_NO_PROFILE, /* none: profiling failed */
	BASIS_COUNT
};

struct explaining_function {
	enum function_kind kind;
	char *name;
	char *file; /* or NULL */
	int line;
	int64_t calls;
	int64_t earlier_calls; /* only with BASIS_GROWTH */
	int64_t self; /* in the metric; with BASIS_GROWTH it is the change, like `inclusive` */
	int64_t inclusive;
};

struct explanation {
	enum explanation_basis basis;
	enum metric metric; /* instructions or cycles */
	size_t count;
	struct explaining_function functions[MOST_EXPLAINING_FUNCTIONS];
};

/* Takes NULL too. */
void explanation_free(struct explanation *explanation);

#endif
