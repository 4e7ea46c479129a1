#include "process/git_command.h"

#include <sys/stat.h>
#include <unistd.h>

#include "base/path.h"
#include "base/text.h"

/* A partial clone fetches files as they are needed. */
static const double GIT_SECONDS = 1800;

/* Git sets these for its hooks. They would turn a command to the user's index, or to another repository. */
static const char *const local_variables[] = {
	"GIT_DIR=", "GIT_WORK_TREE=", "GIT_INDEX_FILE=", "GIT_COMMON_DIR=", "GIT_PREFIX="};

void git_inherit_environment(struct strings *environment)
{
	variables_inherit(environment, local_variables, COUNT_OF(local_variables));
}

/*
 * In a container the checkout often belongs to another user, and git refuses it unless its root is named as safe.
 * Tally runs the project's code in any case, so it trusts the project's owner, but nobody else's repository around it.
 */
static void trust_owner(struct strings *words, const char *directory)
{
	struct stat project, status;
	char *path = path_resolve(directory); /* git compares the text, and a final slash would spoil that */
	bool exists = stat(directory, &project) == 0;
	while (exists && strcmp(path, "/") != 0 && stat(path, &status) == 0 && status.st_uid == project.st_uid) {
		strings_add(words, "-c");
		strings_take(words, xformat("safe.directory=%s", path));
		path_climb(&path);
	}
	free(path);
}

void git_recipe(struct recipe *recipe, const char *directory, const char *const *words)
{
	strings_split(
		&recipe->arguments, "git --no-optional-locks -c core.hooksPath=/dev/null -c core.fsmonitor= -C", ' ');
	strings_add(&recipe->arguments, directory);
	trust_owner(&recipe->arguments, directory);
	for (; *words; words++)
		strings_add(&recipe->arguments, *words);
	git_inherit_environment(&recipe->environment);
}

bool git_complete(struct recipe *recipe, struct buffer *output, struct error *error)
{
	bool succeeded = child_complete(recipe, GIT_SECONDS, output, error);
	recipe_release(recipe);
	if (output->length && output->bytes[output->length - 1] == '\n')
		buffer_truncate(output, output->length - 1);
	return succeeded;
}

bool git_run(const char *directory, const char *const *words, struct buffer *output, struct error *error)
{
	struct recipe recipe = {0};
	git_recipe(&recipe, directory, words);
	return git_complete(&recipe, output, error);
}

bool git_answers(const char *directory, const char *const *words, struct buffer *output)
{
	struct error ignored = {0};
	struct buffer unwanted = {0};
	bool succeeded = git_run(directory, words, output ? output : &unwanted, &ignored);
	buffer_release(&unwanted);
	error_release(&ignored);
	return succeeded;
}
