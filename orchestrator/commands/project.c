#include "commands/project.h"

#include <errno.h>
#include <unistd.h>

#include "base/path.h"
#include "discover/configure.h"
#include "discover/discovery.h"
#include "discover/filter.h"

bool project_open(struct project *project, struct error *error)
{
	const struct arguments *arguments = project->arguments;
	installation_limit_resources();
	return installation_read(&project->installation, error) &&
		configuration_locate(&project->configuration, arguments->config, &arguments->operands,
			&project->installation, error) &&
		workspace_open(&project->workspace, error) &&
		configuration_load(
			&project->configuration, &project->process, &project->installation, &project->workspace, error);
}

/* The user did not type these, so the message must say where they come from. */
static bool check_configured_paths(const struct configuration *configuration, struct error *error)
{
	for (size_t i = 0; i < configuration->paths.count; i++) {
		const char *path = configuration->paths.items[i];
		if (access(path, F_OK) == 0)
			continue;
		const char *cause = strerror(errno);
		return error_set(error, "%s: Cannot read %s, named in withPaths(): %s.",
			path_shown(configuration->file), path_shown(path), cause);
	}
	return true;
}

bool project_discover(struct project *project, struct error *error)
{
	if (!project->arguments->operands.count && !check_configured_paths(&project->configuration, error))
		return false;
	struct strings paths = {0};
	strings_extend(&paths, &project->arguments->operands);
	if (!paths.count)
		discovery_default_paths(&project->configuration, &paths);
	bool found = discovery_run(&project->suite, &project->process, &project->configuration, &paths, error) &&
		filter_cases(
			&project->selected, &project->suite, &project->arguments->filters, &project->process, error);
	strings_release(&paths);
	return found;
}

void project_close(struct project *project)
{
	suite_process_stop(&project->process);
	workspace_close(&project->workspace);
	cases_release(&project->selected);
	suite_release(&project->suite);
	configuration_release(&project->configuration);
}
