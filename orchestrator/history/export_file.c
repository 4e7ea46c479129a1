#include "history/export_file.h"

#include <errno.h>

#include "base/json.h"
#include "base/text.h"
#include "history/record_json.h"
#include "process/message.h"
#include "results/file.h"

enum {
	EXPORT_VERSION = 1,
	LONGEST_LINE = 256 << 20,
	LARGEST_RUN = 1 << 30,
	MOST_RUN_VALUES = 3 * RESULTS_MOST_VALUES
};

static void add_line(struct buffer *out, json_t *value)
{
	/* Jansson's own precision is the one that reads back as the same double. */
	char *text = json_dumps(value, JSON_COMPACT);
	buffer_printf(out, "%s\n", text);
	free(text);
	json_decref(value);
}

void export_add_start(struct buffer *out)
{
	add_line(out, json_pack("{ss si}", "format", EXPORT_FORMAT, "version", EXPORT_VERSION));
}

void export_add_record(struct buffer *out, const struct record *record)
{
	add_line(out,
		json_pack("{so sI}", "run", run_facts_to_json(&record->facts), "cases",
			(json_int_t)record->results.count));
	for (size_t i = 0; i < record->results.count; i++)
		add_line(out, result_to_json(&record->results.items[i], record->facts.instrument));
}

void export_add_end(struct buffer *out, size_t runs)
{
	add_line(out, json_pack("{sI}", "runs", (json_int_t)runs));
}

struct reader {
	FILE *stream;
	struct buffer line;
	size_t line_number;
	bool is_within; /* between the first line of an export and its last */
	bool has_ended;
	json_int_t runs; /* of this export */
	struct record record;
	json_t *ids; /* of the record; NULL between runs */
	json_int_t cases_left;
	size_t run_bytes;
	size_t run_values;
};

/* getline() would take a line of any length. */
static bool read_line(struct reader *reader, struct error *problem)
{
	char chunk[4096];
	size_t length = 0;
	int byte = 0;
	buffer_truncate(&reader->line, 0);
	reader->line_number++;
	while (reader->line.length <= LONGEST_LINE && (byte = getc_unlocked(reader->stream)) != EOF && byte != '\n') {
		chunk[length++] = (char)byte;
		if (length == sizeof chunk) {
			buffer_append(&reader->line, chunk, length);
			length = 0;
		}
	}
	buffer_append(&reader->line, chunk, length);
	if (ferror(reader->stream))
		return error_set(problem, "it cannot be read: %s", strerror(errno));
	if (reader->line.length > LONGEST_LINE)
		return error_set(problem, "it is longer than the limit of %d MiB", LONGEST_LINE >> 20);
	return byte != EOF || reader->line.length;
}

/* NULL for an empty line too. */
static json_t *parse_line(struct reader *reader, struct error *problem)
{
	const char *start = text_skip_byte_order_mark(buffer_text(&reader->line));
	size_t length = reader->line.length - (size_t)(start - buffer_text(&reader->line));
	if (strspn(start, " \t\r") == length)
		return NULL;
	reader->run_bytes += length;
	reader->run_values += json_count_values(start, length);
	if (reader->run_bytes > LARGEST_RUN || reader->run_values > MOST_RUN_VALUES) {
		error_note(problem, "its run is past the limit of %d MiB or %d JSON values", LARGEST_RUN >> 20,
			MOST_RUN_VALUES);
		return NULL;
	}
	json_error_t syntax;
	json_t *value = json_read_strictly(start, length, &syntax);
	if (!value)
		error_note(problem, "it is cut short, damaged or not one line of JSON");
	return value;
}

static bool take_start(struct reader *reader, const json_t *line, struct error *problem)
{
	const char *format = json_string_value(json_object_get(line, "format"));
	json_int_t version = message_integer(line, "version");
	if (!format || strcmp(format, EXPORT_FORMAT) != 0 || version < EXPORT_VERSION)
		return error_set(problem, "it is not the first line of \"tally history export\"");
	reader->is_within = true;
	reader->runs = 0;
	return version == EXPORT_VERSION || error_set(problem, "it was written by a newer Tally");
}

static bool take_end(struct reader *reader, const json_t *line, struct error *problem)
{
	reader->is_within = false;
	reader->has_ended = true;
	const json_t *runs = json_object_get(line, "runs");
	if (!json_is_integer(runs))
		return error_set(problem, "it is neither a run nor the end of the export");
	return json_integer_value(runs) == reader->runs ||
		error_set(problem, "it says \"runs\":%lld, but %lld came before it", json_integer_value(runs),
			reader->runs);
}

static bool take_line(struct reader *reader, const json_t *line, struct error *problem)
{
	if (!reader->is_within)
		return take_start(reader, line, problem);
	if (reader->ids) {
		reader->cases_left--;
		return record_add_from_json(&reader->record, line, reader->ids, problem);
	}
	if (!json_object_get(line, "run"))
		return take_end(reader, line, problem);
	reader->runs++;
	reader->ids = json_object();
	reader->cases_left = message_integer(line, "cases");
	return run_facts_from_json(&reader->record.facts, json_object_get(line, "run"), problem) &&
		(message_is_count(json_object_get(line, "cases"), INT64_MAX) ||
			error_set(problem, "its \"cases\" is missing or not valid"));
}

static void forget_run(struct reader *reader)
{
	record_release(&reader->record);
	json_decref(reader->ids);
	reader->record = (struct record){0};
	reader->ids = NULL;
	reader->run_bytes = reader->run_values = 0;
}

bool export_read(FILE *stream, const char *name, record_taker *take, void *context, struct error *error)
{
	struct reader reader = {.stream = stream};
	struct error problem = {0};
	bool valid = true;
	while (valid && read_line(&reader, &problem)) {
		json_t *line = parse_line(&reader, &problem);
		valid = line ? take_line(&reader, line, &problem) : !problem.message;
		json_decref(line);
		if (valid && !reader.cases_left) {
			valid = !reader.ids || take(context, &reader.record, error);
			forget_run(&reader);
		}
	}
	if (problem.message)
		valid = error_set(error, "Line %zu of %s is refused: %s.", reader.line_number, name, problem.message);
	else if (valid && (reader.is_within || !reader.has_ended))
		valid = error_set(error, "The export in %s is cut short: it lacks its last line.", name);
	forget_run(&reader);
	error_release(&problem);
	buffer_release(&reader.line);
	return valid;
}
