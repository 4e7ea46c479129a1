#include "commands/load/session.h"

#include "commands/load/progress.h"
#include "load/own_server.h"
#include "load/standard_routes.h"

bool load_session_open(struct load_session *session, struct project *project, struct error *error)
{
	*session = (struct load_session){.project = project};
	return installation_read(&project->installation, error) &&
		(project->workspace.path || workspace_open(&project->workspace, project->installation.cache, error)) &&
		planning_read(&session->planning, project, error) &&
		invite_read(&session->invite, project->arguments, session->planning.needs_own_server, error);
}

static bool measure(struct load_session *session, struct load_run *run, struct error *error)
{
	const struct load_plan *plan = &session->planning.plan;
	const struct installation *installation = &session->project->installation;
	bool is_paired = session->project->arguments->pair;
	struct generator generator = {0};
	struct load_progress progress;
	struct load_observer observer = load_progress_begin(&progress, plan);
	progress.shows_reach = is_paired;
	bool is_measured = is_paired ? invite_measure(&session->invite, installation, plan, &observer, run, error)
				     : generator_start(&generator, installation, error) &&
			load_measure(&generator, plan, &observer, run, error);
	generator_stop(&generator);
	load_progress_end(&progress);
	return is_measured;
}

static bool serve(struct own_server *server, struct load_session *session, struct error *error)
{
	const struct project *project = session->project;
	const char *address = session->invite.invitation.address.host;
	struct url base = {0};
	bool is_served = own_server_start(server, &project->installation, &project->workspace, address, error) &&
		url_parse(&base, server->url, "The URL of Tally's own server", error);
	if (is_served)
		standard_routes_locate(&session->planning.plan, &base, server->token);
	url_release(&base);
	return is_served;
}

bool load_session_run(struct load_session *session, struct load_run *run, struct error *error)
{
	const struct planning *planning = &session->planning;
	struct own_server server = {0};
	*run = (struct load_run){0};
	bool is_measured =
		(!planning->needs_own_server || serve(&server, session, error)) && measure(session, run, error);
	own_server_stop(&server);
	run->is_own_server = planning->needs_own_server;
	run->io_delay = planning->io_delay;
	return is_measured;
}

void load_session_close(struct load_session *session)
{
	load_plan_release(&session->planning.plan);
	invite_release(&session->invite);
	*session = (struct load_session){0};
}
