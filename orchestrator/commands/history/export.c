#include <errno.h>
#include <sys/stat.h>

#include "base/replacement.h"
#include "commands/commands.h"
#include "history/export_csv.h"
#include "history/export_file.h"
#include "history/run_choice.h"
#include "process/loop.h"
#include "report/terminal.h"

struct export
{
	const struct arguments *arguments;
	struct store store;
	struct terminal terminal;
	bool is_csv;
};

static bool is_wanted(const char *id, const struct strings *filters)
{
	for (size_t i = 0; i < filters->count; i++)
		if (strstr(id, filters->items[i]))
			return true;
	return !filters->count;
}

/* Returns whether the run is to be written. */
static bool add_record(const struct export *export, const struct record *record, struct buffer *out)
{
	const struct strings *filters = &export->arguments->operands;
	struct record wanted = {.facts = record->facts};
	for (size_t i = 0; i < record->results.count; i++)
		if (is_wanted(record->results.items[i].id, filters))
			APPEND(wanted.results, record->results.items[i]);
	bool is_added = wanted.results.count || !filters->count;
	if (is_added)
		(export->is_csv ? export_csv_add_record : export_add_record)(out, &wanted);
	free(wanted.results.items);
	return is_added;
}

static bool write_runs(struct export *export, struct error *error)
{
	struct runs all = {0};
	struct buffer out = {0};
	bool written = store_list_runs(&export->store, &all, error);
	struct runs runs = runs_choose(&all, export->arguments);
	size_t count = 0;
	(export->is_csv ? export_csv_add_start : export_add_start)(&out);
	for (size_t i = 0; written && i < runs.count; i++) {
		struct record record = {0};
		written = loop_may_go_on(error) && store_read_run(&export->store, runs.items[i].id, &record, error);
		count += written && add_record(export, &record, &out);
		written = written && terminal_write(&export->terminal, &out, error);
		record_release(&record);
	}
	if (!export->is_csv)
		export_add_end(&out, count);
	written = written && terminal_write(&export->terminal, &out, error);
	buffer_release(&out);
	free(runs.items);
	runs_release(&all);
	return written;
}

static bool is_same_file(const char *one, const char *other)
{
	struct stat first, second;
	return stat(one, &first) == 0 && stat(other, &second) == 0 && first.st_dev == second.st_dev &&
		first.st_ino == second.st_ino;
}

/* An earlier export stays until this one is whole. */
static bool write_file(struct export *export, const char *path, struct error *error)
{
	if (is_same_file(path, export->store.path))
		return error_set(error, "%s is the store itself, so Tally does not replace it.", path);
	struct replacement replacement;
	bool written = replacement_prepare(&replacement, path, &(struct buffer){0}, error);
	FILE *file = written ? fopen(replacement.aside, "we") : NULL;
	export->terminal = (struct terminal){.stream = file};
	written = file && write_runs(export, error);
	if (!file || fclose(file) != 0)
		written = error_set(error, "Cannot write %s: %s.", path, strerror(errno));
	written = written && replacement_commit(&replacement, error);
	replacement_release(&replacement);
	return written;
}

enum exit_code command_history_export(struct project *project, struct error *error)
{
	const struct arguments *arguments = project->arguments;
	struct export export = {.arguments = arguments,
		.terminal = terminal_open(stdout),
		.is_csv = arguments->format && strcmp(arguments->format, "csv") == 0};
	char *directory = project_find_directory(project, error);
	bool written = directory && store_open(&export.store, arguments->history, directory, STORE_READ, error) &&
		(arguments->output ? write_file(&export, arguments->output, error) : write_runs(&export, error));
	store_close(&export.store);
	free(directory);
	return written ? EXIT_PASSED : EXIT_INVALID;
}
