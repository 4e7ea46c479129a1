/* What the extension and the orchestrator agree on. The messages are listed in docs/development.md. */
#ifndef TALLY_PROTOCOL_H
#define TALLY_PROTOCOL_H

/* In every message, as "version". php-lib/Process/Channel.php has the same number. */
#define PROTOCOL_VERSION 1

/*
 * The descriptors that a PHP process starts with. Its command line names files by these, as
 * /proc/self/fd/N, so that no path of the user's moves its stack.
 */
#define PROTOCOL_CHANNEL_FD 3
#define PROTOCOL_SETTINGS_FD 4 /* a directory: the ini files, and the file "environment" */
#define PROTOCOL_LIBRARY_FD 5 /* php-lib/ */
#define PROTOCOL_HOOKS_FD 6 /* this extension */
#define PROTOCOL_ENGINE_FD 7 /* the engine's directory */
#define PROTOCOL_FD_COUNT 8

#define PROTOCOL_NUMBER_TEXT(number) #number
#define PROTOCOL_PATH(fd) "/proc/self/fd/" PROTOCOL_NUMBER_TEXT(fd)

/* A request to fork is one byte that carries two descriptors: the worker's channel and its output. */
#define PROTOCOL_FORK_FDS 2

/*
 * With a directory in this variable, the suite process or each worker of a server lists there, in "<pid>.files", the
 * files that it uses. A record is a use, an absolute path and a NUL.
 */
#define PROTOCOL_FOOTPRINT_VARIABLE "TALLY_FOOTPRINTS"
#define PROTOCOL_FOOTPRINT_SUFFIX ".files"

enum protocol_use {
	PROTOCOL_USE_LOAD = 'L',
	PROTOCOL_USE_READ = 'R', /* or looked for */
	PROTOCOL_USE_LIST = 'D',
	PROTOCOL_USE_MATCH = 'G',
	PROTOCOL_USE_WRITE = 'W',
	PROTOCOL_USE_PROGRAM = 'X', /* it started one; the path means nothing */
	PROTOCOL_USE_PRELOAD = 'P',
};

#define PROTOCOL_MAX_WORKERS 1024
#define PROTOCOL_MAX_VARIABLES 256

#endif
