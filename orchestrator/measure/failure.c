#include "measure/failure.h"

#include <fnmatch.h>
#include <signal.h>

#include "discover/one_liners.h"
#include "process/message.h"

/* Such a class may have been there in discovery, which loads all files into one process. */
static const char *explain_missing_class(const char *text)
{
	const char *patterns[] = {"*Class \"*\" not found", "*Interface \"*\" not found", "*Trait \"*\" not found"};
	for (size_t i = 0; text && i < COUNT_OF(patterns); i++)
		if (fnmatch(patterns[i], text, 0) == 0)
			return "\nA case loads only its own *Bench.php file, not the others. Make the class known to "
			       "Composer's autoloader, or load it with require_once or in the file of withBootstrap().";
	return "";
}

static char *describe_problem(const json_t *problem)
{
	char *text = message_string(problem, "message");
	char *location = one_liners_hide_file(message_location(problem));
	char *failure = xformat("%s%s%s%s%s", message_is(problem, "fatal") ? "Fatal error: " : "", text ? text : "",
		location ? "\nat " : "", location ? location : "", explain_missing_class(text));
	free(location);
	free(text);
	return failure;
}

static const char *guess_cause(const struct ending *ending)
{
	switch (ending->signal) {
	case 0:
		return "A case must return, and not call exit().";
	case SIGSEGV:
		return "An endless recursion through a callback or a magic method can cause this.";
	case SIGKILL:
		return "The machine may have run out of memory.";
	default:
		return "";
	}
}

static char *describe_ending(const struct worker *worker, const struct engine *engine)
{
	char *how = ending_describe(&worker->ending);
	char *explanation = engine ? engine_explain_death(engine, worker->pid, &worker->ending) : NULL;
	const char *note = explanation ? explanation : guess_cause(&worker->ending);
	char *cap = installation_memory_cap();
	char *failure = xformat(
		"Its process %s%s.%s%s%s", how, engine ? " under the simulation" : "", *note ? " " : "", note, cap);
	free(cap);
	free(explanation);
	free(how);
	return failure;
}

/* PHP exits with 255 after printing to a closed stream. A fatal error has a message of its own. */
static bool is_orderly(const struct ending *ending)
{
	return !ending->signal && (ending->code == 0 || ending->code == 255);
}

char *failure_of_worker(
	const struct worker *worker, const struct engine *engine, bool has_result, const json_t *problem)
{
	if (worker->lost)
		return xstrdup(worker->lost);
	if (worker->timed_out)
		return xformat("It was killed at the time limit of %g s %s. withTimeLimits() changes the limit.",
			worker->time_limit, engine ? "under the simulation" : "for the native run");
	if (worker->link.garbled)
		return xformat("It wrote to descriptor %d, which is Tally's.", PROTOCOL_CHANNEL_FD);
	if (problem && (!has_result || worker->ending.code))
		return describe_problem(problem);
	return has_result && is_orderly(&worker->ending) ? NULL : describe_ending(worker, engine);
}
