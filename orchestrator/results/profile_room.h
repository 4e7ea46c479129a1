/* Profiles must not make results so large that compare would refuse them. */
#ifndef RESULTS_PROFILE_ROOM_H
#define RESULTS_PROFILE_ROOM_H

#include "model/suite.h"

/* Forgets the profiles that one shard of so many has no room for, and counts them. The cases only borrow them. */
size_t profiles_fit(const struct cases *copies, unsigned shard_total);

#endif
