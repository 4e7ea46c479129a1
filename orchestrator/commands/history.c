#include "commands/commands.h"

enum exit_code command_history(struct project *project, struct error *error)
{
	error_note(error, "\"tally history\" is not built yet.");
	return EXIT_INVALID;
}
