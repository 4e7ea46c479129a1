#include "revision/repository.h"

#include <ctype.h>

#include "base/path.h"
#include "base/text.h"
#include "base/variable.h"
#include "process/git_command.h"

enum {
	SHORTEST_HASH = 4,
	FULL_HASH = 40,
	LONGEST_TITLE = 100
};

char *repository_find(const char *directory, struct error *error)
{
	struct buffer top = {0};
	char *root = path_repository(directory);
	if (!root) {
		error_note(error, "Comparing with a commit needs a git repository, but %s is in none.", directory);
		return NULL;
	}
	free(root);
	struct error cause = {0};
	root = git_run(directory, WORDS("rev-parse", "--show-toplevel"), &top, &cause) ? path_resolve(buffer_text(&top))
										       : NULL;
	if (!root)
		error_note(error, "Comparing with a commit needs git. %s", cause.message);
	error_release(&cause);
	buffer_release(&top);
	return root;
}

/* In two steps, since a suffix would become part of the pattern in ":/text". */
static char *look_up(const char *root, const char *name)
{
	struct buffer object = {0}, commit = {0};
	if (git_answers(root, WORDS("rev-parse", "--verify", "--quiet", name), &object) &&
		isxdigit((unsigned char)*buffer_text(&object))) {
		buffer_add(&object, "^{commit}");
		git_answers(root, WORDS("rev-parse", "--verify", "--quiet", object.bytes), &commit);
	}
	buffer_release(&object);
	if (!commit.length)
		buffer_release(&commit);
	return commit.bytes;
}

static bool is_known(const char *root, const char *name)
{
	char *commit = look_up(root, name);
	bool known = commit;
	free(commit);
	return known;
}

bool repository_descends_from(const char *root, const char *commit)
{
	struct buffer nothing = {0};
	bool descends = git_answers(root, WORDS("merge-base", "--is-ancestor", commit, "HEAD"), &nothing);
	buffer_release(&nothing);
	return descends;
}

bool repository_is_shallow(const char *root)
{
	struct buffer answer = {0};
	git_answers(root, WORDS("rev-parse", "--is-shallow-repository"), &answer);
	bool is_shallow = strcmp(buffer_text(&answer), "true") == 0;
	buffer_release(&answer);
	return is_shallow;
}

#define UNSHALLOW "The clone is shallow. This fetches its history:\n  git fetch --unshallow"
#define IN_GITHUB "\nRun it in a step before Tally's, or give actions/checkout \"fetch-depth: 0\"."

const char *repository_unshallow_advice(void)
{
	return variable_value("GITHUB_ACTIONS") ? UNSHALLOW IN_GITHUB : UNSHALLOW;
}

/* The one that the name starts with, else origin, else the first; NULL without any. */
static char *choose_remote(const char *root, const char *name)
{
	struct buffer answer = {0};
	struct strings remotes = {0};
	git_answers(root, WORDS("remote"), &answer);
	strings_split(&remotes, buffer_text(&answer), '\n');
	const char *chosen = strings_contain(&remotes, "origin") ? "origin" : remotes.count ? remotes.items[0] : NULL;
	for (size_t i = 0; i < remotes.count; i++)
		if (path_within(name, remotes.items[i]))
			chosen = remotes.items[i];
	char *remote = xstrdup_or_null(chosen);
	strings_release(&remotes);
	buffer_release(&answer);
	return remote;
}

static bool is_hash(const char *name, size_t shortest)
{
	return strlen(name) >= shortest && !name[strspn(name, "0123456789abcdef")];
}

/* A clone of one branch, as CI makes it, stores a fetched branch only under a name that the command gives. */
static char *refspec_for(const char *name, const char *remote)
{
	const char *tracking = text_starts_with(name, "refs/remotes/") ? name + strlen("refs/remotes/") : name;
	const char *branch = path_within(tracking, remote);
	if (branch && *branch)
		return xformat("%s:refs/remotes/%s", branch, tracking);
	if (is_hash(name, FULL_HASH))
		return xstrdup(name);
	if (is_hash(name, SHORTEST_HASH))
		return xformat("refs/heads/*:refs/remotes/%s/*", remote);
	bool is_version = isdigit((unsigned char)name[name[0] == 'v']) && !text_ends_with(name, ".x");
	return xformat(is_version ? "%s:refs/tags/%s" : "%s:%s", name, name);
}

static void advise_fetch(struct buffer *out, const char *root, const char *base, bool needs_history)
{
	char *remote =
		choose_remote(root, text_starts_with(base, "refs/remotes/") ? base + strlen("refs/remotes/") : base);
	if (!remote) {
		buffer_add(out,
			" The repository has no remote to fetch it from. \"git log --oneline --all\" lists its commits.");
		return;
	}
	char *tracking = xformat("%s/%s", remote, base);
	char *refspec = refspec_for(base, remote);
	if (is_known(root, tracking))
		buffer_printf(out, " Did you mean \"%s\"?", tracking);
	needs_history |= is_hash(base, SHORTEST_HASH) && !is_hash(base, FULL_HASH);
	buffer_printf(out, " If %s has it, this fetches it:\n  git fetch %s", remote,
		needs_history && repository_is_shallow(root) ? "--unshallow " : "");
	text_quote_for_shell(out, remote);
	buffer_add(out, " ");
	text_quote_for_shell(out, refspec);
	buffer_add(out, variable_value("GITHUB_ACTIONS") ? IN_GITHUB : "");
	free(refspec);
	free(tracking);
	free(remote);
}

static void explain_unknown(const char *root, const char *name, struct error *error)
{
	struct buffer out = {0};
	char *base = xformat("%.*s", (int)strcspn(name, "~^"), name);
	bool counts_back = strcmp(base, name) != 0;
	buffer_printf(&out, "Git knows no commit \"%s\".", name);
	if (!is_known(root, "HEAD"))
		buffer_add(&out, " There are no commits yet: make one with \"git commit\".");
	else if (counts_back && is_known(root, base) && repository_is_shallow(root))
		buffer_printf(&out, " %s", repository_unshallow_advice());
	else if (counts_back && is_known(root, base))
		buffer_printf(&out, " The history of %s has no such commit.", base);
	else if (*base && !strpbrk(base, ": *?[\\{") && !strstr(base, ".."))
		advise_fetch(&out, root, base, counts_back);
	else
		buffer_add(&out, " Name one commit, like main, v1.2.0 or HEAD~3.");
	error_note(error, "%s", out.bytes);
	buffer_release(&out);
	free(base);
}

char *repository_resolve(const char *root, const char *name, struct error *error)
{
	if (name[0] == '-') {
		error_note(error, "\"%s\" is no commit: a name cannot start with \"-\".", name);
		return NULL;
	}
	char *commit = look_up(root, name);
	if (!commit)
		explain_unknown(root, name, error);
	return commit;
}

char *repository_title(const char *root, const char *commit)
{
	struct buffer answer = {0}, title = {0};
	if (!git_answers(root,
		    WORDS("log", "-1", "--no-show-signature", "--encoding=UTF-8", "--format=%h %s", commit, "--"),
		    &answer))
		buffer_add(&answer, commit);
	text_escape(&title, buffer_text(&answer), answer.length, TEXT_LINE);
	text_shorten(&title, LONGEST_TITLE);
	buffer_release(&answer);
	return buffer_detach(&title);
}
