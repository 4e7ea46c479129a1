#include "commands/commands.h"
#include "report/terminal.h"

static void add_table(const struct terminal *terminal, struct buffer *out, const struct cases *cases)
{
	struct document document = {0};
	struct block *table =
		document_add_table(&document, 3, (const char *[]){"Benchmark", "Groups", "Skipped", NULL});
	for (size_t i = 0; i < cases->count; i++) {
		const struct benchmark *benchmark = cases->items[i]->benchmark;
		char *groups = strings_join(&benchmark->groups, ", ");
		table_add_cell(table, TONE_PLAIN, cases->items[i]->id);
		table_add_cell(table, TONE_PLAIN, *groups ? groups : "-");
		table_add_cell(table, TONE_PLAIN, benchmark->skip_reason ? benchmark->skip_reason : "-");
		free(groups);
	}
	terminal_render(terminal, out, &document);
	document_release(&document);
}

static void add_ids(struct buffer *out, const struct cases *cases)
{
	for (size_t i = 0; i < cases->count; i++) {
		buffer_add(out, cases->items[i]->id);
		buffer_add(out, "\n");
	}
}

enum exit_code command_list(struct project *project, struct error *error)
{
	if (!project_read_selection(project, 0, error) || !project_open(project, error) ||
		!project_discover(project, error))
		return EXIT_INVALID;
	shard_select(&project->selected, project->shard);
	struct terminal terminal = terminal_open(stdout);
	struct buffer out = {0};
	if (project->arguments->table)
		add_table(&terminal, &out, &project->selected);
	else
		add_ids(&out, &project->selected);
	return terminal_write(&terminal, &out, error) ? EXIT_PASSED : EXIT_INVALID;
}
