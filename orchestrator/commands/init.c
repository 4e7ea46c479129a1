#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/files.h"
#include "base/path.h"
#include "base/text.h"
#include "commands/commands.h"
#include "commands/template.h"
#include "commands/workflow.h"
#include "discover/find.h"
#include "discover/phpbench.h"
#include "report/terminal.h"

struct setup {
	const struct installation *installation;
	struct buffer said;
};

struct workflows {
	struct buffer gate;
	struct buffer history; /* empty unless it was asked for */
};

/* A link counts even if it leads nowhere. */
static bool exists(const char *path)
{
	struct stat status;
	return lstat(path, &status) == 0;
}

static bool create(struct setup *setup, const char *path, const struct buffer *contents, struct error *error)
{
	if (exists(path)) {
		buffer_printf(&setup->said, "Left %s as it is.\n", path_shown(path));
		return true;
	}
	char *directory = path_directory(path);
	bool created = directory_make(directory, error) && file_write(path, O_EXCL, contents, error);
	if (created)
		buffer_printf(&setup->said, "Wrote %s.\n", path_shown(path));
	free(directory);
	return created;
}

static bool copy_template(struct setup *setup, const char *name, const char *path, struct error *error)
{
	struct buffer contents = {0};
	bool copied = template_fill(&contents, setup->installation, name, &(struct placeholder){0}, error) &&
		create(setup, path, &contents, error);
	buffer_release(&contents);
	return copied;
}

/* A project that is already set up gets no example: it may have deleted that, or keep its benchmarks elsewhere. */
static bool add_suite(struct setup *setup, struct error *error)
{
	const char *phpbench = exists("tally.php") ? NULL : phpbench_file_in(".");
	if (phpbench) {
		buffer_printf(
			&setup->said, "Tally reads %s and the benchmarks that it names, as they are.\n", phpbench);
		return true;
	}
	struct strings found = {0};
	bool added = !directory_exists("benchmarks") ||
		find_benchmark_files("benchmarks", NULL, FIND_BENCH_FILES, &found, error);
	if (found.count)
		buffer_add(&setup->said, "Left the benchmarks in benchmarks/ as they are.\n");
	else if (added && !exists("tally.php"))
		added = copy_template(setup, "init/ExampleBench.php.in", "benchmarks/ExampleBench.php", error);
	strings_release(&found);
	return added && copy_template(setup, "init/tally.php", "tally.php", error);
}

static bool create_in(
	struct setup *setup, const char *root, const char *name, const struct buffer *contents, struct error *error)
{
	char *path = path_join(root, name);
	bool added = create(setup, path, contents, error);
	free(path);
	return added;
}

static bool add_for_github(struct setup *setup, const char *root, struct workflows *workflows, struct error *error)
{
	return create_in(setup, root, ".github/workflows/tally.yml", &workflows->gate, error) &&
		(!workflows->history.length ||
			create_in(setup, root, ".github/workflows/tally-history.yml", &workflows->history, error));
}

/* GitLab reads one file. If that is there without the job, the job goes into a file for it to include. */
static bool add_for_gitlab(struct setup *setup, const char *root, struct workflows *workflows, struct error *error)
{
	static const char gate[] = ".gitlab/tally.yml";
	static const char history[] = ".gitlab/tally-history.yml";
	char *pipeline = path_join(root, ".gitlab-ci.yml");
	struct buffer old = {0}, missing = {0};
	bool is_there = exists(pipeline), has_history = workflows->history.length;
	bool added = !is_there || file_read(pipeline, SIZE_MAX, &old, error);
	const char *text = buffer_text(&old);
	bool lacks_job = is_there && !text_starts_with(text, "tally:") && !strstr(text, "\ntally:");
	if (has_history && !is_there)
		buffer_printf(&workflows->gate, "\ninclude:\n  - local: %s\n", history);
	added = added && create(setup, pipeline, &workflows->gate, error) &&
		(!lacks_job || create_in(setup, root, gate, &workflows->gate, error)) &&
		(!has_history || create_in(setup, root, history, &workflows->history, error));
	if (lacks_job && !strstr(text, gate))
		buffer_printf(&missing, "    - local: %s\n", gate);
	if (has_history && is_there && !strstr(text, history))
		buffer_printf(&missing, "    - local: %s\n", history);
	if (added && missing.length)
		buffer_printf(&setup->said, "\nAdd this to %s:\n  include:\n%s", path_shown(pipeline), missing.bytes);
	buffer_release(&missing);
	buffer_release(&old);
	free(pipeline);
	return added;
}

static bool add_workflows(struct setup *setup, const char *service, bool keeps_history, struct error *error)
{
	char *here = getcwd(NULL, 0);
	if (!here)
		return error_set(error, "Cannot find the working directory: %s.", strerror(errno));
	char *root = workflow_root(here);
	char *history = xformat("%s-history", service);
	const char *directory = path_within(here, root);
	bool is_github = strcmp(service, "github") == 0;
	struct workflows workflows = {0};
	bool added = workflow_write(&workflows.gate, setup->installation, service, directory, error) &&
		(!keeps_history ||
			workflow_write(&workflows.history, setup->installation, history, directory, error)) &&
		(is_github ? add_for_github : add_for_gitlab)(setup, root, &workflows, error);
	if (added && path_shown(setup->installation->command)[0] == '/')
		buffer_printf(&setup->said, "\nCI may not have %s. Check that path in the workflow.\n",
			setup->installation->command);
	if (added && keeps_history)
		buffer_printf(&setup->said,
			"\nCI keeps the history on the branch tally-history%s.\n"
			"To publish the graph as the project's Pages site, set the CI variable TALLY_PAGES to true.\n",
			is_github ? "" : ": allow the job token to push");
	buffer_release(&workflows.history);
	buffer_release(&workflows.gate);
	free(history);
	free(root);
	free(here);
	return added;
}

static void add_step(struct setup *setup, const char *purpose, const char *arguments)
{
	buffer_printf(&setup->said, "\n%s:\n  ", purpose);
	text_quote_for_shell(&setup->said, setup->installation->command);
	buffer_printf(&setup->said, " %s\n", arguments);
}

static void add_next_steps(struct setup *setup, bool has_workflow)
{
	add_step(setup, "Count the benchmarks", "run");
	if (has_workflow) {
		buffer_add(&setup->said,
			"\nThen commit and push. The report in CI ends with a patch that adds the expected numbers.\n");
		return;
	}
	add_step(setup, "Make their numbers the expected ones", "run --accept");
	add_step(setup, "Or take the numbers from CI, and check every change there", "init --ci=github  # or gitlab");
}

enum exit_code command_init(struct project *project, struct error *error)
{
	const struct arguments *arguments = project->arguments;
	struct setup setup = {.installation = &project->installation};
	bool done = (!arguments->operands.count ||
			    error_set(error, "\"tally init\" takes no arguments. It sets up the working directory.")) &&
		(!arguments->keep_history || arguments->ci || error_set(error, "--keep-history goes with --ci.")) &&
		installation_read(&project->installation, error) && add_suite(&setup, error) &&
		(!arguments->ci || add_workflows(&setup, arguments->ci, arguments->keep_history, error));
	if (done)
		add_next_steps(&setup, arguments->ci);
	struct terminal terminal = terminal_open(stdout);
	struct buffer out = {0};
	text_indent(&out, "", buffer_text(&setup.said));
	buffer_release(&setup.said);
	return terminal_write(&terminal, &out, error) && done ? EXIT_PASSED : EXIT_INVALID;
}
