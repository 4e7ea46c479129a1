#include "load/own_server.h"

#include <sys/param.h>
#include <unistd.h>

#include "base/path.h"
#include "base/text.h"
#include "measure/cpus.h"
#include "process/ini.h"
#include "process/loop.h"

enum {
	FEWEST_PROCESSES = 4,
	START_SECONDS = 60,
	TOKEN_BYTES = 24
};

static const char *const slowing_extensions[] = {"xdebug", "pcov"};

static const char *const ini_entries[] = {
	"opcache.enable=1",
	/* Otherwise opcache passes over the files of a package that was installed a moment ago. */
	"opcache.file_update_protection=0",
	"opcache.validate_timestamps=0",
	/* What php.ini has for the user's own application must not run here, nor shut the routes out. */
	"opcache.preload=",
	"opcache.file_cache=",
	"opcache.file_cache_only=0",
	"auto_prepend_file=",
	"auto_append_file=",
	"open_basedir=",
	"session.auto_start=0",
	"display_errors=0",
	"log_errors=1",
	"error_log=",
};

static const char *const withheld_variables[] = {"PHP_INI_SCAN_DIR=", "TALLY_LOAD_", "PHP_CLI_SERVER_WORKERS="};

/* The user's PHP with the user's ini files, up to the arguments that say what it is to do. */
static bool begin_recipe(
	struct recipe *recipe, const struct installation *installation, const char *directory, struct error *error)
{
	strings_add_all(&recipe->arguments, (const char *[]){installation->php, "-c", "/dev/null"}, 3);
	for (size_t i = 0; i < COUNT_OF(ini_entries); i++)
		strings_add_all(&recipe->arguments, (const char *[]){"-d", ini_entries[i]}, 2);
	variables_inherit(&recipe->environment, withheld_variables, COUNT_OF(withheld_variables));
	strings_add(&recipe->environment, "PHP_INI_SCAN_DIR=" PROTOCOL_PATH(PROTOCOL_SETTINGS_FD));
	strings_take(&recipe->environment, xformat("TALLY_LOAD_DATABASE=%s/routes.sqlite", directory));
	recipe->files[PROTOCOL_SETTINGS_FD] = xstrdup(directory);

	struct strings stripped = {0};
	struct buffer ini_text = {0};
	strings_add_all(&stripped, slowing_extensions, COUNT_OF(slowing_extensions));
	bool copied = ini_copy(installation->ini_files, &stripped, directory, &ini_text, error);
	buffer_release(&ini_text);
	strings_release(&stripped);
	return copied;
}

static bool wait_for_start(uint64_t deadline, struct error *error)
{
	return loop_wait(deadline, error) &&
		(uv_hrtime() < deadline || error_set(error, "PHP's server did not start within %d s.", START_SECONDS));
}

static bool fail_with_output(const struct child *child, struct error *error)
{
	char *how = ending_describe(&child->ending);
	char *output = capture_text(&child->link.output);
	error_note(
		error, "Cannot serve the standard routes: PHP %s%s%s", how, output ? ":\n" : ".", output ? output : "");
	free(output);
	free(how);
	return false;
}

/* The script writes to the channel only to say what this PHP lacks. */
static bool make_database(const struct recipe *php, const char *home, struct error *error)
{
	struct recipe recipe;
	struct child child;
	recipe_copy(&recipe, php);
	strings_take(&recipe.arguments, path_join(home, "php-lib/entry/routes-database.php"));
	uint64_t deadline = loop_deadline_in(START_SECONDS);
	bool made = child_start(&child, &recipe, error);
	while (made && !child.ending.happened)
		made = wait_for_start(deadline, error);
	if (made && child.link.received.length)
		made = error_set(error, "%s", buffer_text(&child.link.received));
	if (made && (child.ending.code || child.ending.signal))
		made = fail_with_output(&child, error);
	child_stop(&child);
	recipe_release(&recipe);
	return made;
}

static bool make_token(struct own_server *server, struct error *error)
{
	unsigned char bytes[TOKEN_BYTES];
	int status = uv_random(NULL, NULL, bytes, sizeof bytes, 0, NULL);
	if (status)
		return error_set(error, "Cannot make a token: %s.", uv_strerror(status));
	struct buffer token = {0};
	for (size_t i = 0; i < sizeof bytes; i++)
		buffer_printf(&token, "%02x", bytes[i]);
	server->token = buffer_detach(&token);
	return true;
}

/* Once it listens, PHP prints "PHP 8.2.1 Development Server (http://127.0.0.1:40123) started". */
static char *announced_url(const struct capture *output)
{
	static const char before[] = "Development Server (";
	char *text = capture_text(output);
	const char *start = text ? strstr(text, before) : NULL;
	const char *end = start ? strstr(start, ") started") : NULL;
	char *url = end ? xformat("%.*s", (int)(end - start - strlen(before)), start + strlen(before)) : NULL;
	free(text);
	return url;
}

static bool serve(
	struct own_server *server, struct recipe *recipe, const char *home, const char *address, struct error *error)
{
	/* The first process serves too, beside the workers that it forks. */
	unsigned processes = MAX(cpus_available(), FEWEST_PROCESSES);
	strings_take(&recipe->environment, xformat("PHP_CLI_SERVER_WORKERS=%u", processes - 1));
	strings_take(&recipe->environment, xformat("TALLY_LOAD_TOKEN=%s", server->token));
	/* -q drops the log of requests. The script answers every request, so no file below -t is ever served. */
	strings_add_all(&recipe->arguments, (const char *[]){"-q", "-t", recipe->files[PROTOCOL_SETTINGS_FD], "-S"}, 4);
	strings_take(&recipe->arguments, strchr(address, ':') ? xformat("[%s]:0", address) : xformat("%s:0", address));
	strings_take(&recipe->arguments, path_join(home, "php-lib/entry/routes.php"));

	uint64_t deadline = loop_deadline_in(START_SECONDS);
	bool running = child_start(&server->child, recipe, error);
	while (running && !server->url) {
		running = wait_for_start(deadline, error) &&
			(!server->child.ending.happened || fail_with_output(&server->child, error));
		server->url = announced_url(&server->child.link.output);
	}
	return running;
}

bool own_server_start(struct own_server *server, const struct installation *installation,
	const struct workspace *workspace, const char *address, struct error *error)
{
	*server = (struct own_server){0};
	struct recipe recipe = {0};
	char *directory = path_join(workspace->path, "routes");
	bool started = begin_recipe(&recipe, installation, directory, error) &&
		make_database(&recipe, installation->home, error) && make_token(server, error) &&
		serve(server, &recipe, installation->home, address ? address : "127.0.0.1", error);
	free(directory);
	recipe_release(&recipe);
	return started;
}

void own_server_stop(struct own_server *server)
{
	child_stop(&server->child);
	free(server->url);
	free(server->token);
	*server = (struct own_server){0};
}
