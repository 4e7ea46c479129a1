/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "trace.h"

#include "calls/ledger.h"
#include "core.h"
#include "costs.h"
#include "options.h"
#include "pub_tool_libcbase.h"
#include "pub_tool_machine.h"
#include "pub_tool_tooliface.h"
#include "pub_tool_vkiscnums.h"
#include "relay.h"

uint64_t trace_addresses[TRACE_CAPACITY] __attribute__((aligned(CACHE_LINE_SIZE)));
uint8_t trace_shapes[TRACE_CAPACITY + sizeof(uint64_t)];
uint8_t trace_instructions[TRACE_CAPACITY] __attribute__((aligned(sizeof(uint64_t))));

enum {
	HUGE_PAGE_SIZE = 2 << 20,
	ADVISE_HUGE_PAGE = 14
};

/* In one huge page, where the kernel has them, the model costs a worker one page fault instead of hundreds. */
static union {
	struct cache model;
	UChar page[HUGE_PAGE_SIZE];
} caches __attribute__((aligned(HUGE_PAGE_SIZE)));

static Bool simulating;

/* The counter while no translated code runs. Threads take turns, so they share it. */
static ULong resting_counter;

static void hand_counter_to_thread(ThreadId thread, ULong blocks_run)
{
	VG_(set_shadow_regs_area)(thread, 1, 0, sizeof resting_counter, (const UChar *)&resting_counter);
}

static void take_counter_from_thread(ThreadId thread, ULong blocks_run)
{
	VG_(get_shadow_regs_area)(thread, (UChar *)&resting_counter, 1, 0, sizeof resting_counter);
}

void trace_init(void)
{
	VG_(do_syscall)(__NR_madvise, (UWord)&caches, sizeof caches, ADVISE_HUGE_PAGE, 0, 0, 0, 0, 0);
	relay_init();
	VG_(track_start_client_code)(hand_counter_to_thread);
	VG_(track_stop_client_code)(take_counter_from_thread);
}

void trace_drain(ULong *counter)
{
	UShort bytes = (UShort)*counter;
	*counter -= bytes;
	trace_drain_records(counter, bytes / TRACE_RECORD_SIZE);
}

/* A profile needs each batch's misses at once, so it has no use for a second core. */
static void simulate_and_book(ULong counter, size_t records)
{
	static struct cache_logged_miss misses[TRACE_CAPACITY];
	struct cache_log log = {misses, 0};
	caches.model.log = &log;
	if (simulating)
		cache_simulate(&caches.model, trace_addresses, trace_shapes, records);
	caches.model.log = NULL;
	ledger_book((struct moment){counter >> TRACE_INSTRUCTION_SHIFT, records}, &log, costs_are_collected());
}

void trace_drain_records(ULong *counter, size_t records)
{
	if (options.attribution)
		simulate_and_book(*counter, records);
	else if (simulating)
		relay_simulate(&caches.model, trace_addresses, trace_shapes, records);
	UInt instructions = 0;
	for (size_t i = 0; i < records; i++) {
		instructions += trace_instructions[i];
		trace_instructions[i] = 0;
	}
	*counter += (ULong)instructions << TRACE_INSTRUCTION_SHIFT;
}

Bool trace_is_simulating(void)
{
	return simulating;
}

void trace_start_caches(void)
{
	trace_drain(&resting_counter);
	relay_finish(&caches.model);
	/* A worker inherits unused caches, and clearing them would only cost page faults. */
	if (caches.model.clock)
		VG_(memset)(&caches.model, 0, offsetof(struct cache, misses));
#ifdef VGA_amd64
	VexArchInfo processor;
	VG_(machine_get_VexArchInfo)(NULL, &processor);
	caches.model.may_use_avx2 = processor.hwcaps & VEX_HWCAPS_AMD64_AVX2;
#endif
	simulating = True;
}

void trace_stop_caches(void)
{
	trace_drain(&resting_counter);
	relay_finish(&caches.model);
	simulating = False;
}

struct trace_totals trace_read(void)
{
	trace_drain(&resting_counter);
	relay_finish(&caches.model);
	return (struct trace_totals){resting_counter >> TRACE_INSTRUCTION_SHIFT, caches.model.misses};
}
