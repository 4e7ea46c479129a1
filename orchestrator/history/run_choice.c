#include "history/run_choice.h"

#include <time.h>

#include "history/record_json.h"
#include "results/lock.h"

bool run_is_selected(const struct run_facts *run, const struct arguments *arguments)
{
	bool has_tag = !arguments->tags.count;
	for (size_t i = 0; i < arguments->tags.count; i++)
		has_tag |= strings_contain(&run->tags, arguments->tags.items[i]);
	return has_tag && (!arguments->on || strcmp(run_environment_name(run), arguments->on) == 0) &&
		(!arguments->instrument || strcmp(instrument_key(run->instrument), arguments->instrument) == 0);
}

const char *run_environment_name(const struct run_facts *run)
{
	const char *name = json_string_value(json_object_get(run->settings, "on"));
	return name ? name : DEFAULT_NAME;
}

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
