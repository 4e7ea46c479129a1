#include "history/export_csv.h"

#include <math.h>

#include "history/record_json.h"
#include "history/run_choice.h"
#include "report/csv.h"

/* The columns of numbers, by the keys of their values. */
static const char *const columns[] = {
	"instructions", "cycles", "medianNs", "madNs", "memory", "maxRps", "p50Ns", "p99Ns"};

void export_csv_add_start(struct buffer *out)
{
	buffer_add(out,
		"started_at,instrument,commit,branch,dirty,replayed,tags,on,php,cpu,"
		"id,checksum,status,instructions,cycles,median_ns,mad_ns,memory,max_rps,p50_ns,p99_ns\n");
}

static void add_field(struct buffer *out, const char *text)
{
	csv_add_text(out, text && *text ? text : NULL);
	buffer_add(out, ",");
}

static void add_member(struct buffer *out, const json_t *object, const char *key)
{
	add_field(out, json_string_value(json_object_get(object, key)));
}

static void add_facts(struct buffer *out, const struct run_facts *facts)
{
	start_add_text(out, facts->started_at);
	buffer_printf(out, ",%s,", instrument_key(facts->instrument));
	add_field(out, facts->commit);
	add_field(out, facts->branch);
	buffer_printf(out, "%d,%d,", facts->changes != NULL, facts->is_replayed);
	char *tags = strings_join(&facts->tags, " ");
	add_field(out, tags);
	free(tags);
	add_member(out, facts->settings, "on");
	add_member(out, facts->environment, "php");
	add_member(out, facts->machine, "cpu");
}

static void add_numbers(struct buffer *out, const struct result *result, enum instrument instrument)
{
	for (size_t column = 0; column < COUNT_OF(columns); column++) {
		for (size_t i = 0; i < VALUE_COUNT; i++)
			if (!isnan(result->values[i]) && strcmp(value_key(instrument, i), columns[column]) == 0)
				buffer_printf(out, "%.*f", value_is_exact(instrument, i) ? 0 : 3, result->values[i]);
		buffer_add(out, column + 1 < COUNT_OF(columns) ? "," : "\n");
	}
}

void export_csv_add_record(struct buffer *out, const struct record *record)
{
	struct buffer facts = {0};
	add_facts(&facts, &record->facts);
	for (size_t i = 0; i < record->results.count; i++) {
		const struct result *result = &record->results.items[i];
		buffer_add(out, facts.bytes);
		add_field(out, result->id);
		add_field(out, result->checksum);
		add_member(out, result->details, "status");
		add_numbers(out, result, record->facts.instrument);
	}
	buffer_release(&facts);
}
