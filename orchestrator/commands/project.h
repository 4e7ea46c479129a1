/* The user's project, as far as a command has loaded it. */
#ifndef COMMANDS_PROJECT_H
#define COMMANDS_PROJECT_H

#include "cli/options.h"
#include "discover/suite_process.h"
#include "measure/counter.h"
#include "model/configuration.h"
#include "model/suite.h"
#include "process/installation.h"
#include "process/workspace.h"
#include "results/file.h"

/* Set the arguments; the rest starts as zero. */
struct project {
	const struct arguments *arguments;
	struct selection selection; /* as the command line says it; its paths are as they were typed */
	struct shard shard;
	struct installation installation;
	struct workspace workspace;
	struct configuration configuration;
	struct suite_process process;
	struct suite suite;
	struct cases selected;
	bool needs_no_bases; /* complexity classes are not judged */
};

/* Reads the options that select. The paths are the operands after those skipped. */
bool project_read_selection(struct project *project, size_t skipped_operands, struct error *error);

/* How many cases run at once: --jobs, or one for each CPU. */
bool project_read_jobs(const struct project *project, unsigned *jobs, struct error *error);

/* The project's directory, for a command that starts no PHP. The caller frees it. NULL after an error. */
char *project_find_directory(const struct project *project, struct error *error);

/* The start of project_open(), for a caller that has other work to do while PHP starts. */
bool project_begin(struct project *project, struct error *error);

/* Reads the installation and the configuration. */
bool project_open(struct project *project, struct error *error);

/* Keeps the attribution that the engine has. Release it in any case. */
bool project_find_engine(const struct project *project, struct engine *engine, struct error *error);

/* Finds the engine and starts the servers. Release both in any case. */
bool project_start_counter(
	const struct project *project, struct engine *engine, struct counter *counter, struct error *error);

/* Loads the suite, and selects the cases of all shards. */
bool project_discover(struct project *project, struct error *error);

/* Whether every one of the paths is, or lies in, one of the roots. */
bool project_paths_lie_in(const struct strings *paths, const struct strings *roots);

/* Whether the configuration or a benchmarks/ directory says where the suite is. If so, adds those paths. */
bool project_known_paths(const struct project *project, struct strings *paths);

/* Whether the selected paths take in the known ones. */
bool project_has_all_paths(const struct project *project);

/* Whether every metric that has expected numbers is selected. */
bool project_has_all_metrics(const struct project *project);

void project_close(struct project *project);

#endif
