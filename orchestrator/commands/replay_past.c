#include "commands/commands.h"

enum exit_code command_replay(struct project *project, struct error *error)
{
	error_note(error, "\"tally replay\" is not built yet.");
	return EXIT_INVALID;
}
