/* Each use is written at once, so the list survives a fatal error, a crash and a time limit. */
#include "footprint.h"

#include "php.h"
#include "protocol.h"

#include <fcntl.h>
#include <unistd.h>

#undef snprintf

struct spy {
	const char *function;
	enum protocol_use use;
	uint32_t paths; /* how many of its first arguments */
	zif_handler original;
};

/* These reach the disk without opening a stream or asking a wrapper for a status. */
static struct spy spies[] = {
	{"file_exists", PROTOCOL_USE_READ, 1, NULL},
	{"is_executable", PROTOCOL_USE_READ, 1, NULL},
	{"is_readable", PROTOCOL_USE_READ, 1, NULL},
	{"is_writable", PROTOCOL_USE_READ, 1, NULL},
	{"is_writeable", PROTOCOL_USE_READ, 1, NULL},
	{"readlink", PROTOCOL_USE_READ, 1, NULL},
	{"realpath", PROTOCOL_USE_READ, 1, NULL},
	{"glob", PROTOCOL_USE_MATCH, 1, NULL},
	{"mkdir", PROTOCOL_USE_WRITE, 1, NULL},
	{"rename", PROTOCOL_USE_WRITE, 2, NULL},
	{"rmdir", PROTOCOL_USE_WRITE, 1, NULL},
	{"touch", PROTOCOL_USE_WRITE, 1, NULL},
	{"unlink", PROTOCOL_USE_WRITE, 1, NULL},
	{"exec", PROTOCOL_USE_PROGRAM, 0, NULL},
	{"passthru", PROTOCOL_USE_PROGRAM, 0, NULL},
	{"pcntl_exec", PROTOCOL_USE_PROGRAM, 0, NULL},
	{"popen", PROTOCOL_USE_PROGRAM, 0, NULL},
	{"proc_open", PROTOCOL_USE_PROGRAM, 0, NULL},
	{"shell_exec", PROTOCOL_USE_PROGRAM, 0, NULL},
	{"system", PROTOCOL_USE_PROGRAM, 0, NULL},
};

static const char *directory;
static char list_path[MAXPATHLEN];
static HashTable noted;
static const php_stream_wrapper_ops *plain_files;
static php_stream_wrapper_ops noting_files;
static const php_stream_wrapper_ops *plain_globs;
static php_stream_wrapper_ops noting_globs;
static php_stream_wrapper glob_wrapper;
static zend_string *(*resolve_path)(zend_string *);

/* The list is opened each time: a descriptor that stayed open would be the case's to close. */
static void append(const char *record, size_t size)
{
	int list = open(list_path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0600);
	/* Half a list would pass for a whole one. */
	if (list < 0 || write(list, record, size) != (ssize_t)size) {
		unlink(list_path);
		list_path[0] = '\0';
	}
	if (list >= 0)
		close(list);
}

static void note(enum protocol_use use, const char *path)
{
	char cwd[MAXPATHLEN] = "";
	char record[2 * MAXPATHLEN];
	int saved_errno = errno;
	bool is_relative = path[0] != '/';
	if (!is_relative || VCWD_GETCWD(cwd, sizeof cwd)) {
		size_t length =
			(size_t)snprintf(record, sizeof record, "%c%s%s%s", use, cwd, is_relative ? "/" : "", path);
		if (length < sizeof record && zend_hash_str_add_empty_element(&noted, record, length))
			append(record, length + 1);
	}
	errno = saved_errno;
}

static php_stream *open_file(php_stream_wrapper *wrapper, const char *path, const char *mode, int options,
	zend_string **opened_path, php_stream_context *context STREAMS_DC)
{
	bool is_update = strchr(mode, '+');
	if (mode[0] == 'r' || is_update)
		note(options & STREAM_OPEN_FOR_INCLUDE ? PROTOCOL_USE_LOAD : PROTOCOL_USE_READ, path);
	if (mode[0] != 'r' || is_update)
		note(PROTOCOL_USE_WRITE, path);
	return plain_files->stream_opener(wrapper, path, mode, options, opened_path, context STREAMS_REL_CC);
}

static php_stream *open_directory(php_stream_wrapper *wrapper, const char *path, const char *mode, int options,
	zend_string **opened_path, php_stream_context *context STREAMS_DC)
{
	note(PROTOCOL_USE_LIST, path);
	return plain_files->dir_opener(wrapper, path, mode, options, opened_path, context STREAMS_REL_CC);
}

static php_stream *open_glob(php_stream_wrapper *wrapper, const char *url, const char *mode, int options,
	zend_string **opened_path, php_stream_context *context STREAMS_DC)
{
	const char *scheme_end = strstr(url, "://");
	note(PROTOCOL_USE_MATCH, scheme_end ? scheme_end + strlen("://") : url);
	return plain_globs->dir_opener(wrapper, url, mode, options, opened_path, context STREAMS_REL_CC);
}

static int stat_file(php_stream_wrapper *wrapper, const char *path, int flags, php_stream_statbuf *status,
	php_stream_context *context)
{
	note(PROTOCOL_USE_READ, path);
	return plain_files->url_stat(wrapper, path, flags, status, context);
}

static void note_below(const char *folder, size_t length, const char *name)
{
	char path[MAXPATHLEN];
	if (length && (size_t)snprintf(path, sizeof path, "%.*s/%s", (int)length, folder, name) < sizeof path)
		note(PROTOCOL_USE_READ, path);
}

/* PHP looks along include_path, and then beside the running script. */
static void note_search(const char *name)
{
	for (const char *at = PG(include_path); at && *at;) {
		size_t length = strcspn(at, ":");
		note_below(at, length, name);
		at += length + (at[length] != '\0');
	}
	const char *script = zend_get_executed_filename();
	if (script[0] == '/')
		note_below(script, (size_t)(strrchr(script, '/') - script), name);
}

/* Only here is a path seen before its links are followed. */
static zend_string *resolve_included_path(zend_string *path)
{
	note(PROTOCOL_USE_READ, ZSTR_VAL(path));
	if (ZSTR_VAL(path)[0] != '/' && !strstr(ZSTR_VAL(path), "://"))
		note_search(ZSTR_VAL(path));
	return resolve_path(path);
}

static ZEND_NAMED_FUNCTION(call_and_note)
{
	const struct spy *spy = spies;
	while (strcmp(spy->function, ZSTR_VAL(EX(func)->common.function_name)) != 0)
		spy++;
	if (!spy->paths)
		note(spy->use, "/");
	spy->original(INTERNAL_FUNCTION_PARAM_PASSTHRU);
	/* By now a path that was given as an object has become a string. */
	for (uint32_t i = 1; i <= MIN(spy->paths, ZEND_NUM_ARGS()); i++)
		if (Z_TYPE_P(ZEND_CALL_ARG(execute_data, i)) == IS_STRING)
			note(spy->use, Z_STRVAL_P(ZEND_CALL_ARG(execute_data, i)));
}

static void place_spy(struct spy *spy)
{
	zend_function *function = zend_hash_str_find_ptr(CG(function_table), spy->function, strlen(spy->function));
	if (!function || function->type != ZEND_INTERNAL_FUNCTION)
		return; /* it is in disable_functions, or its extension is missing */
	spy->original = function->internal_function.handler;
	function->internal_function.handler = call_and_note;
}

/* GlobIterator uses this wrapper too. PHP's own is constant, so a copy takes its place. */
static void spy_on_globs(void)
{
	zval *registered = zend_hash_str_find(php_stream_get_url_stream_wrappers_hash_global(), ZEND_STRL("glob"));
	if (!registered)
		return;
	glob_wrapper = *(const php_stream_wrapper *)Z_PTR_P(registered);
	plain_globs = glob_wrapper.wops;
	noting_globs = *plain_globs;
	noting_globs.dir_opener = open_glob;
	glob_wrapper.wops = &noting_globs;
	Z_PTR_P(registered) = &glob_wrapper;
}

void footprint_prepare(void)
{
	directory = getenv(PROTOCOL_FOOTPRINT_VARIABLE);
}

void footprint_begin(void)
{
	if (!directory)
		return;
	(void)snprintf(list_path, sizeof list_path, "%s/%d" PROTOCOL_FOOTPRINT_SUFFIX, directory, getpid());
	unlink(list_path);
	zend_hash_init(&noted, 0, NULL, NULL, true);
	/* What opcache.preload compiled in the server, no worker opens. */
	const char *preloaded = zend_ini_string(ZEND_STRL("opcache.preload"), false);
	if (preloaded && *preloaded)
		note(PROTOCOL_USE_PRELOAD, preloaded);
	append("", 0);

	plain_files = php_plain_files_wrapper.wops;
	noting_files = *plain_files;
	noting_files.stream_opener = open_file;
	noting_files.dir_opener = open_directory;
	noting_files.url_stat = stat_file;
	php_plain_files_wrapper.wops = &noting_files;
	spy_on_globs();
	resolve_path = zend_resolve_path;
	zend_resolve_path = resolve_included_path;
	for (size_t i = 0; i < sizeof spies / sizeof *spies; i++)
		place_spy(&spies[i]);
}
