#include "results/baseline.h"

#include "results/gather.h"

/* It becomes an argument of git's. */
static bool is_commit_hash(const char *text)
{
	size_t length = text ? strlen(text) : 0;
	return (length == 40 || length == 64) && strspn(text, "0123456789abcdef") == length;
}

static void adopt_results(struct baseline *baseline, const struct gathered *gathered)
{
	const json_t *identity = gathered->leader->identity;
	const char *commit = json_string_value(json_object_get(identity, "commit"));
	baseline->entries = gathered_entries(gathered);
	if (is_commit_hash(commit) && json_is_null(json_object_get(identity, "changes")))
		baseline->commit = xstrdup(commit);
}

bool baseline_read(struct baseline *baseline, const char *path, const char *name, struct error *error)
{
	if (!path)
		return true;
	struct gathered gathered = {0};
	if (gather_results(&gathered, path, name, (struct shard){0}, error) && gathered.leader)
		adopt_results(baseline, &gathered);
	/* A shard that is missing costs only its own cases their earlier profiles. */
	if (gathered.problems.count && !json_object_size(baseline->entries))
		error_note(error, "Cannot use the baseline: %s", gathered.problems.items[0]);
	gathered_release(&gathered);
	return !error->message;
}

void baseline_fill_case(const struct baseline *baseline, struct bench_case *bench_case)
{
	if (!bench_case->earlier_profile)
		bench_case->earlier_profile = results_profile(json_object_get(baseline->entries, bench_case->id));
}

void baseline_release(struct baseline *baseline)
{
	json_decref(baseline->entries);
	free(baseline->commit);
	*baseline = (struct baseline){0};
}
