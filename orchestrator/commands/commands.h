/* Each returns the exit code. The error, if there is one, says why. */
#ifndef COMMANDS_COMMANDS_H
#define COMMANDS_COMMANDS_H

#include "commands/project.h"

enum exit_code {
	EXIT_PASSED,
	EXIT_FAILED,
	EXIT_INVALID
};

enum exit_code command_run(struct project *project, struct error *error);
enum exit_code command_time(struct project *project, struct error *error);
enum exit_code command_time_it(struct project *project, struct error *error);
enum exit_code command_watch(struct project *project, struct error *error);
enum exit_code command_run_against(struct project *project, struct error *error);
enum exit_code command_run_one_liners(struct project *project, struct error *error);
enum exit_code command_bisect(struct project *project, struct error *error);
enum exit_code command_list(struct project *project, struct error *error);
enum exit_code command_compare(struct project *project, struct error *error);
enum exit_code command_accept(struct project *project, struct error *error);
enum exit_code command_profile(struct project *project, struct error *error);
enum exit_code command_diff(struct project *project, struct error *error);
enum exit_code command_history(struct project *project, struct error *error);
enum exit_code command_history_import(struct project *project, struct error *error);
enum exit_code command_history_export(struct project *project, struct error *error);
enum exit_code command_history_prune(struct project *project, struct error *error);
enum exit_code command_report(struct project *project, struct error *error);
enum exit_code command_graph(struct project *project, struct error *error);
enum exit_code command_replay(struct project *project, struct error *error);
enum exit_code command_load(struct project *project, struct error *error);
enum exit_code command_machine(struct project *project, struct error *error);
enum exit_code command_init(struct project *project, struct error *error);
enum exit_code command_doctor(struct project *project, struct error *error);
enum exit_code command_completion(struct project *project, struct error *error);

#endif
