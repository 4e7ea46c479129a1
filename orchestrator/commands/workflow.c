#include "commands/workflow.h"

#include <unistd.h>

#include "base/path.h"
#include "base/text.h"
#include "commands/template.h"
#include "process/child.h"

#define BUILD_PACKAGES " valgrind libuv1-dev libjansson-dev libsqlite3-dev"

static const char BUILD_STEP[] = "      - name: Install what Tally builds itself with\n"
				 "        run: |\n"
				 "          sudo apt-get update\n"
				 "          sudo apt-get install -y --no-install-recommends" BUILD_PACKAGES "\n";

char *workflow_root(const char *working_directory)
{
	char *root = path_repository(working_directory);
	return root ? root : xstrdup(working_directory);
}

/* Tally may have a Composer project of its own, as in tools/tally/vendor/bin/tally. */
static void add_install(struct buffer *out, const char *command)
{
	static const char install[] = "composer install --no-interaction --no-progress";
	static const char binary[] = "/vendor/bin/tally";
	char *own =
		xformat("%.*s", text_ends_with(command, binary) ? (int)(strlen(command) - strlen(binary)) : 0, command);
	bool has_own = *own && *own != '/' && strcmp(own, ".") != 0;
	if (!has_own || access("composer.json", F_OK) == 0)
		buffer_printf(out, "%s%s", install, has_own ? " && " : "");
	if (has_own) {
		buffer_printf(out, "%s --working-dir=", install);
		text_quote_for_shell(out, own);
	}
	free(own);
}

/* The templates have it within YAML's single quotes. */
static void add_prefix(struct buffer *out, const char *directory)
{
	for (const char *at = directory; *at; at++)
		buffer_repeat(out, *at, *at == '\'' ? 2 : 1);
	buffer_add(out, *directory ? "/" : "");
}

static bool ask_php_version(const char *php, struct buffer *version, struct error *error)
{
	static const char code[] = "echo PHP_MAJOR_VERSION, '.', PHP_MINOR_VERSION, '.', PHP_RELEASE_VERSION;";
	return (child_run((const char *[]){php, "-n", "-r", code, NULL}, version) &&
		       strchr(buffer_text(version), '.')) ||
		error_set(error, "Cannot ask %s for its version.", php);
}

/* The job's machine and PHP count, and not those that run this. */
static bool job_needs_no_build(const struct installation *installation)
{
	static const char code[] = "require $argv[1] . '/php-lib/Launcher/autoload.php';"
				   "exit(Tally\\Launcher\\Release::servesUsualPhp($argv[1], 'linux-x86_64') ? 0 : 1);";
	struct buffer output = {0};
	bool is_served =
		child_run((const char *[]){installation->php, "-n", "-r", code, installation->home, NULL}, &output);
	buffer_release(&output);
	return is_served;
}

/* Both services save the history with one script. It starts where its placeholder stands, within a block of YAML. */
static bool add_saving(struct buffer *out, const struct installation *installation, const char *workflow,
	const char *tally, struct error *error)
{
	if (!text_ends_with(workflow, "-history"))
		return true;
	struct buffer script = {0};
	bool filled = template_fill(&script, installation, "init/save-history.sh.in",
		(const struct placeholder[]){{"@TALLY@", tally}, {0}}, error);
	for (const char *at = buffer_text(&script); *at && at[1]; at++) {
		buffer_append(out, at, 1);
		buffer_repeat(out, ' ', *at != '\n' ? 0 : text_starts_with(workflow, "github") ? 10 : 6);
	}
	buffer_release(&script);
	return filled;
}

bool workflow_write(struct buffer *out, const struct installation *installation, const char *workflow,
	const char *directory, struct error *error)
{
	struct buffer version = {0}, tally = {0}, install = {0}, prefix = {0}, saving = {0};
	if (!ask_php_version(installation->php, &version, error)) {
		buffer_release(&version);
		return false;
	}
	text_quote_for_shell(&tally, path_shown(installation->command));
	add_install(&install, path_shown(installation->command));
	add_prefix(&prefix, directory);
	char *minor = xformat("%.*s", (int)(strrchr(version.bytes, '.') - version.bytes), version.bytes);
	char *name = xformat("init/%s.yml", workflow);
	bool filled = add_saving(&saving, installation, workflow, tally.bytes, error);
	bool is_built = job_needs_no_build(installation);
	const struct placeholder placeholders[] = {{"@PHP@", version.bytes}, {"@PHP_MINOR@", minor},
		{"@TALLY@", tally.bytes}, {"@INSTALL@", install.bytes}, {"@PREFIX@", buffer_text(&prefix)},
		{"@BUILD_STEP@\n", is_built ? "" : BUILD_STEP}, {"@BUILD_PACKAGES@", is_built ? "" : BUILD_PACKAGES},
		{"@SAVE@", buffer_text(&saving)}, {0}};
	filled = filled && template_fill(out, installation, name, placeholders, error);
	free(name);
	free(minor);
	buffer_release(&saving);
	buffer_release(&prefix);
	buffer_release(&install);
	buffer_release(&tally);
	buffer_release(&version);
	return filled;
}
