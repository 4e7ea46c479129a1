#include "measure/profile.h"

#include <ctype.h>

#include "base/text.h"

enum {
	MOST_EVENTS = 64
};

/* The events that Tally reads, with what each adds to the estimate of cycles. */
static const struct {
	const char *name;
	int64_t cycles;
} known_events[] = {
	{"Ir", 1},
	{"sysCount", 0},
	{"I1mr", FIRST_LEVEL_MISS_CYCLES},
	{"D1mr", FIRST_LEVEL_MISS_CYCLES},
	{"D1mw", FIRST_LEVEL_MISS_CYCLES},
	{"ILmr", LAST_LEVEL_MISS_CYCLES},
	{"DLmr", LAST_LEVEL_MISS_CYCLES},
	{"DLmw", LAST_LEVEL_MISS_CYCLES},
};

enum {
	INSTRUCTIONS,
	SYSTEM_CALLS,
	FIRST_MISS_EVENT,
	KNOWN_EVENTS = COUNT_OF(known_events)
};

struct reader {
	int columns[KNOWN_EVENTS]; /* each known event's place in a line of costs, counted from 1, or 0 */
	bool in_wanted_part;
	unsigned parts_found;
	unsigned sightings;
};

static bool ends_word(char byte)
{
	return byte == ' ' || byte == '\n' || !byte;
}

static void read_events(struct reader *reader, const char *names)
{
	memset(reader->columns, 0, sizeof reader->columns);
	for (int column = 1; column <= MOST_EVENTS && !ends_word(*(names += strspn(names, " "))); column++) {
		size_t length = strcspn(names, " \n");
		for (size_t event = 0; event < KNOWN_EVENTS; event++)
			if (strlen(known_events[event].name) == length &&
				text_starts_with(names, known_events[event].name))
				reader->columns[event] = column;
		names += length;
	}
}

static unsigned read_sightings(const char *words)
{
	static const char *const names[SIGHTING_COUNT] = {
		"random", "thread", "socket", "child", "clock", "unfinished-child"};
	unsigned sightings = 0;
	for (; !ends_word(*(words += strspn(words, " "))); words += strcspn(words, " \n"))
		for (size_t i = 0; i < SIGHTING_COUNT; i++)
			sightings |= (text_starts_with(words, names[i]) && ends_word(words[strlen(names[i])])) << i;
	return sightings;
}

/* The format leaves out zeros at the end of a line. */
static bool read_costs(const char *text, int64_t costs[MOST_EVENTS + 1])
{
	for (int column = 1; *(text += strspn(text, " ")) != '\n'; column++) {
		if (column > MOST_EVENTS || !isdigit((unsigned char)*text))
			return false;
		char *end;
		costs[column] = strtoll(text, &end, 10);
		text = end;
	}
	return true;
}

static bool sum_up(const struct reader *reader, const char *totals, struct profile_part *part)
{
	int64_t costs[MOST_EVENTS + 1] = {0};
	if (!reader->columns[INSTRUCTIONS] || !read_costs(totals, costs))
		return false;
	int64_t cycles = 0;
	bool simulated_caches = true;
	for (size_t event = 0; event < KNOWN_EVENTS; event++) {
		int64_t count = costs[reader->columns[event]];
		/* A hundred times the limit does not overflow. */
		if (count > METRIC_LIMIT || (cycles += count * known_events[event].cycles) > METRIC_LIMIT)
			return false;
		simulated_caches &= event < FIRST_MISS_EVENT || reader->columns[event];
	}
	*part = (struct profile_part){
		.system_calls = costs[reader->columns[SYSTEM_CALLS]], .sightings = reader->sightings};
	metrics_set(&part->metrics, METRIC_INSTRUCTIONS, costs[reader->columns[INSTRUCTIONS]]);
	if (simulated_caches)
		metrics_set(&part->metrics, METRIC_CYCLES, cycles);
	return true;
}

static const char *after(const char *line, const char *prefix)
{
	return text_starts_with(line, prefix) ? line + strlen(prefix) : NULL;
}

bool profile_find_part(const char *text, const char *label, struct profile_part *part, struct error *error)
{
	struct reader reader = {0};
	bool complete = false;
	/* A line without its end was cut short, and its last number may be too. */
	for (const char *end, *rest; (end = strchr(text, '\n')); text = end + 1) {
		if ((rest = after(text, "desc: Trigger: "))) {
			rest = after(rest, "Client Request: ");
			reader.in_wanted_part = rest && after(rest, label) == end;
			reader.parts_found += reader.in_wanted_part;
		} else if (reader.in_wanted_part && (rest = after(text, "desc: Saw:"))) {
			reader.sightings = read_sightings(rest);
		} else if ((rest = after(text, "events:"))) {
			read_events(&reader, rest);
		} else if (reader.in_wanted_part && (rest = after(text, "totals:"))) {
			/* Not "summary:", which Callgrind can leave at 0 after a client request. */
			if (complete)
				return error_set(error, "The profile has the %s twice.", label);
			complete = sum_up(&reader, rest, part);
			if (!complete)
				return error_set(error, "The profile's totals of the %s cannot be read.", label);
		}
	}
	if (reader.parts_found > 1)
		return error_set(error, "The profile has the %s twice.", label);
	return complete || error_set(error, "The profile is cut short: it has no totals of the %s.", label);
}
