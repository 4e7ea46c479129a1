#include "commands/commands.h"
#include "commands/load/join.h"
#include "commands/load/output.h"
#include "commands/load/session.h"

enum exit_code command_load(struct project *project, struct error *error)
{
	if (project->arguments->join)
		return load_join(project, error);
	struct load_session session;
	struct load_output output = {0};
	struct load_run run = {0};
	enum exit_code code = EXIT_INVALID;
	if (load_session_open(&session, project, error) &&
		load_output_open(&output, project, &session.planning.plan, error) &&
		load_session_run(&session, &run, error))
		code = load_output_publish(&output, &run, error);
	load_run_release(&run);
	load_output_close(&output);
	load_session_close(&session);
	return code;
}
