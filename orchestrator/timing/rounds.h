/*
 * Samples from several processes for each case. A pass gives every case new processes, from new servers: all forks of
 * one server share the luck of its addresses. Within a pass, the cases of a heat take turns in rounds.
 */
#ifndef TIMING_ROUNDS_H
#define TIMING_ROUNDS_H

#include "compare/evidence.h"
#include "timing/sampler.h"

struct entrant {
	struct sampler sampler;
	unsigned unsteady_passes;
	double reference; /* the sum of a logarithm for each pass */
};

/* Timings that are sampled in turn. All zero is an empty one. */
struct heat {
	struct {
		struct entrant *items;
		size_t count;
	} entrants;
	size_t *set_up_order; /* of the last pass, as places among the entrants */
	size_t *order; /* of the last round */
	struct round_ends ends;
	double spent; /* on samples, without pauses */
	bool is_finished;
};

/* Set the fields up to `context`; the rest starts as zero. */
struct rounds {
	unsigned passes;
	unsigned most_passes; /* for a heat whose ratios are not yet precise */
	uint32_t seed;
	bool (*on_pass)(unsigned pass, const struct timing *next, void *context, struct error *error); /* or NULL */
	double alpha; /* of the verdicts on all heats together */
	bool (*on_finished)(const struct timing *timing, void *context, struct error *error); /* or NULL */
	void *context;

	struct {
		struct heat *items;
		size_t count;
	} heats;
	unsigned short random[3];
	const struct sampler *latest; /* it answers for the AfterClassMethods that are due; or NULL */
};

/* Valid until the next is added. */
struct heat *rounds_add_heat(struct rounds *rounds);

/* The timer must have been started. The timing's pace is that of all passes together. */
void heat_add(struct heat *heat, struct timer *timer, struct timing *timing);

/* The pace of one of that many processes. */
struct pace rounds_share_warm_up(const struct pace *pace, unsigned passes);

/* It fails only if the command must end. */
bool rounds_run(struct rounds *rounds, struct error *error);

/* Sets the most rounds and the most processes that a heat had. */
void rounds_describe(const struct rounds *rounds, struct timing_comparisons *comparisons);

void rounds_release(struct rounds *rounds);

#endif
