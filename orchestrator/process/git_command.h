/* Runs git so that it takes no lock and runs no hook. */
#ifndef PROCESS_GIT_COMMAND_H
#define PROCESS_GIT_COMMAND_H

#include "process/child.h"

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Adds the standard output, without its last line break. */
bool git_run(const char *directory, const char *const *words, struct buffer *output, struct error *error);

/* The same for a command whose failure is an answer. The output may be NULL. */
bool git_answers(const char *directory, const char *const *words, struct buffer *output);

/* The two halves of git_run(), for a caller that adds to the recipe. The second releases it. */
void git_recipe(struct recipe *recipe, const char *directory, const char *const *words);
bool git_complete(struct recipe *recipe, struct buffer *output, struct error *error);

/* Adds the orchestrator's variables, less those that tie git to one repository. */
void git_inherit_environment(struct strings *environment);

#endif
