#include "commands/commands.h"

enum exit_code command_history_export(struct project *project, struct error *error)
{
	error_note(error, "\"tally history export\" is not built yet.");
	return EXIT_INVALID;
}
