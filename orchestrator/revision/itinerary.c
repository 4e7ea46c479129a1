#include "revision/itinerary.h"

#include "base/text.h"
#include "process/git_command.h"
#include "revision/repository.h"

enum {
	FIELD_COMMIT,
	FIELD_PARENTS,
	FIELD_DECORATIONS,
	FIELD_TITLE,
	FIELD_COUNT
};

/* Both are hashes. */
struct ends {
	char *from; /* NULL for the whole history */
	char *to;
};

static bool resolve_ends(struct ends *ends, const char *root, const char *range, struct error *error)
{
	const char *dots = range ? strstr(range, "..") : NULL;
	if (dots && (dots == range || strstr(dots + 1, "..")))
		return error_set(
			error, "\"%s\" is no range. Put two dots after its first commit, like v1.2.0..HEAD.", range);
	if (dots) {
		char *name = xformat("%.*s", (int)(dots - range), range);
		ends->from = repository_resolve(root, name, error);
		free(name);
	}
	const char *last = dots ? dots + 2 : range;
	ends->to = error->message ? NULL : repository_resolve(root, last && *last ? last : "HEAD", error);
	return ends->to;
}

static void read_tags(struct strings *tags, const char *decorations)
{
	struct strings words = {0};
	strings_split(&words, decorations, ' ');
	for (size_t i = 1; i < words.count; i++) {
		int length = (int)strlen(words.items[i]) - (i + 1 < words.count); /* a comma follows all but the last */
		if (strcmp(words.items[i - 1], "tag:") == 0)
			strings_take(tags, xformat("%.*s", length, words.items[i]));
	}
	strings_release(&words);
}

static void stop_release(struct stop *stop)
{
	free(stop->commit);
	free(stop->title);
	strings_release(&stop->tags);
}

/* Adds commits, newest first. `line` is the next first parent, which is left as the one beyond them. */
static bool read_log(
	struct itinerary *itinerary, const char *root, const char *const *revisions, char **line, struct error *error)
{
	struct recipe recipe = {0};
	struct buffer log = {0};
	git_recipe(&recipe, root,
		WORDS("log", "-z", "--topo-order", "--no-show-signature", "--no-color", "--encoding=UTF-8",
			"--decorate=short", "--format=%H%n%P%n%D%n%h %s"));
	strings_take(&recipe.arguments,
		xformat("--decorate-refs=refs/tags/%s", itinerary->tag_pattern ? itinerary->tag_pattern : "*"));
	if (!itinerary->only_tags)
		strings_add(&recipe.arguments, "--first-parent");
	for (; *revisions; revisions++)
		strings_add(&recipe.arguments, *revisions);
	strings_add(&recipe.arguments, "--");
	git_complete(&recipe, &log, error);
	for (size_t at = 0; !error->message && at < log.length;) {
		char *rest = log.bytes + at, *fields[FIELD_COUNT];
		at += strlen(rest) + 1;
		for (size_t i = 0; i < FIELD_COUNT; i++)
			fields[i] = rest ? strsep(&rest, "\n") : "";
		struct stop stop = {xstrdup(fields[FIELD_COMMIT]), .title = xstrdup(fields[FIELD_TITLE])};
		read_tags(&stop.tags, fields[FIELD_DECORATIONS]);
		bool is_on_line = strcmp(stop.commit, *line) == 0;
		if (is_on_line) {
			free(*line);
			*line = xformat("%.*s", (int)strcspn(fields[FIELD_PARENTS], " "), fields[FIELD_PARENTS]);
		}
		itinerary->off_line += !is_on_line && stop.tags.count;
		APPEND(*itinerary, stop);
	}
	buffer_release(&log);
	return !error->message;
}

static bool read_range(struct itinerary *itinerary, const char *root, const struct ends *ends, struct error *error)
{
	char *line = xstrdup(ends->to);
	char *range = ends->from ? xformat("%s..%s", ends->from, ends->to) : xstrdup(ends->to);
	bool is_one = !ends->from && !itinerary->only_tags;
	if (read_log(itinerary, root, is_one ? WORDS("-1", range) : WORDS(range), &line, error) && ends->from) {
		itinerary->has_earlier_start = strcmp(line, ends->from) != 0;
		if (!itinerary->count && itinerary->has_earlier_start)
			error_note(error, "The range ends before it starts. Name the older commit first.");
		else if (!*line && repository_is_shallow(root))
			error_note(error, "Git knows no way from the start of the range to its end. %s",
				repository_unshallow_advice());
		else if (!*line)
			error_note(error, "The start of the range contains none of the first parents of its end.");
		else
			read_log(itinerary, root, WORDS("-1", line), &line, error);
	}
	free(range);
	free(line);
	return !error->message;
}

static void reverse(struct itinerary *itinerary)
{
	for (size_t i = 0; i < itinerary->count / 2; i++) {
		struct stop newer = itinerary->items[i];
		itinerary->items[i] = itinerary->items[itinerary->count - 1 - i];
		itinerary->items[itinerary->count - 1 - i] = newer;
	}
}

/* Returns whether there is a tag. */
static bool keep_tagged(struct itinerary *itinerary, bool keeps_first)
{
	size_t kept = 0;
	bool has_tag = false;
	for (size_t i = 0; i < itinerary->count; i++) {
		has_tag |= itinerary->items[i].tags.count > 0;
		if (itinerary->items[i].tags.count || (!i && keeps_first))
			itinerary->items[kept++] = itinerary->items[i];
		else
			stop_release(&itinerary->items[i]);
	}
	itinerary->count = kept;
	return has_tag;
}

/* Counted from the start, so that new commits do not move the choice. */
static void thin_out(struct itinerary *itinerary)
{
	size_t kept = 0;
	for (size_t i = 0; i < itinerary->count; i++) {
		if (i % itinerary->every == 0 || i + 1 == itinerary->count)
			itinerary->items[kept++] = itinerary->items[i];
		else
			stop_release(&itinerary->items[i]);
	}
	itinerary->count = kept;
}

static void explain_lack_of_tags(const struct itinerary *itinerary, const char *root, struct error *error)
{
	char *like = itinerary->tag_pattern ? xformat(" like \"%s\"", itinerary->tag_pattern) : xstrdup("");
	error_note(error, "No commit of %s has a tag%s. %s", itinerary->range ? itinerary->range : "HEAD", like,
		repository_is_shallow(root) ? repository_unshallow_advice()
					    : "\"git tag\" lists the tags, and \"git fetch --tags\" brings more.");
	free(like);
}

bool itinerary_plan(struct itinerary *itinerary, const char *root, struct error *error)
{
	struct ends ends = {0};
	if (resolve_ends(&ends, root, itinerary->range, error) && read_range(itinerary, root, &ends, error)) {
		reverse(itinerary);
		if (itinerary->only_tags && !keep_tagged(itinerary, ends.from))
			explain_lack_of_tags(itinerary, root, error);
		thin_out(itinerary);
	}
	free(ends.from);
	free(ends.to);
	return !error->message;
}

void itinerary_release(struct itinerary *itinerary)
{
	for (size_t i = 0; i < itinerary->count; i++)
		stop_release(&itinerary->items[i]);
	free(itinerary->items);
	*itinerary = (struct itinerary){0};
}
