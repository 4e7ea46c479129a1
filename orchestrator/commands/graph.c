#include "commands/commands.h"

enum exit_code command_graph(struct project *project, struct error *error)
{
	error_note(error, "\"tally graph\" is not built yet.");
	return EXIT_INVALID;
}
