#include "commands/keeping.h"

#include <errno.h>
#include <unistd.h>

#include "base/path.h"
#include "history/kept.h"
#include "results/git.h"
#include "results/lock.h"
#include "results/profile_room.h"
#include "results/redact.h"

/* Paths are recorded so that they mean the same in another checkout. */
json_t *keeping_identify(const struct project *project, json_t *environment)
{
	if (!project->arguments->output)
		return NULL;
	struct selection recorded = project->selection;
	recorded.paths = (struct strings){0};
	for (size_t i = 0; i < project->selection.paths.count; i++) {
		char *real = realpath(project->selection.paths.items[i], NULL);
		const char *within = real ? path_within(real, project->configuration.directory) : NULL;
		if (real)
			strings_add(&recorded.paths, within ? within : real);
		free(real);
	}
	strings_sort(&recorded.paths);
	json_t *identity = results_identity(&recorded, &project->selected, project->shard.total, environment);
	git_describe(identity, project->configuration.directory);
	strings_release(&recorded.paths);
	return identity;
}

bool keeping_begin(const struct project *project, json_t *identity, struct error *error)
{
	return !identity || results_write(project->arguments->output, identity, project->shard, NULL, NULL, error);
}

bool keeping_finish(const struct project *project, json_t *identity, const struct record *record, struct error *error)
{
	if (!identity)
		return true;
	struct cases redacted = {0};
	redact_cases(&redacted, &project->selected, &project->configuration.environment_variables);
	size_t forgotten = profiles_fit(&redacted, project->shard.total);
	if (forgotten && project->arguments->profile)
		fprintf(stderr,
			"The results have no room for %zu of the profiles. Select fewer cases to keep them all.\n",
			forgotten);
	json_t *history = kept_describe(record, project->shard.total);
	bool kept = results_write(project->arguments->output, identity, project->shard, &redacted, history, error);
	json_decref(history);
	redact_release(&redacted);
	return kept;
}

bool keeping_discard_earlier(const struct arguments *arguments, struct error *error)
{
	const char *name = arguments->on ? arguments->on : DEFAULT_NAME;
	struct shard shard;
	if (!arguments->output || !environment_name_is_valid(name))
		return true;
	if (!shard_parse(&shard, arguments->shard, error))
		return false;
	char *path = results_path(arguments->output, name, shard);
	bool discarded = results_may_replace(path, error) &&
		(unlink(path) == 0 || errno == ENOENT || errno == ENOTDIR ||
			error_set(error, "Cannot remove the earlier results %s: %s.", path, strerror(errno)));
	free(path);
	return discarded;
}

enum exit_code keeping_conclude(enum exit_code reported, struct error *not_kept, struct error *error)
{
	if (!not_kept->message)
		return reported;
	error_note(error, "%s", not_kept->message);
	error_release(not_kept);
	return EXIT_INVALID;
}
