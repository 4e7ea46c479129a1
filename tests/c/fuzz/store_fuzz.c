/* The input is a list of bytes to change in a sound store. What is read from the result is safe to use. */
#include <fcntl.h>
#include <unistd.h>

#include "base/files.h"
#include "base/path.h"
#include "fuzz.h"
#include "history/marks.h"
#include "history/store.h"

static char directory[] = "/tmp/tally-store-fuzz-XXXXXX";
static char *file;
static struct buffer sound;

static void clean_up(void)
{
	directory_remove(directory);
}

static void make_sound_store(void)
{
	struct store store;
	struct error error = {0};
	size_t added;
	struct record record = {.facts = {.instrument = INSTRUMENT_COUNT,
					.commit = xstrdup("0123456789012345678901234567890123456789"),
					.environment = json_pack("{ss}", "php", "8.2.0")}};
	APPEND(record.results, ((struct result){xstrdup("A::a"), xstrdup("c0de"), {1, 2.5, 3}, json_object(), NULL}));
	strings_add(&record.facts.tags, "tag");
	REQUIRE(mkdtemp(directory) && atexit(clean_up) == 0);
	file = path_join(directory, "store");
	REQUIRE(store_open(&store, file, directory, STORE_WRITE, &error) && store_add(&store, &record, &added, &error));
	store_close(&store);
	record_release(&record);
	REQUIRE(file_read(file, 1 << 20, &sound, &error));
}

static bool read_runs(const struct store *store, struct error *error)
{
	struct runs runs;
	bool read = store_list_runs(store, &runs, error);
	for (size_t i = 0; read && i < runs.count; i++) {
		struct record record;
		REQUIRE(!runs.items[i].commit || commit_is_hash(runs.items[i].commit));
		read = store_read_run(store, runs.items[i].id, &record, error);
		record_release(&record);
	}
	runs_release(&runs);
	return read;
}

static bool read_series(const struct store *store, struct error *error)
{
	struct series_list list;
	bool read = store_list_series(store, NULL, &list, error);
	for (size_t i = 0; read && i < list.count; i++) {
		struct stored_points points;
		read = store_read_points(store, list.items[i].id, &points, error);
		for (size_t j = 0; read && j < points.count; j++)
			REQUIRE(!values_flaw(points.items[j].values));
		free(points.items);
	}
	series_list_release(&list);
	return read;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
	struct store store;
	struct error error = {0};
	struct buffer changed = {0};
	if (!file)
		make_sound_store();
	buffer_append(&changed, sound.bytes, sound.length);
	/* A page, an offset from its start or end, and the byte: the middle of each page is empty. */
	for (size_t at = 0; at + 3 <= length; at += 3)
		changed.bytes[((size_t)bytes[at] * 4096 + sound.length + bytes[at + 1] - 192) % sound.length] =
			(char)bytes[at + 2];
	REQUIRE(file_write(file, O_TRUNC, &changed, &error));
	fuzz_outcome(store_open(&store, file, directory, STORE_READ, &error) && read_runs(&store, &error) &&
			read_series(&store, &error),
		&error);
	store_close(&store);
	buffer_release(&changed);

	char *url = fuzz_text(bytes, length);
	free(remote_address(url));
	free(url);
	return 0;
}
