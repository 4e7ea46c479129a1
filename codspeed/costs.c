/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "costs.h"

#include "trace.h"

static Bool simulating;
static Bool collecting;
static ULong system_calls;
static UInt sightings;
static struct costs last_reading;
static struct costs collected;

static struct costs read_now(void)
{
	struct trace_totals totals = trace_read();
	struct costs now = {.of = {[EVENT_INSTRUCTIONS] = totals.instructions, [EVENT_SYSTEM_CALLS] = system_calls}};
	for (Int kind = 0; kind < CACHE_ACCESS_KINDS; kind++) {
		now.of[EVENT_FIRST_LEVEL_MISSES + kind] = totals.misses.first[kind];
		now.of[EVENT_LAST_LEVEL_MISSES + kind] = totals.misses.last[kind];
	}
	return now;
}

/* Counting never stops. What happened since the last switch is kept or dropped here. */
void costs_settle(void)
{
	struct costs now = read_now();
	if (costs_are_collected())
		for (Int event = 0; event < EVENT_COUNT; event++)
			collected.of[event] += now.of[event] - last_reading.of[event];
	last_reading = now;
}

void costs_set_simulating(Bool on)
{
	if (on == simulating)
		return;
	costs_settle();
	simulating = on;
	if (on)
		trace_start_caches();
	else
		trace_stop_caches();
}

void costs_toggle_collecting(void)
{
	costs_settle();
	collecting = !collecting;
}

Bool costs_are_collected(void)
{
	return simulating && collecting;
}

void costs_note_sighting(enum sighting sighting)
{
	sightings |= 1U << sighting;
}

void costs_note_system_call(void)
{
	system_calls++;
}

struct costs costs_take(void)
{
	costs_settle();
	struct costs taken = collected;
	taken.sightings = sightings;
	collected = (struct costs){0};
	return taken;
}
