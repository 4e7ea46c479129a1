#include "commands/commands.h"

enum exit_code command_history_prune(struct project *project, struct error *error)
{
	error_note(error, "\"tally history prune\" is not built yet.");
	return EXIT_INVALID;
}
