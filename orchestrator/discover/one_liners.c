#include "discover/one_liners.h"

#include <fnmatch.h>

#include "base/files.h"
#include "base/path.h"
#include "base/replacement.h"
#include "base/text.h"
#include "discover/discovery.h"
#include "process/message.h"

enum {
	MOST_ONE_LINERS = 999, /* so that their files sort as they were given */
	LONGEST_NAME = 48
};

/* The code on one line, cut short. The caller frees it. */
static char *name_of(const char *code)
{
	static const char SPACES[] = " \t\r\n";
	struct buffer line = {0};
	for (const char *word = code; *(word += strspn(word, SPACES)); word += strcspn(word, SPACES))
		buffer_printf(&line, "%s%.*s", line.length ? " " : "", (int)strcspn(word, SPACES), word);
	struct buffer name = {0};
	text_escape(&name, line.length ? line.bytes : ";", line.length ? line.length : 1, TEXT_LINE);
	text_shorten(&name, LONGEST_NAME);
	buffer_release(&line);
	return buffer_detach(&name);
}

static bool write_source(const char *directory, const char *name, struct buffer *source, struct error *error)
{
	char *path = path_join(directory, name);
	bool written = file_replace(path, source, error);
	free(path);
	buffer_release(source);
	return written;
}

static bool refuse(const json_t *answer, const struct strings *codes, struct error *error)
{
	json_int_t culprit = message_integer(answer, "culprit");
	char *problem = message_string(answer, "problem");
	char *name = culprit >= 0 && (size_t)culprit < codes->count ? name_of(codes->items[culprit]) : NULL;
	if (!problem)
		suite_process_refuse_message(error);
	else if (name)
		error_note(error, "The code \"%s\" %s", name, problem);
	else
		error_note(error, "The code of --setup %s", problem);
	free(name);
	free(problem);
	return false;
}

static json_t *ask_for_sources(const char *directory, struct one_liners one_liners, struct suite_process *process,
	const struct configuration *configuration, struct error *error)
{
	char *setup = strings_join(one_liners.setups, "\n;");
	char *setup_file = path_join(directory, "setup.php");
	struct buffer source = {0};
	buffer_printf(&source, "<?php %s\n;", setup);
	json_t *answer = NULL;
	if (write_source(directory, "setup.php", &source, error)) {
		json_t *members = json_pack("{so so so so}", "bootstrap", message_encode(configuration->bootstrap),
			"setupFile", message_encode(setup_file), "setup", message_encode(setup), "codes",
			message_encode_all(one_liners.codes));
		process->activity = one_liners.setups->count ? xstrdup("The code of --setup") : NULL;
		answer = suite_process_ask(process, message_new("compose", members), NULL, NULL, error);
	}
	free(setup_file);
	free(setup);
	return answer;
}

static bool write_benchmarks(
	const char *directory, const json_t *answer, const struct strings *codes, struct error *error)
{
	const json_t *sources = json_object_get(answer, "sources");
	bool written = json_array_size(sources) == codes->count || refuse(answer, codes, error);
	for (size_t i = 0; written && i < codes->count; i++) {
		char *name = xformat("OneLiner%03zuBench.php", i + 1);
		struct buffer source = {0};
		message_decode(&source, json_array_get(sources, i));
		written = write_source(directory, name, &source, error);
		free(name);
	}
	return written;
}

/* The user has never seen the file that a mistake is in. */
static void blame_code(const struct strings *codes, struct error *error)
{
	for (size_t i = 0; error->message && i < codes->count; i++) {
		char *file = xformat("OneLiner%03zuBench.php:", i + 1);
		const char *place = strstr(error->message, file);
		const char *cause = place ? strchr(place, ' ') : NULL;
		free(file);
		if (!cause)
			continue;
		char *name = name_of(codes->items[i]);
		char *message =
			xformat("The code \"%s\" cannot be measured:%.*s", name, (int)strcspn(cause, "\n"), cause);
		free(error->message);
		error->message = message;
		free(name);
		return;
	}
}

char *one_liners_hide_file(char *location)
{
	if (!location || fnmatch("*/one-liners/OneLiner[0-9][0-9][0-9]Bench.php:*", location, 0) != 0)
		return location;
	char *place = xformat(ONE_LINER_PLACE "%s", strrchr(location, ':'));
	free(location);
	return place;
}

static void rename_cases(const struct cases *cases, const struct strings *codes)
{
	struct strings taken = {0};
	for (size_t i = 0; i < cases->count; i++) {
		struct bench_case *bench_case = cases->items[i];
		char *name = name_of(codes->items[i]);
		char *id = xstrdup(name);
		for (unsigned number = 2; strings_contain(&taken, id); number++) {
			free(id);
			id = xformat("%s (%u)", name, number);
		}
		free(name);
		strings_add(&taken, id);
		free(bench_case->id);
		bench_case->id = id;
		free(bench_case->benchmark->name);
		bench_case->benchmark->name = xstrdup(id);
		json_decref(bench_case->parameters);
		bench_case->parameters = NULL;
		strings_add(&bench_case->benchmark->groups, "one-liners");
	}
	strings_release(&taken);
}

bool one_liners_discover(struct suite *suite, struct one_liners one_liners, struct suite_process *process,
	const struct configuration *configuration, const struct workspace *workspace, struct error *error)
{
	const struct strings *codes = one_liners.codes;
	if (codes->count > MOST_ONE_LINERS)
		return error_set(error, "There are more -e than the limit of %d.", MOST_ONE_LINERS);
	struct strings paths = {0};
	strings_take(&paths, path_join(workspace->path, "one-liners"));
	const char *directory = paths.items[0];
	json_t *answer = directory_make(directory, error)
		? ask_for_sources(directory, one_liners, process, configuration, error)
		: NULL;
	bool found = answer && write_benchmarks(directory, answer, codes, error) &&
		discovery_run(suite, process, configuration, &paths, error) &&
		(suite->cases.count == codes->count || suite_process_refuse_message(error));
	if (found)
		rename_cases(&suite->cases, codes);
	else
		blame_code(codes, error);
	json_decref(answer);
	strings_release(&paths);
	return found;
}
