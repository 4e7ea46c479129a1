#include "base/text.h"
#include "commands/commands.h"
#include "commands/recording.h"
#include "history/import_files.h"
#include "report/terminal.h"

static bool find_files(const struct strings *operands, struct strings *files, struct error *error)
{
	bool found = operands->count ||
		error_set(error,
			"Name the results, saved times or exports to import, like \"tally history import tmp/tally\".");
	for (size_t i = 0; found && i < operands->count; i++)
		found = import_find_files(operands->items[i], files, error);
	return found;
}

static bool sum_up(const struct importer *importer, struct error *error)
{
	struct terminal terminal = terminal_open(stdout);
	struct buffer out = {0};
	for (size_t i = 0; i < importer->notices.count; i++) {
		text_escape(&out, importer->notices.items[i], strlen(importer->notices.items[i]), TEXT_LINE);
		buffer_add(&out, "\n");
	}
	size_t runs = json_object_size(importer->runs);
	if (importer->added)
		buffer_printf(&out, "Imported %zu result%s of %zu run%s.", importer->added,
			text_plural(importer->added), runs, text_plural(runs));
	else
		buffer_add(&out, "Imported nothing.");
	if (importer->known)
		buffer_printf(&out, " %zu result%s there already.", importer->known,
			importer->known == 1 ? " was" : "s were");
	buffer_add(&out, "\n");
	return terminal_write(&terminal, &out, error);
}

enum exit_code command_history_import(struct project *project, struct error *error)
{
	const struct arguments *arguments = project->arguments;
	struct strings files = {0};
	struct store store = {0};
	struct importer importer = {.store = &store, .tags = &arguments->tags};
	char *directory = project_find_directory(project, error);
	bool imported = directory && recording_check_options(arguments, NULL, error) &&
		find_files(&arguments->operands, &files, error) &&
		store_open(&store, arguments->history, directory, STORE_WRITE, error) && store_begin(&store, error) &&
		import_read_files(&importer, &files, error) && importer_finish(&importer, error) &&
		store_commit(&store, error) && sum_up(&importer, error);
	importer_release(&importer);
	store_close(&store);
	strings_release(&files);
	free(directory);
	return imported ? EXIT_PASSED : EXIT_INVALID;
}
