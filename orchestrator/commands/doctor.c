#include "accept/accept.h"
#include "base/path.h"
#include "base/text.h"
#include "cli/help.h"
#include "commands/gate.h"
#include "discover/discovery.h"
#include "measure/cpus.h"
#include "report/terminal.h"
#include "results/environment.h"

struct doctor {
	struct project *project;
	struct engine engine;
	struct counter counter;
	struct gate gate;
	struct buffer facts;
	struct strings findings;
	bool cannot_run;
};

static void add_fact(struct doctor *doctor, const char *name, const char *value)
{
	buffer_printf(&doctor->facts, "  %-15s", name);
	text_indent(&doctor->facts, "", value && *value ? value : "none");
}

/* Takes the value. */
static void add_made_fact(struct doctor *doctor, const char *name, char *value)
{
	add_fact(doctor, name, value);
	free(value);
}

static void add_path(struct doctor *doctor, const char *name, const char *path)
{
	add_fact(doctor, name, path ? path_shown(path) : NULL);
}

/* Its absence is no finding, since most projects never need it. */
static void add_generator(struct doctor *doctor, const struct installation *installation)
{
	add_path(doctor, "load generator", installation->generator);
	if (installation->why_no_generator)
		text_indent(&doctor->facts, "                 ", installation->why_no_generator);
}

/* One failed step does not hide what the others find. */
static bool examine(struct doctor *doctor, bool (*step)(struct doctor *, struct error *))
{
	struct error error = {0};
	bool passed = step(doctor, &error);
	if (!passed)
		strings_add(&doctor->findings, error.message);
	doctor->cannot_run |= !passed;
	error_release(&error);
	return passed;
}

static bool examine_project(struct doctor *doctor, struct error *error)
{
	const struct project *project = doctor->project;
	bool opened = project_open(doctor->project, error);
	add_path(doctor, "PHP", project->installation.php);
	add_path(doctor, "builds", project->installation.builds);
	add_path(doctor, "tally_hooks", project->installation.hooks ? project->installation.hooks : "from php.ini");
	add_generator(doctor, &project->installation);
	add_path(doctor, "configuration", project->configuration.file);
	add_path(doctor, "autoloader", project->configuration.autoload);
	add_path(doctor, "bootstrap", project->configuration.bootstrap);
	add_made_fact(doctor, "jobs", xformat("%u", cpus_available()));
	return opened;
}

static bool examine_suite(struct doctor *doctor, struct error *error)
{
	struct project *project = doctor->project;
	struct strings paths = {0};
	strings_extend(&paths, &project->selection.paths);
	if (!paths.count)
		discovery_default_paths(&project->configuration, &paths);
	for (size_t i = 0; i < paths.count; i++)
		add_path(doctor, i ? "" : "benchmarks", paths.items[i]);
	strings_release(&paths);
	if (!project_discover(project, error))
		return false;
	size_t without_numbers = 0;
	for (size_t i = 0; i < project->selected.count; i++)
		without_numbers += !project->selected.items[i]->expected.present &&
			!project->selected.items[i]->benchmark->complexity;
	add_made_fact(doctor, "cases",
		xformat("%zu, of which %zu without expected numbers", project->selected.count, without_numbers));
	return accept_check(&project->selected, &project->process, error);
}

static bool examine_servers(struct doctor *doctor, struct error *error)
{
	if (!project_start_counter(doctor->project, &doctor->engine, &doctor->counter, error) ||
		!counter_describe(&doctor->counter, error))
		return false;
	const char *extension = counter_unstripped_extension(&doctor->counter);
	if (extension)
		strings_take(&doctor->findings,
			xformat("The extension %s is loaded and cannot be stripped, so no case would be measured.",
				extension));
	add_fact(doctor, "workers",
		doctor->counter.native.cannot_fork ? "a new process each, since this PHP cannot be forked safely"
						   : "forks of one server");
	return true;
}

static bool examine_engine(struct doctor *doctor, struct error *error)
{
	return counter_await_engine(&doctor->counter, error);
}

static bool examine_environment(struct doctor *doctor, struct error *error)
{
	struct gate *gate = &doctor->gate;
	bool opened = gate_open(gate, environment_describe(doctor->counter.php_build, doctor->engine.name), error);
	add_made_fact(doctor, "tally.lock", lock_names(&gate->lock));
	buffer_add(&doctor->facts, "\nThe cases run in\n");
	const char *key;
	json_t *value;
	json_object_foreach (gate->environment, key, value)
		add_fact(doctor, key, json_string_value(value));
	for (size_t i = 0; i < gate->environment_changes.count; i++)
		strings_take(
			&doctor->findings, xformat("Not as in tally.lock: %s", gate->environment_changes.items[i]));
	char *unknown_name = opened ? gate_unknown_name(gate) : NULL;
	if (unknown_name)
		strings_take(&doctor->findings, unknown_name);
	return opened;
}

enum exit_code command_doctor(struct project *project, struct error *error)
{
	if (!project_read_selection(project, 0, error))
		return EXIT_INVALID;
	struct doctor doctor = {.project = project, .gate = {.project = project}};
	buffer_add(&doctor.facts, "Tally " TALLY_VERSION " uses\n");
	if (examine(&doctor, examine_project)) {
		examine(&doctor, examine_suite);
		if (examine(&doctor, examine_servers)) {
			examine(&doctor, examine_engine);
			examine(&doctor, examine_environment);
		}
	}
	buffer_add(&doctor.facts, doctor.findings.count ? "\nWhat is wrong\n" : "\nNothing is wrong.\n");
	for (size_t i = 0; i < doctor.findings.count; i++)
		text_indent(&doctor.facts, "  ", doctor.findings.items[i]);
	struct terminal terminal = terminal_open(stdout);
	enum exit_code code = doctor.findings.count ? EXIT_FAILED : EXIT_PASSED;
	if (!terminal_write(&terminal, &doctor.facts, error) || doctor.cannot_run)
		code = EXIT_INVALID;
	strings_release(&doctor.findings);
	gate_release(&doctor.gate);
	counter_release(&doctor.counter);
	engine_release(&doctor.engine);
	return code;
}
