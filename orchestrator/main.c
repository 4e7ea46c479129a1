#include <dirent.h>
#include <fcntl.h>
#include <malloc.h>
#include <signal.h>
#include <unistd.h>

#include "base/text.h"
#include "cli/help.h"
#include "cli/parse.h"
#include "commands/commands.h"
#include "process/launcher.h"
#include "process/loop.h"
#include "report/terminal.h"

static enum exit_code (*const commands[COMMAND_COUNT])(struct project *, struct error *) = {
	[COMMAND_RUN] = command_run,
	[COMMAND_TIME] = command_time,
	[COMMAND_WATCH] = command_watch,
	[COMMAND_LIST] = command_list,
	[COMMAND_COMPARE] = command_compare,
	[COMMAND_ACCEPT] = command_accept,
	[COMMAND_PROFILE] = command_profile,
	[COMMAND_DIFF] = command_diff,
	[COMMAND_BISECT] = command_bisect,
	[COMMAND_HISTORY] = command_history,
	[COMMAND_HISTORY_IMPORT] = command_history_import,
	[COMMAND_HISTORY_EXPORT] = command_history_export,
	[COMMAND_HISTORY_PRUNE] = command_history_prune,
	[COMMAND_REPORT] = command_report,
	[COMMAND_GRAPH] = command_graph,
	[COMMAND_REPLAY] = command_replay,
	[COMMAND_LOAD] = command_load,
	[COMMAND_MACHINE] = command_machine,
	[COMMAND_INIT] = command_init,
	[COMMAND_DOCTOR] = command_doctor,
	[COMMAND_COMPLETION] = command_completion,
};

/* Otherwise the first file opened would become the closed stream, and get what is written to it. */
static void fill_closed_streams(void)
{
	for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
		if (fcntl(fd, F_GETFD) < 0 && open("/dev/null", O_RDONLY) != fd)
			_exit(EXIT_INVALID);
}

/* They stay open, for --report=json:/dev/fd/5. A case that held them would get other numbers for its own files. */
static void keep_descriptors_from_children(void)
{
	DIR *listing = opendir("/proc/self/fd");
	if (!listing)
		return;
	for (const struct dirent *entry; (entry = readdir(listing));) {
		int fd = (int)strtol(entry->d_name, NULL, 10);
		if (fd > STDERR_FILENO)
			fcntl(fd, F_SETFD, FD_CLOEXEC);
	}
	closedir(listing);
}

/* Jansson would go on without the value that found no room. */
static void *allocate_for_json(size_t size)
{
	return xrealloc(NULL, size, 1);
}

/* A large suite means a million small allocations, which these make a tenth cheaper. */
static void tune_malloc(void)
{
#ifdef __GLIBC__
	mallopt(M_MXFAST, 0);
	mallopt(M_TOP_PAD, 8 << 20);
#endif
}

static enum exit_code explain(const struct arguments *arguments, struct error *error)
{
	struct terminal terminal = terminal_open(stdout);
	struct buffer out = {0};
	if (arguments->version)
		buffer_add(&out, "Tally " TALLY_VERSION "\n");
	else
		help_write(&out, arguments->command);
	return terminal_write(&terminal, &out, error) ? EXIT_PASSED : EXIT_INVALID;
}

/* Tally\timeIt() starts this command, which has the options of "time" and is of no use to people. */
static bool take_time_it(char **words)
{
	bool is_time_it = words[0] && strcmp(words[0], "time-it") == 0;
	if (is_time_it)
		words[0][strlen("time")] = '\0';
	return is_time_it;
}

static enum exit_code execute(const struct arguments *arguments, bool is_time_it, struct error *error)
{
	if (arguments->help || arguments->version || arguments->command == COMMAND_COUNT)
		return explain(arguments, error);
	struct project project = {.arguments = arguments};
	enum exit_code code = EXIT_INVALID;
	if (loop_start(error))
		code = (is_time_it ? command_time_it : commands[arguments->command])(&project, error);
	project_close(&project);
	return code;
}

int main(int count, char **words)
{
	struct arguments arguments;
	struct error error = {0};
	fill_closed_streams();
	tune_malloc();
	launcher_follow();
	json_set_alloc_funcs(allocate_for_json, free);
	keep_descriptors_from_children();
	words += count > 0;
	bool is_time_it = take_time_it(words);
	enum exit_code code =
		arguments_parse(&arguments, words, &error) ? execute(&arguments, is_time_it, &error) : EXIT_INVALID;
	int interrupt = loop_finish();
	/* What failed after an interrupt failed because of it. */
	if (interrupt) {
		fputs("Interrupted.\n", stderr);
	} else if (error.message) {
		char *message = text_escaped(error.message, TEXT_LINES);
		fprintf(stderr, "%s\n", message);
		free(message);
	}
	error_release(&error);
	arguments_release(&arguments);
	/* A shell stops its script only if the command really died of the signal. */
	if (interrupt)
		raise(interrupt);
	return (int)code;
}
