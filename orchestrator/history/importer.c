#include "history/importer.h"

#include <inttypes.h>

#include "base/text.h"
#include "process/loop.h"

/* A shard that joined a run gives up its own start, so its results name their file under this key of their details. */
static const char SOURCE[] = "importedFrom";

/* In microseconds. No CI service repeats a job of a run that is older. */
static const int64_t LONGEST_RUN = INT64_C(31) * 24 * 60 * 60 * 1000000;

static bool add_record(struct importer *importer, struct record *record, struct error *error)
{
	size_t added = 0;
	if (!loop_may_go_on(error) || !store_add(importer->store, record, &added, error))
		return false;
	importer->added += added;
	importer->known += record->results.count - added;
	if (added) {
		char *id = xformat("%" PRId64, record->facts.id);
		importer->runs = importer->runs ? importer->runs : json_object();
		json_object_set_new(importer->runs, id, json_true());
		free(id);
	}
	return true;
}

static void add_tags(const struct importer *importer, struct run_facts *facts)
{
	for (size_t i = 0; i < importer->tags->count; i++)
		if (!strings_contain(&facts->tags, importer->tags->items[i]))
			strings_add(&facts->tags, importer->tags->items[i]);
}

bool importer_take_record(void *importer, struct record *record, struct error *error)
{
	add_tags(importer, &record->facts);
	return add_record(importer, record, error);
}

static bool is_same_text(const char *one, const char *other)
{
	return one && other ? strcmp(one, other) == 0 : one == other;
}

static bool is_alike(const struct run_facts *run, const struct run_facts *other)
{
	return run->instrument == other->instrument && is_same_text(run->commit, other->commit) &&
		is_same_text(run->changes, other->changes) && run->is_replayed == other->is_replayed &&
		is_same_text(json_string_value(json_object_get(run->settings, "on")),
			json_string_value(json_object_get(other->settings, "on"))) &&
		json_equal(run->environment, other->environment);
}

/* The stored runs, and what is known of their sources. */
struct stock {
	struct runs runs;
	bool *is_read;
	json_t *homes; /* by source, the index of its run */
};

static bool read_sources(struct stock *stock, const struct store *store, size_t index, struct error *error)
{
	struct record record = {0};
	bool read = store_read_run(store, stock->runs.items[index].id, &record, error);
	for (size_t i = 0; read && i < record.results.count; i++) {
		const char *source = json_string_value(json_object_get(record.results.items[i].details, SOURCE));
		if (source)
			json_object_set_new(stock->homes, source, json_integer((json_int_t)index));
	}
	stock->is_read[index] = true;
	record_release(&record);
	return read;
}

/* Sets `home` to the stored run that has the piece, if there is one. */
static bool find_home(struct stock *stock, const struct store *store, const struct piece *piece,
	const struct run_facts **home, struct error *error)
{
	const struct run_facts *facts = &piece->record.facts;
	for (size_t i = 0; i < stock->runs.count; i++) {
		const struct run_facts *run = &stock->runs.items[i];
		bool may_have_it = piece->is_undated
			? json_object_get(run->settings, "undated") != NULL
			: llabs(run->started_at - facts->started_at) <= (piece->shard.total > 1 ? LONGEST_RUN : 0);
		if (!may_have_it || !is_alike(run, facts))
			continue;
		if (!piece->is_undated && run->started_at == facts->started_at) {
			*home = run;
			return true;
		}
		if (!stock->is_read[i] && !read_sources(stock, store, i, error))
			return false;
	}
	const json_t *index = json_object_get(stock->homes, piece->source);
	*home = index ? &stock->runs.items[json_integer_value(index)] : NULL;
	return true;
}

static void mark_source(struct piece *piece)
{
	for (size_t i = 0; i < piece->record.results.count; i++) {
		struct result *result = &piece->record.results.items[i];
		result->details = result->details ? result->details : json_object();
		json_object_set_new(result->details, SOURCE, json_string(piece->source));
	}
}

/* The facts of the run are only lent to the piece. */
static bool join(struct importer *importer, struct piece *piece, const struct run_facts *run, struct error *error)
{
	struct record joined = piece->record;
	joined.facts = *run;
	return add_record(importer, &joined, error);
}

struct shards {
	struct piece **items; /* of one run, each shard at most once */
	size_t count;
};

static void note_missing(struct importer *importer, const struct shards *shards)
{
	const struct piece *first = shards->items[0];
	const char *commit = first->record.facts.commit;
	if (shards->count < first->shard.total)
		strings_take(&importer->notices,
			xformat("The files have only %zu of the %u shards of a run%s%.7s.", shards->count,
				first->shard.total, commit ? " at " : "", commit ? commit : ""));
}

/* The shards join the run that has one of them already, or else that of the earliest. */
static bool add_run(struct importer *importer, struct stock *stock, const struct shards *shards, struct error *error)
{
	const struct run_facts **homes = xcalloc(shards->count, sizeof(struct run_facts *));
	const struct run_facts *run = NULL;
	struct piece *earliest = shards->items[0];
	bool added = true;
	for (size_t i = 0; added && i < shards->count; i++) {
		added = find_home(stock, importer->store, shards->items[i], &homes[i], error);
		run = run ? run : homes[i];
		if (shards->items[i]->record.facts.started_at < earliest->record.facts.started_at)
			earliest = shards->items[i];
	}
	if (!run) {
		add_tags(importer, &earliest->record.facts);
		if (shards->count > 1)
			json_object_del(earliest->record.facts.settings, "shard");
		run = &earliest->record.facts;
	}
	for (size_t i = 0; added && i < shards->count; i++) {
		struct piece *piece = shards->items[i];
		if (!homes[i] && (piece->is_undated || piece->record.facts.started_at != run->started_at))
			mark_source(piece);
		added = join(importer, piece, homes[i] ? homes[i] : run, error);
	}
	note_missing(importer, shards);
	free(homes);
	return added;
}

static int compare_pieces(const void *first, const void *second)
{
	const struct piece *one = first, *other = second;
	int64_t start = one->record.facts.started_at, others = other->record.facts.started_at;
	int order = strcmp(one->run, other->run);
	return order		  ? order
		: start != others ? (start > others) - (start < others)
				  : (int)one->shard.index - (int)other->shard.index;
}

/* In the order of their starts, a shard that comes a second time begins the next run. */
static size_t take_shards(struct importer *importer, size_t at, json_t *sources, struct shards *shards)
{
	struct piece *pieces = importer->pieces.items;
	const struct piece *first = &pieces[at];
	bool *has = xcalloc(first->shard.total + 1, sizeof *has);
	for (; at < importer->pieces.count && strcmp(pieces[at].run, first->run) == 0 &&
		pieces[at].shard.total == first->shard.total;
		at++) {
		if (json_object_get(sources, pieces[at].source))
			continue;
		if (has[pieces[at].shard.index])
			break;
		has[pieces[at].shard.index] = true;
		json_object_set_new(sources, pieces[at].source, json_true());
		shards->items[shards->count++] = &pieces[at];
	}
	free(has);
	return at;
}

bool importer_finish(struct importer *importer, struct error *error)
{
	if (!importer->pieces.count)
		return true;
	qsort(importer->pieces.items, importer->pieces.count, sizeof(struct piece), compare_pieces);
	struct stock stock = {.homes = json_object()};
	bool added = store_list_runs(importer->store, &stock.runs, error);
	stock.is_read = xcalloc(stock.runs.count + 1, sizeof(bool));
	json_t *sources = json_object();
	struct shards shards = {.items = xcalloc(importer->pieces.count, sizeof(struct piece *))};
	for (size_t at = 0; added && at < importer->pieces.count; shards.count = 0) {
		at = take_shards(importer, at, sources, &shards);
		added = !shards.count || add_run(importer, &stock, &shards, error);
	}
	free(shards.items);
	json_decref(sources);
	json_decref(stock.homes);
	free(stock.is_read);
	runs_release(&stock.runs);
	return added;
}

void importer_release(struct importer *importer)
{
	for (size_t i = 0; i < importer->pieces.count; i++)
		piece_release(&importer->pieces.items[i]);
	free(importer->pieces.items);
	json_decref(importer->runs);
	strings_release(&importer->notices);
}
