#include "revision/checkout.h"

#include <inttypes.h>

#include "base/files.h"
#include "base/hash.h"
#include "base/path.h"
#include "base/text.h"
#include "process/git_command.h"

/* A repository or a submodule, at one commit. */
struct module {
	const char *path; /* from the root */
	const char *git_directory;
	const char *commit;
};

static bool read_module(struct checkout *checkout, const struct module *module, struct error *error);

static bool ask(const struct module *module, const char *const *words, struct buffer *answer, struct error *error)
{
	struct recipe recipe = {0};
	/* A submodule that was removed still names its working tree, and git would fail to enter that. */
	git_recipe(&recipe, module->git_directory, WORDS("--git-dir=.", "--work-tree=."));
	for (; *words; words++)
		strings_add(&recipe.arguments, *words);
	return git_complete(&recipe, answer, error);
}

/* Unlike "git archive", this leaves nothing out, and after the first commit it writes only what differs. */
static bool write_files(const struct module *module, const char *directory, struct error *error)
{
	struct recipe recipe = {0};
	struct buffer ignored = {0};
	git_recipe(&recipe, directory,
		WORDS("-c", "core.splitIndex=false", "-c", "core.sparseCheckout=false", "-c", "index.sparse=false",
			"-c", "core.ignoreStat=false", "read-tree", "--reset", "-u", "--no-recurse-submodules",
			module->commit));
	strings_take(&recipe.environment, xformat("GIT_DIR=%s", module->git_directory));
	strings_take(&recipe.environment, xformat("GIT_WORK_TREE=%s", directory));
	strings_take(&recipe.environment, xformat("GIT_INDEX_FILE=%s.index", directory));
	bool written = git_complete(&recipe, &ignored, error);
	buffer_release(&ignored);
	return written;
}

static char *git_directory_of(const char *directory, struct error *error)
{
	struct buffer answer = {0};
	if (!git_run(directory, WORDS("rev-parse", "--absolute-git-dir"), &answer, error))
		buffer_release(&answer);
	return answer.bytes;
}

/* Git keeps a submodule under its name, also after it has been moved or removed. NULL if it has none. */
static char *find_by_name(const struct module *parent, const char *path)
{
	struct buffer entries = {0};
	struct error ignored = {0};
	char *blob = xformat("--blob=%s:.gitmodules", parent->commit);
	char *ending = xformat(".path\n%s", path);
	char *found = NULL;
	ask(parent, WORDS("config", "-z", blob, "--get-regexp", "^submodule\\..*\\.path$"), &entries, &ignored);
	for (size_t at = 0; !found && at < entries.length; at += strlen(entries.bytes + at) + 1) {
		const char *name = strchrnul(entries.bytes + at, '.');
		if (strlen(name) > strlen(ending) && text_ends_with(name, ending))
			found = xformat("%s/modules/%.*s", parent->git_directory,
				(int)(strlen(name + 1) - strlen(ending)), name + 1);
	}
	if (found && !path_has_entry(found, "HEAD")) {
		free(found);
		found = NULL;
	}
	free(ending);
	free(blob);
	error_release(&ignored);
	buffer_release(&entries);
	return found;
}

static bool require_commit(const struct module *module, const char *directory, struct error *error)
{
	struct buffer out = {0};
	struct error lack = {0};
	bool has_commit = ask(module, WORDS("cat-file", "-e", module->commit), &out, &lack);
	if (!has_commit) {
		text_quote_for_shell(
			&out, path_shown(path_is_repository(directory) ? directory : module->git_directory));
		error_note(error, "The submodule %s lacks the commit %s. This fetches it:\n  git -C %s fetch origin %s",
			module->path, module->commit, out.bytes, module->commit);
	}
	error_release(&lack);
	buffer_release(&out);
	return has_commit;
}

static bool read_submodule(struct checkout *checkout, const struct module *parent, const char *inner_path,
	const char *commit, struct error *error)
{
	char *path = paths_join(parent->path, inner_path);
	char *directory = path_join(checkout->places->root, path);
	char *git_directory =
		path_is_repository(directory) ? git_directory_of(directory, error) : find_by_name(parent, inner_path);
	struct module module = {path, git_directory, commit};
	if (!git_directory)
		strings_add(&checkout->absent_submodules, path);
	else if (require_commit(&module, directory, error))
		read_module(checkout, &module, error);
	free(git_directory);
	free(directory);
	free(path);
	return !error->message;
}

static bool read_submodules(struct checkout *checkout, const struct module *module, struct error *error)
{
	static const char MARK[] = "160000 commit ";
	struct buffer entries = {0};
	ask(module, WORDS("ls-tree", "-r", "-d", "-z", "--full-tree", module->commit), &entries, error);
	for (size_t at = 0, length; !error->message && at < entries.length; at += length + 1) {
		char *entry = entries.bytes + at;
		char *tab = strchr(entry, '\t');
		length = strlen(entry);
		if (!tab || !text_starts_with(entry, MARK))
			continue;
		*tab = '\0';
		read_submodule(checkout, module, tab + 1, entry + strlen(MARK), error);
	}
	buffer_release(&entries);
	return !error->message;
}

static bool read_module(struct checkout *checkout, const struct module *module, struct error *error)
{
	uint64_t key = hash_text(hash_text(HASH_START, module->path), module->git_directory);
	char *directory = xformat("%s/checkout-%016" PRIx64, checkout->workspace, key);
	struct scan scan = {directory, module->path, .redirect = places_redirect_link, .context = checkout->places};
	bool read = directory_make(directory, error) && write_files(module, directory, error) &&
		listing_scan(checkout->listing, &scan, error) && read_submodules(checkout, module, error);
	free(directory);
	return read;
}

bool checkout_read(struct checkout *checkout, const char *commit, struct error *error)
{
	char *git_directory = checkout->git_directory ? xstrdup(checkout->git_directory)
						      : git_directory_of(checkout->places->root, error);
	checkout_release(checkout);
	checkout->listing = json_object();
	checkout->git_directory = git_directory;
	return git_directory && read_module(checkout, &(struct module){"", git_directory, commit}, error);
}

void checkout_release(struct checkout *checkout)
{
	json_decref(checkout->listing);
	checkout->listing = NULL;
	free(checkout->git_directory);
	checkout->git_directory = NULL;
	strings_release(&checkout->absent_submodules);
}
