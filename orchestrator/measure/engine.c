#include "measure/engine.h"

#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

#include "base/files.h"
#include "base/path.h"
#include "base/text.h"

enum {
	OLDEST_MAJOR = 3,
	OLDEST_MINOR = 19,
	LARGEST_FILE = 1 << 30
};

/* Changes when the engine counts the same program differently. */
#define ENGINE_MODEL "1"
#define TEXT_OF(macro) PROTOCOL_NUMBER_TEXT(macro)

static const char *const suffixes[] = {[ENGINE_PROFILE] = "out",
	[ENGINE_LOG] = "log",
	[ENGINE_LEDGER] = "out.calls",
	[ENGINE_SPARE_CORE] = "out.spare"};

static const char *const common_options[] = {
	"-q",
	"--command-line-only=yes", /* or ~/.valgrindrc and VALGRIND_OPTS would add to these */
	"--vgdb=no",
	"--sigill-diagnostics=yes",
	"--run-libc-freeres=no",
	"--run-cxx-freeres=no",
	"--instr-atstart=no",
	"--collect-atstart=no",
};

static const char *const callgrind_options[] = {
	"--tool=callgrind",
	"--I1=32768,8,64",
	"--D1=32768,8,64",
	"--LL=8388608,16,64",
	"--combine-dumps=yes",
	"--dump-line=no",
	"--collect-systime=yes",
};

/* The server's own environment has no PATH. */
static char *find_on_path(const char *name)
{
	const char *search = getenv("PATH");
	return program_find(name, search ? search : "/usr/local/bin:/usr/bin");
}

/* Debian's valgrind is a script that adds variables, which move PHP's heap and so the numbers. Takes the path. */
static char *skip_wrapper(char *path)
{
	char *program = path ? xformat("%s.bin", path) : NULL;
	bool is_wrapped = program && access(program, X_OK) == 0;
	free(is_wrapped ? path : program);
	return is_wrapped ? program : path;
}

static bool is_new_enough(const char *version)
{
	char *rest;
	long major = strtol(version, &rest, 10);
	return major > OLDEST_MAJOR ||
		(major == OLDEST_MAJOR && *rest == '.' && strtol(rest + 1, NULL, 10) >= OLDEST_MINOR);
}

static bool find_callgrind(struct engine *engine, struct error *error)
{
	struct buffer answer = {0};
	engine->program = skip_wrapper(find_on_path("valgrind"));
	bool answered = engine->program &&
		child_run((const char *[]){engine->program, "--command-line-only=yes", "--version", NULL}, &answer) &&
		text_starts_with(buffer_text(&answer), "valgrind-");
	buffer_truncate(&answer, strcspn(buffer_text(&answer), "\r\n"));
	const char *version = answered ? answer.bytes + strlen("valgrind-") : "";
	if (is_new_enough(version)) {
		engine->name = xformat("callgrind %s", version);
	} else {
		char *found = !engine->program ? xstrdup("there is no valgrind on PATH")
			: answered	       ? xformat("%s is %s", engine->program, version)
					       : xformat("%s does not tell its version", engine->program);
		error_note(error, "--engine=callgrind needs Valgrind %d.%d or later, but %s.", OLDEST_MAJOR,
			OLDEST_MINOR, found);
		free(found);
	}
	buffer_release(&answer);
	return engine->name;
}

bool engine_find(struct engine *engine, struct error *error)
{
	if (engine->is_callgrind && engine->attribution)
		return error_set(error, "Profiles need Tally's own engine. Leave out --engine=callgrind.");
	if (engine->is_callgrind)
		return find_callgrind(engine, error);
	engine->program = path_join(engine->installation->builds, "engine/tally-engine");
	engine->name = xstrdup("tally " ENGINE_MODEL " on Valgrind " TEXT_OF(VALGRIND_VERSION_NUMBER));
	return access(engine->program, X_OK) == 0 ||
		error_set(error, "The engine %s cannot be run. \"make codspeed\" builds it.", engine->program);
}

void engine_release(struct engine *engine)
{
	free(engine->program);
	free(engine->name);
	engine->program = engine->name = NULL;
}

/* Servers share translations only if they make the same ones. */
char *engine_translations_path(const struct engine *engine)
{
	return xformat("%s/translations-%d-%d", engine->workspace->path, engine->simulates_caches, engine->attribution);
}

/* In these options %p is the process's id, so a percent sign of the path is doubled. */
static char *file_option(const struct engine *engine, const char *option, enum engine_file which)
{
	struct buffer text = {0};
	buffer_printf(&text, "%s=", option);
	for (const char *at = engine->workspace->path; *at; at++)
		buffer_repeat(&text, *at, *at == '%' ? 2 : 1);
	buffer_printf(&text, "/%%p.%s", suffixes[which]);
	return buffer_detach(&text);
}

void engine_wrap(const struct engine *engine, struct recipe *recipe)
{
	struct strings arguments = {0};
	strings_add(&arguments, engine->program);
	strings_add_all(&arguments, common_options, COUNT_OF(common_options));
	strings_add(&arguments, engine->simulates_caches ? "--cache-sim=yes" : "--cache-sim=no");
	strings_take(&arguments, file_option(engine, "--callgrind-out-file", ENGINE_PROFILE));
	strings_take(&arguments, file_option(engine, "--log-file", ENGINE_LOG));
	strings_add(&recipe->environment, "TMPDIR=" PROTOCOL_PATH(PROTOCOL_SETTINGS_FD));
	if (engine->is_callgrind) {
		strings_add_all(&arguments, callgrind_options, COUNT_OF(callgrind_options));
	} else {
		strings_add(&arguments, "--tool=tally");
		if (engine->attribution)
			strings_add(&arguments,
				engine->attribution == ATTRIBUTE_TO_PHP ? "--attribute=php" : "--attribute=native");
		/* Each fork clears the records of all possible threads. Valgrind's 500 cost a small case a tenth of its
		 * time. */
		strings_add(&arguments, "--max-threads=130");
		char *translations = engine_translations_path(engine);
		strings_take(&arguments, xformat("--translations-file=%s", translations));
		free(translations);
		strings_add(&recipe->environment, "VALGRIND_LIB=" PROTOCOL_PATH(PROTOCOL_ENGINE_FD));
		recipe->files[PROTOCOL_ENGINE_FD] = path_directory(engine->program);
	}
	strings_extend(&arguments, &recipe->arguments);
	strings_release(&recipe->arguments);
	recipe->arguments = arguments;
}

static char *path_of(const struct engine *engine, pid_t pid, enum engine_file which)
{
	return xformat("%s/%d.%s", engine->workspace->path, pid, suffixes[which]);
}

bool engine_read_file(
	const struct engine *engine, pid_t pid, enum engine_file which, struct buffer *contents, struct error *error)
{
	char *path = path_of(engine, pid, which);
	bool read = file_read(path, LARGEST_FILE, contents, error);
	free(path);
	return read;
}

void engine_offer_spare_core(const struct engine *engine, pid_t pid)
{
	struct error ignored = {0};
	char *path = path_of(engine, pid, ENGINE_SPARE_CORE);
	file_write(path, O_TRUNC, &(struct buffer){0}, &ignored);
	error_release(&ignored);
	free(path);
}

void engine_remove_files(const struct engine *engine, pid_t pid)
{
	for (size_t which = 0; which < COUNT_OF(suffixes); which++) {
		char *path = path_of(engine, pid, (enum engine_file)which);
		unlink(path);
		free(path);
	}
}

char *engine_explain_death(const struct engine *engine, pid_t pid, const struct ending *ending)
{
	struct buffer log = {0};
	struct error ignored = {0};
	engine_read_file(engine, pid, ENGINE_LOG, &log, &ignored);
	const char *text = buffer_text(&log);
	const char *unknown = strstr(text, "unhandled instruction");
	const char *complaint = strstr(text, "algrind: ");
	char *explanation = NULL;
	if (unknown)
		explanation =
			xformat("It ran an instruction that Valgrind does not know (%.*s). Use builds of PHP and its "
				"libraries that need no AVX-512 or -march=native.",
				(int)strcspn(unknown, "\n"), unknown);
	else if (complaint && ending->signal != SIGKILL)
		explanation = xformat("V%.*s", (int)strcspn(complaint, "\n"), complaint);
	error_release(&ignored);
	buffer_release(&log);
	return explanation;
}
