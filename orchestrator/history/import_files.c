#include "history/import_files.h"

#include <errno.h>
#include <fts.h>
#include <sys/stat.h>

#include "base/files.h"
#include "base/json.h"
#include "base/text.h"
#include "history/export_file.h"
#include "process/loop.h"
#include "results/load_file.h"
#include "results/timing_file.h"

enum {
	LARGEST_FILE = 256 << 20,
	MOST_FILES = 1000000,
	/* Of results and times, which stay in memory until all shards are known. */
	MOST_BYTES = 1 << 30,
	MOST_VALUES = 2 * RESULTS_MOST_VALUES
};

static const char STANDARD_INPUT[] = "-";

enum kind {
	KIND_OTHER,
	KIND_RESULTS,
	KIND_TIMES,
	KIND_LOAD,
	KIND_EXPORT
};

/* Each has its format as its first key. */
static enum kind kind_of(const char *path)
{
	char start[128] = {0};
	FILE *file = fopen(path, "re");
	size_t length = file ? fread(start, 1, sizeof start - 1, file) : 0;
	if (file)
		fclose(file);
	if (memmem(start, length, "\"" EXPORT_FORMAT "\"", strlen(EXPORT_FORMAT) + 2))
		return KIND_EXPORT;
	if (strstr(start, "\"" TIMING_FILE_FORMAT "\""))
		return KIND_TIMES;
	if (strstr(start, "\"" LOAD_FILE_FORMAT "\""))
		return KIND_LOAD;
	return strstr(start, "\"tally-results\"") || results_is_file_name(basename(path)) ? KIND_RESULTS : KIND_OTHER;
}

/* A damaged export must not be passed over, so its name is enough. */
static bool is_wanted(const FTSENT *entry)
{
	return entry->fts_level == FTS_ROOTLEVEL || text_ends_with(entry->fts_name, ".jsonl") ||
		(text_ends_with(entry->fts_name, ".json") && kind_of(entry->fts_path) != KIND_OTHER);
}

static int by_name(const FTSENT **one, const FTSENT **other)
{
	return strcmp((*one)->fts_name, (*other)->fts_name);
}

bool import_find_files(const char *path, struct strings *found, struct error *error)
{
	if (strcmp(path, STANDARD_INPUT) == 0) {
		strings_add(found, path);
		return true;
	}
	FTS *tree = fts_open((char *[]){(char *)path, NULL}, FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR, by_name);
	if (!tree)
		return error_set(error, "Cannot read %s: %s.", path, strerror(errno));
	size_t before = found->count;
	for (const FTSENT *entry; loop_may_go_on(error) && !error->message && (entry = fts_read(tree));) {
		if (entry->fts_info == FTS_DNR || entry->fts_info == FTS_NS || entry->fts_info == FTS_ERR)
			error_note(error, "Cannot read %s: %s.", entry->fts_path, strerror(entry->fts_errno));
		else if (entry->fts_info == FTS_DEFAULT && entry->fts_level == FTS_ROOTLEVEL)
			error_note(error, "%s is neither a plain file nor a directory.", path);
		else if (entry->fts_info == FTS_F && is_wanted(entry))
			strings_add(found, entry->fts_path);
		if (found->count > MOST_FILES)
			error_note(error, "There are more files to import than the limit of %d.", MOST_FILES);
	}
	fts_close(tree);
	if (found->count == before)
		error_note(error, "There are no results, saved times, load tests or exports in %s.", path);
	return !error->message;
}

static bool read_export(struct importer *importer, const char *path, struct error *error)
{
	if (strcmp(path, STANDARD_INPUT) == 0)
		return export_read(stdin, "the standard input", importer_take_record, importer, error);
	FILE *file = fopen(path, "re");
	if (!file)
		return error_set(error, "Cannot read %s: %s.", path, strerror(errno));
	bool read = export_read(file, path, importer_take_record, importer, error);
	fclose(file);
	return read;
}

struct reading {
	struct importer *importer;
	size_t bytes; /* of the files so far */
	size_t values;
	const char *path;
	struct buffer text;
	int64_t written_at;
	struct error problem; /* continues a sentence that starts with the file */
	struct error fault; /* as kept.h gives it */
};

static struct piece *new_piece(struct importer *importer)
{
	APPEND(importer->pieces, (struct piece){0});
	return &importer->pieces.items[importer->pieces.count - 1];
}

static void read_results(struct reading *reading)
{
	struct results_file file = {0};
	bool is_sound = results_parse(&file, &reading->text, 0, &reading->problem);
	if (is_sound && file.cases)
		piece_of_results(new_piece(reading->importer), &file, reading->written_at, &reading->fault);
	else if (is_sound)
		strings_take(&reading->importer->notices,
			xformat("%s has no numbers: its run did not finish.", reading->path));
	results_file_release(&file);
}

static void read_times(struct reading *reading)
{
	struct timed_run run = {0};
	if (timing_file_parse(&run, &reading->text, &reading->problem))
		piece_of_times(new_piece(reading->importer), &run, reading->written_at, &reading->fault);
	timed_run_release(&run);
}

static void read_load(struct reading *reading)
{
	struct load_run run = {0};
	if (load_file_parse(&run, &reading->text, &reading->problem))
		piece_of_load(new_piece(reading->importer), &run, &reading->fault);
	load_run_release(&run);
}

/* An editor or jq may have sorted the keys. */
static bool read_document(struct reading *reading, enum kind kind, struct error *error)
{
	struct stat status;
	buffer_truncate(&reading->text, 0);
	if (!file_read(reading->path, LARGEST_FILE, &reading->text, error))
		return false;
	reading->written_at = stat(reading->path, &status) == 0
		? (int64_t)status.st_mtime * 1000000 + status.st_mtim.tv_nsec / 1000
		: 0;
	reading->bytes += reading->text.length;
	reading->values += json_count_values(reading->text.bytes, reading->text.length);
	if (reading->bytes > MOST_BYTES || reading->values > MOST_VALUES)
		return error_set(error,
			"%s takes the import past the limit of %d MiB or %d JSON values. Import fewer files at a time.",
			reading->path, MOST_BYTES >> 20, MOST_VALUES);
	const char *text = buffer_text(&reading->text);
	if (kind == KIND_TIMES || (kind == KIND_OTHER && strstr(text, "\"" TIMING_FILE_FORMAT "\"")))
		read_times(reading);
	else if (kind == KIND_RESULTS || (kind == KIND_OTHER && strstr(text, "\"tally-results\"")))
		read_results(reading);
	else if (kind == KIND_LOAD || strstr(text, "\"" LOAD_FILE_FORMAT "\""))
		read_load(reading);
	else
		error_note(&reading->problem,
			"is not a file of \"tally run --output\", \"tally time --save\", \"tally load --save\" or \"tally history export\" as JSON lines");
	if (reading->fault.message)
		return error_set(error, "%s is damaged: %s.", reading->path, reading->fault.message);
	return !reading->problem.message || error_set(error, "%s %s.", reading->path, reading->problem.message);
}

bool import_read_files(struct importer *importer, const struct strings *paths, struct error *error)
{
	struct reading reading = {.importer = importer};
	bool read = true;
	for (size_t i = 0; read && i < paths->count; i++) {
		reading.path = paths->items[i];
		enum kind kind = strcmp(reading.path, STANDARD_INPUT) == 0 ? KIND_EXPORT : kind_of(reading.path);
		bool is_export = kind == KIND_EXPORT || (kind == KIND_OTHER && text_ends_with(reading.path, ".jsonl"));
		read = loop_may_go_on(error) &&
			(is_export ? read_export(importer, reading.path, error) : read_document(&reading, kind, error));
	}
	buffer_release(&reading.text);
	error_release(&reading.problem);
	error_release(&reading.fault);
	return read;
}
