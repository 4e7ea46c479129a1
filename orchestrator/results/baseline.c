#include "results/baseline.h"

#include "base/files.h"
#include "results/gather.h"
#include "results/kept_profile.h"
#include "results/profile_file.h"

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
	json_object_update_new(baseline->entries, gathered_entries(gathered));
	baseline->environment = json_incref(json_object_get(identity, "environment"));
	if (is_commit_hash(commit) && json_is_null(json_object_get(identity, "changes")))
		baseline->commit = xstrdup(commit);
}

static bool read_results(struct baseline *baseline, const char *path, const char *name, struct error *error)
{
	struct gathered gathered = {0};
	if (gather_results(&gathered, path, name, (struct shard){0}, error) && gathered.leader)
		adopt_results(baseline, &gathered);
	/* A shard that is missing costs only its own cases their earlier profiles. */
	if (gathered.problems.count && !json_object_size(baseline->entries))
		error_note(error, "Cannot use the baseline: %s", gathered.problems.items[0]);
	gathered_release(&gathered);
	return !error->message;
}

static bool read_profile(struct baseline *baseline, const char *path, struct error *error)
{
	struct kept_profile kept;
	bool is_read = kept_profile_read(&kept, path, error) &&
		(!kept.profile->is_native ||
			error_set(error, "The baseline %s has C functions. Take one without --native.", path));
	if (is_read) {
		json_object_set_new(
			baseline->entries, kept.id, json_pack("{so}", "profile", call_profile_to_json(kept.profile)));
		if (!baseline->environment)
			baseline->environment = json_incref(kept.environment);
	}
	kept_profile_release(&kept);
	return is_read;
}

static bool is_other_file_than_results(const char *path)
{
	struct error ignored = {0};
	bool is_other = !directory_exists(path) && !results_may_replace(path, &ignored);
	error_release(&ignored);
	return is_other;
}

bool baseline_read(struct baseline *baseline, const char *path, const char *name, struct error *error)
{
	if (!path)
		return true;
	baseline->entries = json_object();
	if (is_other_file_than_results(path))
		return read_profile(baseline, path, error);
	baseline->directory = kept_profiles_exist(path) ? path : NULL;
	return (baseline->directory && !gather_finds_others(path, "")) || read_results(baseline, path, name, error);
}

void baseline_fill_case(struct baseline *baseline, struct bench_case *bench_case)
{
	if (bench_case->earlier_profile)
		return;
	bool is_held = json_object_get(json_object_get(baseline->entries, bench_case->id), "profile");
	char *file = baseline->directory && !is_held ? kept_profile_latest(baseline->directory, bench_case->id) : NULL;
	struct error ignored = {0};
	if (file)
		read_profile(baseline, file, &ignored);
	error_release(&ignored);
	free(file);
	bench_case->earlier_profile = results_profile(json_object_get(baseline->entries, bench_case->id));
}

void baseline_release(struct baseline *baseline)
{
	json_decref(baseline->entries);
	json_decref(baseline->environment);
	free(baseline->commit);
	*baseline = (struct baseline){0};
}
