#include "results/gather.h"

#include <errno.h>
#include <fts.h>
#include <sys/param.h>
#include <sys/stat.h>

#include "base/files.h"
#include "base/path.h"
#include "base/text.h"
#include "results/environment.h"

enum {
	LARGEST_FILE = 256 << 20,
	MOST_BYTES = 1 << 30,
	MOST_FILES = 4 * MOST_SHARDS,
	MOST_MISSING_NAMED = 20
};

static const struct {
	const char *key;
	const char *difference;
} shared_facts[] = {
	{"commit", "it is from another commit"},
	{"changes", "it has other uncommitted changes"},
	{"against", "it was compared with something else"},
	{"shards", "its number of shards is another"},
	{"paths", "it selected other paths"},
	{"filters", "it has another --filter"},
	{"groups", "it has another --group"},
	{"metrics", "it has other --metrics"},
	{"environment", "it is from another environment"},
	{"suite", "its suite has other cases or other expected numbers"},
};

static bool find_files(const char *path, struct strings *found, struct error *error)
{
	FTS *tree = fts_open((char *[]){(char *)path, NULL}, FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR, NULL);
	if (!tree)
		return error_set(error, "Cannot read the results %s: %s.", path, strerror(errno));
	off_t bytes = 0;
	for (const FTSENT *entry; !error->message && (entry = fts_read(tree));) {
		bool is_results = entry->fts_level == FTS_ROOTLEVEL || results_is_file_name(entry->fts_name);
		if (entry->fts_info == FTS_DNR || entry->fts_info == FTS_NS || entry->fts_info == FTS_ERR)
			error_note(
				error, "Cannot read the results %s: %s.", entry->fts_path, strerror(entry->fts_errno));
		if (entry->fts_info == FTS_F && is_results) {
			strings_add(found, entry->fts_path);
			bytes += MIN(entry->fts_statp->st_size, LARGEST_FILE);
		}
		if (bytes > MOST_BYTES)
			error_note(error, "The results in %s are together larger than the limit of %d MiB.", path,
				MOST_BYTES >> 20);
		if (found->count > MOST_FILES)
			error_note(error, "%s has more results files than the limit of %d.", path, MOST_FILES);
	}
	fts_close(tree);
	strings_sort(found);
	return !error->message;
}

static void read_file(struct gathered *gathered, const char *path, const char *name)
{
	struct results_file file = {.path = xstrdup(path)};
	struct buffer text = {0};
	struct error error = {0};
	bool is_read = file_read(path, LARGEST_FILE, &text, &error);
	bool is_sound = is_read && results_parse(&file, &text, gathered->values, &error);
	if (!is_sound)
		strings_take(
			&gathered->problems, is_read ? xformat("%s %s.", path, error.message) : xstrdup(error.message));
	if (is_sound && (!name || strcmp(name, file.selection.name) == 0)) {
		APPEND(gathered->files, file);
		gathered->values += file.values;
	} else {
		results_file_release(&file);
	}
	error_release(&error);
	buffer_release(&text);
}

static bool require_one_name(const struct gathered *gathered, const char *path, struct error *error)
{
	struct strings names = {0};
	for (size_t i = 0; i < gathered->files.count && names.count < MOST_MISSING_NAMED; i++)
		if (!strings_contain(&names, gathered->files.items[i].selection.name))
			strings_add(&names, gathered->files.items[i].selection.name);
	char *list = strings_join(&names, ", ");
	if (names.count > 1)
		error_note(error, "%s has results for several environments: %s. Choose one, like --on=%s.", path, list,
			names.items[0]);
	free(list);
	strings_release(&names);
	return !error->message;
}

/* The first file of the run that has the most. */
static const struct results_file *find_leader(const struct gathered *gathered)
{
	json_t *votes = json_object();
	const struct results_file *leader = NULL;
	json_int_t most = 0;
	for (size_t i = gathered->files.count; i--;) {
		char *key = json_dumps(gathered->files.items[i].identity, JSON_COMPACT | JSON_SORT_KEYS);
		json_int_t count = json_integer_value(json_object_get(votes, key)) + 1;
		json_object_set_new(votes, key, json_integer(count));
		if (count >= most) {
			most = count;
			leader = &gathered->files.items[i];
		}
		free(key);
	}
	json_decref(votes);
	return leader;
}

/* What the file has, set against what the leader has. */
static char *detail_of(const char *key, const json_t *value, const json_t *leaders)
{
	if (strcmp(key, "commit") == 0 && json_is_string(value) && json_is_string(leaders))
		return xformat(" (%.12s, not %.12s)", json_string_value(value), json_string_value(leaders));
	if (strcmp(key, "environment") != 0)
		return xstrdup("");
	struct strings changes = {0};
	environment_compare(value, leaders, &changes);
	char *list = strings_join(&changes, "; ");
	char *detail = xformat(" (%s)", list);
	free(list);
	strings_release(&changes);
	return detail;
}

/* NULL if it does belong. */
static char *explain_stranger(const struct results_file *file, const struct results_file *leader)
{
	for (size_t i = 0; i < COUNT_OF(shared_facts); i++) {
		const json_t *value = json_object_get(file->identity, shared_facts[i].key);
		const json_t *leaders = json_object_get(leader->identity, shared_facts[i].key);
		if (value == leaders || json_equal(value, leaders))
			continue;
		char *detail = detail_of(shared_facts[i].key, value, leaders);
		char *problem = xformat("Shard %u/%u in %s does not belong with %s: %s%s. "
					"Count it again, or delete what is left from an earlier run.",
			file->shard.index, file->shard.total, file->path, leader->path, shared_facts[i].difference,
			detail);
		free(detail);
		return problem;
	}
	return NULL;
}

static void place_file(struct gathered *gathered, const struct results_file *file, struct shard wanted)
{
	struct shard shard = file->shard;
	if (wanted.index && wanted.index != shard.index)
		return;
	char *problem = explain_stranger(file, gathered->leader);
	const struct results_file *earlier = problem ? NULL : gathered->shards[shard.index - 1];
	if (!problem && !file->cases)
		problem = xformat("Shard %u/%u in %s is cut short: its run did not finish.", shard.index, shard.total,
			file->path);
	else if (earlier && !results_agree(earlier, file))
		problem = xformat("Shard %u/%u is there twice, with other numbers: in %s and in %s.", shard.index,
			shard.total, earlier->path, file->path);
	if (problem)
		strings_take(&gathered->problems, problem);
	else
		gathered->shards[shard.index - 1] = file;
}

static void note_missing_shards(struct gathered *gathered, struct shard wanted)
{
	unsigned total = gathered->leader->shard.total;
	unsigned missing = 0;
	for (unsigned index = 1; index <= total; index++)
		if (!gathered->shards[index - 1] && (!wanted.index || wanted.index == index) &&
			++missing <= MOST_MISSING_NAMED)
			strings_take(&gathered->problems, xformat("Shard %u/%u is missing.", index, total));
	if (missing > MOST_MISSING_NAMED)
		strings_take(&gathered->problems, xformat("%u more shards are missing.", missing - MOST_MISSING_NAMED));
}

static bool assemble(struct gathered *gathered, struct shard wanted, struct error *error)
{
	gathered->leader = find_leader(gathered);
	if (!gathered->leader)
		return true;
	unsigned total = gathered->leader->shard.total;
	if (wanted.index && wanted.total != total)
		return error_set(error, "The results have no shard %u/%u: they were counted in %u shard%s.",
			wanted.index, wanted.total, total, text_plural(total));
	gathered->shards = xcalloc(total, sizeof(struct results_file *));
	for (size_t i = 0; i < gathered->files.count; i++)
		place_file(gathered, &gathered->files.items[i], wanted);
	if (total > 1)
		note_missing_shards(gathered, wanted);
	return true;
}

bool gather_results(
	struct gathered *gathered, const char *path, const char *name, struct shard wanted, struct error *error)
{
	struct strings found = {0};
	bool searched = find_files(path, &found, error);
	for (size_t i = 0; searched && i < found.count; i++)
		read_file(gathered, found.items[i], name);
	if (!found.count)
		error_note(error, "There are no results in %s. \"tally run --output=<directory>\" writes them.", path);
	else if (!gathered->files.count && !gathered->problems.count)
		error_note(error, "%s has no results for --on=%s.", path, name);
	strings_release(&found);
	return !error->message && require_one_name(gathered, path, error) && assemble(gathered, wanted, error);
}

bool gather_finds_others(const char *directory, const char *file)
{
	struct strings found = {0};
	struct error ignored = {0};
	find_files(directory, &found, &ignored);
	bool finds = found.count > (size_t)strings_contain(&found, file);
	error_release(&ignored);
	strings_release(&found);
	return finds;
}

json_t *gathered_entries(const struct gathered *gathered)
{
	json_t *entries = json_object();
	for (unsigned i = 0; gathered->leader && i < gathered->leader->shard.total; i++)
		if (gathered->shards[i])
			json_object_update(entries, gathered->shards[i]->cases);
	return entries;
}

void gathered_release(struct gathered *gathered)
{
	for (size_t i = 0; i < gathered->files.count; i++)
		results_file_release(&gathered->files.items[i]);
	free(gathered->files.items);
	free(gathered->shards);
	strings_release(&gathered->problems);
	*gathered = (struct gathered){0};
}
