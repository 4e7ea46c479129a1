#include "commands/commands.h"

enum exit_code command_report(struct project *project, struct error *error)
{
	error_note(error, "\"tally report\" is not built yet.");
	return EXIT_INVALID;
}
