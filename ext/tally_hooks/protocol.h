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

#define PROTOCOL_MAX_WORKERS 1024
#define PROTOCOL_MAX_VARIABLES 256

#endif
