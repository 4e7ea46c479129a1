#include "history/commit_line.h"

#include "base/text.h"
#include "process/git_command.h"

/* Most histories need no more than this, and so one git. */
enum {
	FIRST_PAGE = 2000
};

static const char HEADER[] = "commit ";

/* Each commit is a header line, and a line with tabs between its date, its refs and its subject. */
void commit_line_take_page(struct commit_line *line, char *text)
{
	strings_take(&line->pages, text);
	while (text && text_starts_with(text, HEADER)) {
		struct line_commit commit = {.hash = strsep(&text, "\n") + strlen(HEADER)};
		char *fields = strsep(&text, "\n");
		const char *date = strsep(&fields, "\t");
		commit.refs = strsep(&fields, "\t");
		commit.subject = fields;
		if (!fields)
			return;
		commit.date = strtoll(date, NULL, 10);
		APPEND(*line, commit);
	}
}

static bool read_page(
	struct commit_line *line, const char *directory, const char *start, size_t count, struct error *error)
{
	struct buffer page = {0};
	char *limit = xformat("--max-count=%zu", count);
	bool is_read = git_run(directory,
		WORDS("rev-list", "--first-parent", "--encoding=UTF-8", "--format=%ct%x09%D%x09%s", limit,
			"--end-of-options", start, "--"),
		&page, error);
	commit_line_take_page(line, buffer_detach(&page));
	free(limit);
	return is_read;
}

/* Hashes alone come from git's commit graph, many times faster than subjects. */
static bool read_rest(struct commit_line *line, const char *directory, const json_t *wanted, struct error *error)
{
	struct buffer hashes = {0};
	const char *last = line->items[line->count - 1].hash;
	bool is_read = git_run(directory, WORDS("rev-list", "--first-parent", last, "--"), &hashes, error);
	size_t needed = 0;
	char *rest = hashes.bytes;
	for (size_t depth = 1; rest; depth++)
		if (json_object_get(wanted, strsep(&rest, "\n")))
			needed = depth;
	buffer_release(&hashes);
	line->count -= is_read && needed;
	return is_read && (!needed || read_page(line, directory, last, needed, error));
}

static char *resolve(const char *directory, const char *option, const char *ref, struct error *error)
{
	struct buffer hash = {0};
	char *commit = xformat("%s^{commit}", ref);
	if (!git_answers(directory, WORDS("rev-parse", "--verify", "--end-of-options", commit), &hash) ||
		*buffer_text(&hash) == '^') {
		error_note(error, "%s names \"%s\", which is no branch, tag or commit of this clone.", option, ref);
		buffer_release(&hash);
	}
	free(commit);
	return hash.bytes;
}

static size_t count_found(const struct commit_line *line, const json_t *wanted)
{
	size_t found = 0;
	for (size_t i = 0; i < line->count; i++)
		found += json_object_get(wanted, line->items[i].hash) != NULL;
	return found;
}

static bool read_back(
	struct commit_line *line, const char *directory, const char *start, const json_t *wanted, struct error *error)
{
	return read_page(line, directory, start, FIRST_PAGE, error) &&
		(line->count < FIRST_PAGE || count_found(line, wanted) == json_object_size(wanted) ||
			read_rest(line, directory, wanted, error));
}

static bool read_since(
	struct commit_line *line, const char *directory, const char *start, const char *since, struct error *error)
{
	char *end = resolve(directory, "--since", since, error);
	json_t *wanted = end ? json_pack("{sb}", end, true) : NULL;
	if (end && read_back(line, directory, start, wanted, error))
		while (line->count && strcmp(line->items[line->count - 1].hash, end) != 0)
			line->count--;
	json_decref(wanted);
	free(end);
	return line->count ||
		error_set(
			error, "--since names \"%s\", which is not among the first parents of %s.", since, line->name);
}

static bool is_shallow(const char *directory)
{
	struct buffer answer = {0};
	git_answers(directory, WORDS("rev-parse", "--is-shallow-repository"), &answer);
	bool is_true = strcmp(buffer_text(&answer), "true") == 0;
	buffer_release(&answer);
	return is_true;
}

static void name_after_branch(struct commit_line *line)
{
	static const char MARK[] = "HEAD -> ";
	const char *name = strstr(line->items[0].refs, MARK);
	if (!name)
		return;
	name += strlen(MARK);
	const char *end = strstr(name, ", ");
	free(line->name);
	line->name = xformat("%.*s", (int)(end ? (size_t)(end - name) : strlen(name)), name);
}

/* Git's own words for a branch without a commit are "bad revision". */
static void explain_unborn_head(const char *directory, struct error *error)
{
	if (!git_answers(directory, WORDS("symbolic-ref", "--quiet", "HEAD"), NULL) ||
		git_answers(directory, WORDS("rev-parse", "--verify", "--quiet", "HEAD"), NULL))
		return;
	error_release(error);
	error_note(error, "This branch has no commit yet, and so no history. Name another with --branch.");
}

bool commit_line_read(struct commit_line *line, const char *directory, const char *ref, const char *since,
	const json_t *wanted, struct error *error)
{
	line->name = xstrdup(ref ? ref : "HEAD");
	char *start = ref ? resolve(directory, "--branch", ref, error) : xstrdup("HEAD");
	bool is_read = start &&
		(since ? read_since(line, directory, start, since, error)
		       : read_back(line, directory, start, wanted, error));
	free(start);
	if (!is_read && !ref)
		explain_unborn_head(directory, error);
	if (!is_read || !line->count)
		return is_read;
	if (strcmp(line->name, "HEAD") == 0)
		name_after_branch(line);
	bool may_be_cut = line->count >= FIRST_PAGE || strstr(line->items[line->count - 1].refs, "grafted");
	line->is_cut =
		!since && may_be_cut && count_found(line, wanted) < json_object_size(wanted) && is_shallow(directory);
	return true;
}

/* A ref may have a comma, but no space. */
void line_commit_add_tags(const struct line_commit *commit, struct strings *tags)
{
	static const char MARK[] = "tag: ";
	for (const char *at = commit->refs; (at = strstr(at, MARK));) {
		at += strlen(MARK);
		size_t length = strcspn(at, " ");
		strings_take(tags, xformat("%.*s", (int)length - (length && at[length]), at));
	}
}

void commit_line_release(struct commit_line *line)
{
	free(line->items);
	free(line->name);
	strings_release(&line->pages);
	*line = (struct commit_line){0};
}
