/* The commands and their options. One table drives parsing and help. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "base/strings.h"

enum command {
	COMMAND_RUN,
	COMMAND_TIME,
	COMMAND_WATCH,
	COMMAND_LIST,
	COMMAND_COMPARE,
	COMMAND_ACCEPT,
	COMMAND_PROFILE,
	COMMAND_DIFF,
	COMMAND_BISECT,
	COMMAND_HISTORY,
	COMMAND_HISTORY_IMPORT,
	COMMAND_HISTORY_EXPORT,
	COMMAND_HISTORY_PRUNE,
	COMMAND_REPORT,
	COMMAND_GRAPH,
	COMMAND_REPLAY,
	COMMAND_LOAD,
	COMMAND_MACHINE,
	COMMAND_INIT,
	COMMAND_DOCTOR,
	COMMAND_COMPLETION,
	COMMAND_COUNT
};

/* The strings belong to argv, except those in lists. */
struct arguments {
	enum command command; /* COMMAND_COUNT if there is none */
	struct strings operands;
	bool help;
	bool version;
	char *const *words; /* as they were typed, ended by NULL */
	const char *config;
	const char *history;
	struct strings tags;
	struct strings filters;
	struct strings groups;
	struct strings params;
	struct strings one_liners;
	struct strings setups;
	const char *engine;
	const char *format;
	const char *jobs;
	const char *output;
	const char *against;
	const char *baseline;
	const char *shard;
	const char *on;
	struct strings metrics;
	const char *ci;
	struct strings reports;
	struct strings exports;
	const char *metric;
	const char *sort;
	const char *top;
	const char *min_samples;
	const char *max_time;
	const char *warmup;
	const char *calls;
	const char *samples;
	const char *pause;
	const char *outlier_range;
	const char *save;
	const char *compare;
	const char *rounds;
	const char *seed;
	const char *processes;
	const char *alpha;
	const char *threshold;
	const char *fail_slower;
	const char *cases;
	struct strings chains;
	const char *match;
	const char *every;
	const char *branch;
	struct strings mixes;
	const char *older_than;
	const char *keep_last;
	const char *since;
	const char *instrument;
	const char *run;
	const char *app;
	const char *token;
	const char *method;
	struct strings headers;
	const char *body;
	const char *body_file;
	struct strings statuses;
	const char *http;
	const char *ca_file;
	const char *timeout;
	const char *workers;
	const char *max_connections;
	const char *io_delay;
	const char *phase;
	const char *min_rps;
	const char *max_p99;
	const char *listen;
	const char *expire;
	const char *join;
	struct strings skips;
	struct strings stages;
	const char *disk;
	const char *disk_size;
	const char *network;
	const char *dsn;
	bool own_server;
	bool insecure;
	bool pair;
	bool no_history;
	bool detail;
	bool terse;
	bool scaling;
	bool p_raw;
	bool compare_within;
	bool pick;
	bool serve;
	bool is_quick;
	bool is_long;
	bool native;
	bool strict;
	bool verify;
	bool profile;
	bool accept;
	bool dry_run;
	bool rebaseline;
	bool show_output;
	bool table;
	bool only_tags;
	bool redo;
	bool replays_times;
	bool drift;
	bool superseded;
	bool gone_branches;
	bool include_tagged;
	bool keep_history;
};

struct command_entry {
	const char *name; /* two words for a command within another */
	const char *operands; /* as the usage line shows them */
	const char *summary;
};

enum option_kind {
	OPTION_FLAG,
	OPTION_VALUE,
	OPTION_LIST
};

struct option_entry {
	const char *name;
	size_t field; /* its offset in struct arguments */
	enum option_kind kind;
	unsigned commands; /* a bit for each that takes it */
	const char *value; /* like "<file>", or the choices, like "text|json" */
	const char *help;
};

extern const struct command_entry command_table[COMMAND_COUNT];
extern const struct option_entry option_table[]; /* ends with a nameless entry; a name may have several */

bool option_applies(const struct option_entry *option, enum command command);
bool option_is_given(const struct option_entry *option, const struct arguments *arguments);

/* Adds nothing if the option takes any value. */
void option_choices(const struct option_entry *option, struct strings *choices);

#endif
