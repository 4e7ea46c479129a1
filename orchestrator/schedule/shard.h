/* Splits the cases among machines. */
#ifndef SCHEDULE_SHARD_H
#define SCHEDULE_SHARD_H

#include "base/error.h"
#include "model/suite.h"

enum {
	MOST_SHARDS = 10000
};

struct shard {
	unsigned index; /* from 1 */
	unsigned total;
};

/* Reads "2/4", "auto" or "auto/4". NULL is the one shard of an unsplit suite. */
bool shard_parse(struct shard *shard, const char *text, struct error *error);

/* Keeps the cases of the shard, in their order. The same cases give the same shards, in whatever order. */
void shard_select(struct cases *cases, struct shard shard);

#endif
