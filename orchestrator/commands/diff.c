#include <math.h>

#include "base/files.h"
#include "base/text.h"
#include "commands/commands.h"
#include "commands/showing.h"
#include "discover/configure.h"
#include "process/loop.h"
#include "report/json.h"
#include "results/environment.h"
#include "results/gather.h"
#include "results/kept_profile.h"
#include "results/profile_file.h"

/* A profile's file, or a directory of results. */
struct side {
	const char *path;
	bool is_file;
	json_t *profiles; /* by ID */
	json_t *environment;
};

/* The IDs belong to the sides. */
struct pair {
	const char *old_id;
	const char *new_id;
	double movement; /* as a share of the old total */
};

struct differ {
	struct project *project;
	struct showing showing;
	struct side older;
	struct side newer;
	struct {
		struct pair *items;
		size_t count;
	} pairs;
	size_t identical; /* cases that are not among the pairs for that reason */
	struct strings notes;
};

static bool read_file(struct side *side, struct error *error)
{
	struct kept_profile kept;
	side->is_file = kept_profile_read(&kept, side->path, error);
	if (side->is_file) {
		json_object_set_new(side->profiles, kept.id, call_profile_to_json(kept.profile));
		side->environment = json_incref(kept.environment);
	}
	kept_profile_release(&kept);
	return side->is_file;
}

static bool read_results(struct differ *differ, struct side *side, struct error *error)
{
	struct gathered gathered = {0};
	if (gather_results(&gathered, side->path, differ->project->arguments->on, (struct shard){0}, error)) {
		json_t *entries = gathered_entries(&gathered);
		const char *id;
		json_t *entry;
		json_object_foreach (entries, id, entry)
			if (json_object_get(entry, "profile"))
				json_object_set(side->profiles, id, json_object_get(entry, "profile"));
		json_decref(entries);
		strings_extend(&differ->notes, &gathered.problems);
		if (json_object_size(side->profiles))
			side->environment = json_incref(json_object_get(gathered.leader->identity, "environment"));
		else if (gathered.problems.count)
			error_note(error, "%s", gathered.problems.items[0]);
		else
			error_note(error, "The results in %s hold no profiles. \"tally run --profile\" keeps them.",
				side->path);
	}
	gathered_release(&gathered);
	return !error->message;
}

static bool read_side(struct differ *differ, struct side *side, const char *path, struct error *error)
{
	*side = (struct side){.path = path, .profiles = json_object()};
	return directory_exists(path) ? read_results(differ, side, error) : read_file(side, error);
}

static struct call_profile *load(const struct side *side, const char *id, struct error *error)
{
	struct error problem = {0};
	struct call_profile *profile = call_profile_from_json(json_object_get(side->profiles, id), &problem);
	if (!profile)
		error_note(error, "In %s, %s %s.", side->path, id, problem.message);
	error_release(&problem);
	return profile;
}

static bool is_selected(const struct strings *filters, const char *id)
{
	for (size_t i = 0; i < filters->count; i++)
		if (strstr(id, filters->items[i]))
			return true;
	return !filters->count;
}

static bool add_pair(struct differ *differ, const char *old_id, const char *new_id, struct error *error)
{
	struct call_profile *older = load(&differ->older, old_id, error);
	struct call_profile *newer = load(&differ->newer, new_id, error);
	if (older && newer && older->is_native != newer->is_native) {
		error_note(error, "%s has C functions and %s has PHP functions. Use --native for both, or for neither.",
			(older->is_native ? differ->older : differ->newer).path,
			(older->is_native ? differ->newer : differ->older).path);
	} else if (older && newer) {
		double before = (double)cost_of(older->total, differ->showing.listing.metric);
		double now = (double)cost_of(newer->total, differ->showing.listing.metric);
		APPEND(differ->pairs, ((struct pair){old_id, new_id, fabs(now - before) / fmax(before, 1)}));
	}
	call_profile_free(older);
	call_profile_free(newer);
	return !error->message;
}

static int compare_pairs(const void *left_item, const void *right_item)
{
	const struct pair *left = left_item, *right = right_item;
	if (left->movement != right->movement)
		return left->movement > right->movement ? -1 : 1;
	return strcmp(left->new_id, right->new_id);
}

static const char *only_id(const struct side *side)
{
	return json_object_iter_key(json_object_iter(side->profiles));
}

/* Two files are compared whatever their cases are, like two sizes of one benchmark. */
static bool find_pairs(struct differ *differ, struct error *error)
{
	const struct strings *filters = &differ->project->arguments->filters;
	if (differ->older.is_file && differ->newer.is_file)
		return filters->count
			? error_set(error, "--filter chooses among results. A profile's file has one case.")
			: add_pair(differ, only_id(&differ->older), only_id(&differ->newer), error);
	const char *id;
	json_t *profile;
	json_object_foreach (differ->newer.profiles, id, profile) {
		json_t *earlier = json_object_get(differ->older.profiles, id);
		if (!earlier || !is_selected(filters, id))
			continue;
		if (json_equal(earlier, profile))
			differ->identical++;
		else if (!add_pair(differ, id, id, error))
			return false;
	}
	if (differ->pairs.count)
		qsort(differ->pairs.items, differ->pairs.count, sizeof *differ->pairs.items, compare_pairs);
	return differ->pairs.count || differ->identical ||
		error_set(error, "No case%s has a profile in both %s and %s.",
			filters->count ? " that matches the filter" : "", differ->older.path, differ->newer.path);
}

/* Against a file, the other cases of results are not missed. */
static void note_unpaired(struct differ *differ, const struct side *side, const struct side *other)
{
	size_t count = 0;
	const char *id;
	json_t *profile;
	json_object_foreach (side->profiles, id, profile)
		count += is_selected(&differ->project->arguments->filters, id) && !json_object_get(other->profiles, id);
	if (count && !other->is_file)
		strings_take(&differ->notes,
			xformat("Only %s has a profile of %zu more case%s.", side->path, count, text_plural(count)));
}

static void note_environment(struct differ *differ)
{
	struct strings changes = {0};
	environment_compare(differ->newer.environment, differ->older.environment, &changes);
	char *list = strings_join(&changes, "; ");
	if (changes.count)
		strings_take(
			&differ->notes, xformat("The environment changed too, which moves the numbers: %s.", list));
	free(list);
	strings_release(&changes);
}

/* No PHP starts. The project is located only to find the usual directory. */
static bool prepare(struct differ *differ, struct error *error)
{
	struct project *project = differ->project;
	const struct strings *operands = &project->arguments->operands;
	if (operands->count != 2)
		return error_set(error,
			"\"tally diff\" takes an old and a new profile: files of \"tally profile\", or directories of "
			"\"tally run --profile --output\".");
	if (!showing_open(&differ->showing, project, error) ||
		!read_side(differ, &differ->older, operands->items[0], error) ||
		!read_side(differ, &differ->newer, operands->items[1], error) || !find_pairs(differ, error))
		return false;
	note_unpaired(differ, &differ->older, &differ->newer);
	note_unpaired(differ, &differ->newer, &differ->older);
	note_environment(differ);
	return installation_read(&project->installation, error) &&
		configuration_locate(
			&project->configuration, NULL, &project->selection.paths, &project->installation, error) &&
		workspace_open(&project->workspace, project->installation.cache, error) &&
		showing_make_directory(&differ->showing, error);
}

static json_t *pair_json(const struct showing *showing, const struct pair *pair, const struct page *page, char *path)
{
	return json_pack("{so so s{so so so} so so}", "id", json_text(pair->new_id), "oldId", json_text(pair->old_id),
		"total", "old", listing_cost_json(page->older->total), "new", listing_cost_json(page->profile->total),
		"change", listing_cost_json(page->diff->total), "page", json_text(path), "functions",
		listing_diff_json(&showing->listing, page->diff));
}

static bool show_page(
	const struct differ *differ, const struct pair *pair, const struct page *page, struct error *error)
{
	const struct showing *showing = &differ->showing;
	struct buffer out = {0};
	char *stem = kept_profile_stem(pair->new_id, page->profile->is_native);
	char *path = showing_write_page(showing, stem, ".diff.html", page, error);
	if (showing->cases) {
		json_array_append_new(showing->cases, pair_json(showing, pair, page, path));
	} else {
		showing_add_heading(showing, &out, page->title, pair == differ->pairs.items);
		listing_add_diff(&showing->listing, &showing->terminal, &out, page->diff, page->older);
		if (path) {
			buffer_add(&out, "\n");
			showing_add_fact(&out, "Page", path);
		}
	}
	free(path);
	free(stem);
	return terminal_write(&showing->terminal, &out, error) && !error->message;
}

static bool show_change(const struct differ *differ, const struct pair *pair, const struct call_profile *older,
	const struct call_profile *newer, struct error *error)
{
	enum metric metric = differ->showing.listing.metric;
	struct profile_diff diff = profile_diff_make(older, newer, metric);
	char *title = strcmp(pair->old_id, pair->new_id) == 0 ? xstrdup(pair->new_id)
							      : xformat("%s → %s", pair->old_id, pair->new_id);
	bool shown = show_page(differ, pair, &(struct page){title, &differ->notes, metric, newer, older, &diff}, error);
	free(title);
	profile_diff_release(&diff);
	return shown;
}

static bool show_pair(const struct differ *differ, const struct pair *pair, struct error *error)
{
	struct call_profile *older = load(&differ->older, pair->old_id, error);
	struct call_profile *newer = load(&differ->newer, pair->new_id, error);
	bool shown = older && newer && show_change(differ, pair, older, newer, error);
	call_profile_free(older);
	call_profile_free(newer);
	return shown;
}

static bool show_notes(const struct differ *differ, struct error *error)
{
	struct buffer out = {0};
	size_t left_out = differ->pairs.count > MOST_SHOWN_CASES ? differ->pairs.count - MOST_SHOWN_CASES : 0;
	if (differ->pairs.count && !differ->showing.cases && (left_out || differ->identical || differ->notes.count))
		buffer_add(&out, "\n");
	if (left_out)
		buffer_printf(
			&out, "%zu more case%s changed less. Choose with --filter.\n", left_out, text_plural(left_out));
	if (differ->identical)
		buffer_printf(&out, "The profiles of %zu case%s are identical.\n", differ->identical,
			text_plural(differ->identical));
	for (size_t i = 0; i < differ->notes.count; i++)
		text_indent(&out, "", differ->notes.items[i]);
	return terminal_write(&differ->showing.terminal, &out, error);
}

static void side_release(struct side *side)
{
	json_decref(side->profiles);
	json_decref(side->environment);
}

enum exit_code command_diff(struct project *project, struct error *error)
{
	struct differ differ = {.project = project};
	bool done = prepare(&differ, error);
	for (size_t i = 0; done && i < differ.pairs.count && i < MOST_SHOWN_CASES; i++)
		done = loop_may_go_on(error) && show_pair(&differ, &differ.pairs.items[i], error);
	done = done && show_notes(&differ, error) && showing_finish(&differ.showing, error);
	side_release(&differ.older);
	side_release(&differ.newer);
	free(differ.pairs.items);
	strings_release(&differ.notes);
	showing_release(&differ.showing);
	return done ? EXIT_PASSED : EXIT_INVALID;
}
