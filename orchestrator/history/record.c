#include "history/record.h"

void run_facts_release(struct run_facts *facts)
{
	free(facts->commit);
	free(facts->branch);
	free(facts->changes);
	free(facts->command_line);
	strings_release(&facts->tags);
	json_decref(facts->settings);
	json_decref(facts->environment);
	json_decref(facts->machine);
	*facts = (struct run_facts){0};
}

void record_release(struct record *record)
{
	for (size_t i = 0; i < record->results.count; i++) {
		struct result *result = &record->results.items[i];
		free(result->id);
		free(result->checksum);
		json_decref(result->traits);
		json_decref(result->details);
	}
	free(record->results.items);
	run_facts_release(&record->facts);
	*record = (struct record){0};
}
