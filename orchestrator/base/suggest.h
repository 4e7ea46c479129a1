/* Finds what a mistyped word was meant to be. */
#ifndef BASE_SUGGEST_H
#define BASE_SUGGEST_H

#include <stddef.h>

struct suggestion {
	const char *typed;
	const char *best; /* NULL while no candidate is close enough */
	size_t distance;
};

/* Start with {.typed = word}. The candidate must outlive the suggestion. */
void suggestion_consider(struct suggestion *suggestion, const char *candidate);

/* ` Did you mean "<prefix><best>"?`, or nothing. The caller frees it. */
char *suggestion_sentence(const struct suggestion *suggestion, const char *prefix);

#endif
