#include "revision/search.h"

#include "process/git_command.h"

void search_begin(struct search *search, const char *root, const char *good, const char *bad)
{
	*search = (struct search){.root = root, .bad = xstrdup(bad)};
	strings_add(&search->good, good);
}

/* Git lists first the commits that halve the others most evenly. */
static bool list_suspects(struct search *search, struct error *error)
{
	struct recipe recipe = {0};
	struct buffer answer = {0};
	struct strings lines = {0};
	git_recipe(&recipe, search->root, WORDS("rev-list", "--bisect-all", "--ancestry-path", search->bad, "--not"));
	strings_extend(&recipe.arguments, &search->good);
	strings_add(&recipe.arguments, "--");
	bool listed = git_complete(&recipe, &answer, error);
	strings_split(&lines, buffer_text(&answer), '\n');
	strings_release(&search->suspects);
	for (size_t i = 0; i < lines.count; i++) {
		*strchrnul(lines.items[i], ' ') = '\0';
		if (strcmp(lines.items[i], search->bad) != 0)
			strings_add(&search->suspects, lines.items[i]);
	}
	strings_release(&lines);
	buffer_release(&answer);
	return listed;
}

bool search_next(struct search *search, const char **commit, struct error *error)
{
	*commit = NULL;
	if (!list_suspects(search, error))
		return false;
	/* Commits that do not run come in stretches, so each further try is further from the middle. */
	size_t to_pass = search->skips_in_a_row * search->skips_in_a_row;
	for (size_t i = 0; i < search->suspects.count; i++) {
		if (strings_contain(&search->skipped, search->suspects.items[i]))
			continue;
		*commit = search->suspects.items[i];
		if (!to_pass--)
			break;
	}
	return true;
}

void search_mark(struct search *search, const char *commit, enum commit_state state)
{
	search->skips_in_a_row = state == COMMIT_SKIPPED ? search->skips_in_a_row + 1 : 0;
	if (state == COMMIT_BAD) {
		free(search->bad);
		search->bad = xstrdup(commit);
	} else {
		strings_add(state == COMMIT_GOOD ? &search->good : &search->skipped, commit);
	}
}

void search_release(struct search *search)
{
	free(search->bad);
	strings_release(&search->good);
	strings_release(&search->skipped);
	strings_release(&search->suspects);
	*search = (struct search){0};
}
