#include "environment.h"

#include "php.h"
#include "php_globals.h"
#include "protocol.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
	/* Linux's limit for one variable. The odd number of lines spreads the places over the caches' sets. */
	TEXT_SIZE = 128 * 1024 + 3 * 64,
	/* With this much room a superglobal does not grow when one more variable is set. */
	SUPERGLOBAL_SIZE = 64,
};

union placed_string {
	zend_string string;
	char room[TEXT_SIZE];
};

struct variable {
	char entry[TEXT_SIZE];
	union placed_string name;
	union placed_string value;
};

struct environment {
	char *entries[PROTOCOL_MAX_VARIABLES + 1];
	struct variable variables[PROTOCOL_MAX_VARIABLES];
	char file[PROTOCOL_MAX_VARIABLES * TEXT_SIZE];
};

/* With this many references PHP never changes or frees the string. */
static void place_string(zend_string *string, const char *text, size_t length)
{
	GC_SET_REFCOUNT(string, 1U << 30);
	GC_TYPE_INFO(string) = GC_STRING | (IS_STR_PERSISTENT << GC_FLAGS_SHIFT);
	ZSTR_LEN(string) = length;
	memcpy(ZSTR_VAL(string), text, length);
}

/* The file holds "NAME=value" entries, each ended by a NUL. */
static bool load(struct environment *environment)
{
	int file = openat(PROTOCOL_SETTINGS_FD, "environment", O_RDONLY | O_CLOEXEC);
	if (file < 0)
		return false;
	ssize_t size = read(file, environment->file, sizeof environment->file - 1);
	close(file);
	const char *entry = environment->file;
	for (size_t i = 0; i < PROTOCOL_MAX_VARIABLES && entry < environment->file + size; i++) {
		struct variable *variable = &environment->variables[i];
		size_t length = strlen(entry);
		size_t name_length = strcspn(entry, "=");
		environment->entries[i] = memcpy(variable->entry, entry, length + 1);
		place_string(&variable->name.string, entry, name_length);
		place_string(&variable->value.string, entry + name_length + 1, length - name_length - 1);
		entry += length + 1;
	}
	return size >= 0;
}

/*
 * PHP loads extensions with RTLD_DEEPBIND, so the name environ means libc's variable here. Unless PHP was compiled
 * with -fPIC, everything else uses a copy of it in the program.
 */
static char ***process_environ(void)
{
	return dlsym(dlopen(NULL, RTLD_LAZY), "environ");
}

static void refresh_superglobal(struct environment *environment, const char *name, int track)
{
	zend_is_auto_global_str(name, strlen(name));
	HashTable *table = Z_ARRVAL(PG(http_globals)[track]);
	HT_ALLOW_COW_VIOLATION(table);
	bool had_environment = false; /* variables_order may leave it out */
	for (char **entry = *process_environ(); *entry; entry++)
		had_environment |= zend_hash_str_del(table, *entry, strcspn(*entry, "=")) == SUCCESS;
	if (!had_environment)
		return;
	zend_hash_extend(table, SUPERGLOBAL_SIZE, false);
	for (size_t i = 0; environment->entries[i]; i++) {
		zval value;
		ZVAL_NEW_STR(&value, &environment->variables[i].value.string);
		zend_hash_update(table, &environment->variables[i].name.string, &value);
	}
}

bool environment_install(void)
{
	struct environment *environment = mmap(
		NULL, sizeof *environment, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
	if (environment == MAP_FAILED || !load(environment))
		return false;
	refresh_superglobal(environment, "_SERVER", TRACK_VARS_SERVER);
	refresh_superglobal(environment, "_ENV", TRACK_VARS_ENV);
	*process_environ() = environment->entries;
	return true;
}
