#include "history/run_choice.h"

#include <time.h>

#include "history/timeline.h"

static bool is_chosen(const struct run_facts *run, const struct arguments *arguments)
{
	return run_is_selected(run, arguments) &&
		(!arguments->branch || (run->branch && strcmp(arguments->branch, run->branch) == 0));
}

struct runs runs_choose(const struct runs *runs, const struct arguments *arguments)
{
	struct runs chosen = {0};
	for (size_t i = 0; i < runs->count; i++)
		if (is_chosen(&runs->items[i], arguments))
			APPEND(chosen, runs->items[i]);
	return chosen;
}

void start_add_text(struct buffer *out, int64_t started_at)
{
	time_t seconds = started_at / 1000000;
	struct tm parts;
	char text[32];
	if (gmtime_r(&seconds, &parts))
		buffer_append(out, text, strftime(text, sizeof text, "%Y-%m-%dT%H:%M:%SZ", &parts));
}
