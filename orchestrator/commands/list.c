#include "commands/commands.h"
#include "report/terminal.h"

enum exit_code command_list(struct project *project, struct error *error)
{
	if (!project_read_selection(project, 0, error) || !project_open(project, error) ||
		!project_discover(project, error))
		return EXIT_INVALID;
	shard_select(&project->selected, project->shard);
	struct buffer out = {0};
	for (size_t i = 0; i < project->selected.count; i++) {
		buffer_add(&out, project->selected.items[i]->id);
		buffer_add(&out, "\n");
	}
	struct terminal terminal = terminal_open(stdout);
	return terminal_write(&terminal, &out, error) ? EXIT_PASSED : EXIT_INVALID;
}
