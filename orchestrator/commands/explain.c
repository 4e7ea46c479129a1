#include "commands/explain.h"

#include <sys/param.h>

#include "compare/culprits.h"
#include "process/loop.h"
#include "report/change.h"

struct cases explain_choose(const struct cases *judged)
{
	struct cases slower = change_rank_slower(judged);
	slower.count = MIN(slower.count, MOST_EXPLAINED_CASES);
	return slower;
}

bool explain_cases(const struct project *project, const struct cases *slower, struct error *error)
{
	for (size_t i = 0; i < slower->count; i++)
		culprits_find(slower->items[i]);
	return loop_may_go_on(error);
}
