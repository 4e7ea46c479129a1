#include "base/suggest.h"

#include <ctype.h>
#include <stdint.h>
#include <sys/param.h>

#include "base/text.h"

enum {
	LONGEST_WORD = 64
};

static bool same(char left, char right)
{
	return tolower((unsigned char)left) == tolower((unsigned char)right);
}

/* The insertions, deletions, replacements and swaps of neighbours that turn one word into the other. */
static size_t edit_distance(const char *from, size_t from_length, const char *to, size_t to_length)
{
	size_t cost[LONGEST_WORD + 1][LONGEST_WORD + 1] = {{0}};
	for (size_t i = 0; i <= from_length; i++) {
		for (size_t j = 0; j <= to_length; j++) {
			cost[i][j] = i + j;
			if (!i || !j)
				continue;
			size_t replaced = cost[i - 1][j - 1] + !same(from[i - 1], to[j - 1]);
			cost[i][j] = MIN(replaced, MIN(cost[i - 1][j], cost[i][j - 1]) + 1);
			if (i > 1 && j > 1 && same(from[i - 1], to[j - 2]) && same(from[i - 2], to[j - 1]))
				cost[i][j] = MIN(cost[i][j], cost[i - 2][j - 2] + 1);
		}
	}
	return cost[from_length][to_length];
}

void suggestion_consider(struct suggestion *suggestion, const char *candidate)
{
	size_t length = strlen(suggestion->typed);
	if (length > LONGEST_WORD || strlen(candidate) > LONGEST_WORD)
		return;
	size_t distance = edit_distance(suggestion->typed, length, candidate, strlen(candidate));
	bool close = distance <= 1 + length / 5 || (length >= 3 && text_starts_with(candidate, suggestion->typed));
	if (close && (!suggestion->best || distance < suggestion->distance)) {
		suggestion->best = candidate;
		suggestion->distance = distance;
	}
}

char *suggestion_sentence(const struct suggestion *suggestion, const char *prefix)
{
	return suggestion->best ? xformat(" Did you mean \"%s%s\"?", prefix, suggestion->best) : xstrdup("");
}
