#include "commands/commands.h"

enum exit_code command_history_import(struct project *project, struct error *error)
{
	error_note(error, "\"tally history import\" is not built yet.");
	return EXIT_INVALID;
}
