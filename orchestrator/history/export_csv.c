#include "history/export_csv.h"

#include <math.h>

#include "history/record_json.h"
#include "history/run_choice.h"
#include "report/csv.h"

void export_csv_add_start(struct buffer *out)
{
	buffer_add(out,
		"started_at,instrument,commit,branch,dirty,replayed,tags,on,php,cpu,"
		"id,checksum,status,instructions,cycles,median_ns,mad_ns,memory\n");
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

static void add_number(struct buffer *out, double value, int decimals, const char *end)
{
	if (!isnan(value))
		buffer_printf(out, "%.*f", decimals, value);
	buffer_add(out, end);
}

void export_csv_add_record(struct buffer *out, const struct record *record)
{
	struct buffer facts = {0};
	add_facts(&facts, &record->facts);
	bool is_time = record->facts.instrument == INSTRUMENT_TIME;
	for (size_t i = 0; i < record->results.count; i++) {
		const struct result *result = &record->results.items[i];
		buffer_add(out, facts.bytes);
		add_field(out, result->id);
		add_field(out, result->checksum);
		add_member(out, result->details, "status");
		buffer_add(out, is_time ? ",," : "");
		add_number(out, result->values[0], is_time ? 3 : 0, ",");
		add_number(out, result->values[1], is_time ? 3 : 0, is_time ? "," : ",,,");
		add_number(out, result->values[VALUE_MEMORY], 0, "\n");
	}
	buffer_release(&facts);
}
