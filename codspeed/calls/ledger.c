/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "ledger.h"

#include "../trace.h"
#include "functions.h"
#include "list.h"
#include "pub_tool_libcbase.h"
#include "pub_tool_libcprint.h"
#include "pub_tool_vki.h"

enum {
	/* Below the limits of a profile, since the orchestrator adds a stack. */
	MOST_STACKS = 199990,
	DEEPEST_STACK = 500,
	BUCKET_BITS = 16,
};

struct amount {
	ULong instructions;
	ULong first_level_misses;
	ULong last_level_misses;
};

struct step {
	ULong instructions;
	UInt record;
	UInt function : 31; /* NO_FUNCTION leaves */
	UInt is_call : 1;
};

struct account {
	ULong calls;
	struct amount self;
	struct amount inclusive; /* while it runs: less the clock at its outermost entry */
	UInt running;
};

/* Stack 0 and function 0 take what happens outside all functions. */
struct stack {
	UInt parent;
	UInt function;
	UInt next; /* in its bucket */
	UInt depth;
	ULong calls;
	struct amount self;
};

struct activation {
	UInt function;
	UInt stack : 31;
	UInt is_cut : 1; /* the stack is an ancestor's */
};

static LIST(struct step) steps;
static LIST(struct account) accounts;
static LIST(struct stack) stacks;
static LIST(struct activation) callers;
static struct activation current;
static UInt buckets[1 << BUCKET_BITS];
static struct amount clock;
static ULong booked_instructions;
static Bool has_cut_stacks;

void ledger_enter(struct moment moment, UInt function, Bool is_call)
{
	LIST_ADD(steps, ((struct step){moment.instructions, moment.record, function, is_call}));
}

void ledger_leave(struct moment moment)
{
	ledger_enter(moment, NO_FUNCTION, False);
}

static inline void add_amount(struct amount *sum, struct amount amount, Long sign)
{
	sum->instructions += sign * amount.instructions;
	sum->first_level_misses += sign * amount.first_level_misses;
	sum->last_level_misses += sign * amount.last_level_misses;
}

static UInt *bucket_of(UInt parent, UInt function)
{
	return &buckets[list_place((ULong)parent << 32 | function, BUCKET_BITS)];
}

/* 0 if there is no room for it. */
static UInt stack_below(UInt parent, UInt function)
{
	UInt *bucket = bucket_of(parent, function);
	for (UInt i = *bucket; i; i = stacks.items[i].next)
		if (stacks.items[i].parent == parent && stacks.items[i].function == function)
			return i;
	UInt depth = stacks.items[parent].depth + 1;
	if (stacks.count > MOST_STACKS || depth > DEEPEST_STACK)
		return 0;
	LIST_ADD(stacks, ((struct stack){.parent = parent, .function = function, .next = *bucket, .depth = depth}));
	*bucket = stacks.count - 1;
	return *bucket;
}

static void enter(UInt function, Bool is_call)
{
	LIST_ADD(callers, current);
	if (function != current.function && !current.is_cut) {
		UInt stack = stack_below(current.stack, function);
		current.is_cut = !stack;
		current.stack = stack ? stack : current.stack;
		has_cut_stacks |= !stack;
	}
	current.function = function;
	stacks.items[current.stack].calls += is_call && !current.is_cut;
	struct account *account = &accounts.items[function];
	account->calls += is_call;
	if (!account->running++)
		add_amount(&account->inclusive, clock, -1);
}

static void leave(void)
{
	struct account *account = &accounts.items[current.function];
	if (!--account->running)
		add_amount(&account->inclusive, clock, 1);
	current = callers.items[--callers.count];
}

static inline void charge(struct amount amount)
{
	add_amount(&clock, amount, 1);
	add_amount(&accounts.items[current.function].self, amount, 1);
	add_amount(&stacks.items[current.stack].self, amount, 1);
}

static void open_accounts(void)
{
	if (!stacks.count)
		LIST_ADD(stacks, (struct stack){0});
	while (accounts.count < functions_end())
		LIST_ADD(accounts, (struct account){0});
}

static UInt sum_of_bytes(ULong word)
{
	const ULong every_other = 0x00FF00FF00FF00FF;
	return ((word & every_other) + (word >> 8 & every_other)) * 0x0001000100010001 >> 48;
}

struct running_sum {
	UInt words;
	UInt sum;
};

/* What trace_instructions holds before the record. Byte by byte, this took a quarter of a profile's time. */
static UInt held_before(struct running_sum *running, UInt record)
{
	const ULong *words = (const ULong *)trace_instructions;
	for (; running->words < record / sizeof *words; running->words++)
		running->sum += sum_of_bytes(words[running->words]);
	return running->sum + sum_of_bytes(words[running->words] & ((1ULL << 8 * (record % sizeof *words)) - 1));
}

void ledger_book(struct moment end, const struct cache_log *misses, Bool is_collected)
{
	open_accounts();
	ledger_leave(end);
	const struct step *last = LIST_LAST(steps);
	struct running_sum held = {0};
	UInt miss = 0;
	for (const struct step *step = steps.items;; step++) {
		struct amount amount = {
			step->instructions + held_before(&held, step->record) - booked_instructions, 0, 0};
		booked_instructions += amount.instructions;
		for (; miss < misses->count && misses->misses[miss].access < step->record; miss++) {
			amount.first_level_misses++;
			amount.last_level_misses += misses->misses[miss].missed_last_level;
		}
		if (is_collected)
			charge(amount);
		if (step == last)
			break;
		if (step->function)
			enter(step->function, step->is_call && is_collected);
		else
			leave();
	}
	steps.count = 0;
}

/* Percent-encoded, as in all of Tally's messages. */
static void print_text(VgFile *file, const HChar *text)
{
	VG_(fprintf)(file, "\"");
	for (const UChar *at = (const UChar *)text; *at; at++)
		VG_(fprintf)(file, *at < ' ' || *at > '~' || VG_(strchr)("\"%\\", (HChar)*at) ? "%%%02X" : "%c", *at);
	VG_(fprintf)(file, "\",");
}

static void print_amount(VgFile *file, struct amount amount)
{
	VG_(fprintf)(file, ",%llu,%llu,%llu", amount.instructions, amount.first_level_misses, amount.last_level_misses);
}

static void print_function(VgFile *file, UInt number)
{
	const struct function_name *name = functions_name(number);
	VG_(fprintf)(file, "%s\n[", number > 1 ? "," : "");
	print_text(file, name->kind);
	print_text(file, name->scope);
	print_text(file, name->name);
	print_text(file, name->file);
	VG_(fprintf)(file, "%u,%llu", name->line, accounts.items[number].calls);
	print_amount(file, accounts.items[number].self);
	print_amount(file, accounts.items[number].inclusive);
	VG_(fprintf)(file, "]");
}

static void print_ledger(VgFile *file)
{
	VG_(fprintf)(file, "{\"cut\":%s,\"functions\":[", has_cut_stacks ? "true" : "false");
	for (UInt number = 1; number < accounts.count; number++)
		print_function(file, number);
	VG_(fprintf)(file, "],\"stacks\":[");
	for (UInt i = 0; i < stacks.count; i++) {
		const struct stack *stack = &stacks.items[i];
		VG_(fprintf)(file, "%s\n[%u,%u,%llu", i ? "," : "", stack->parent, stack->function, stack->calls);
		print_amount(file, stack->self);
		VG_(fprintf)(file, "]");
	}
	VG_(fprintf)(file, "]}\n");
}

void ledger_close(const HChar *path)
{
	open_accounts();
	while (callers.count)
		leave();
	VgFile *file = VG_(fopen)(path, VKI_O_CREAT | VKI_O_WRONLY | VKI_O_TRUNC, VKI_S_IRUSR | VKI_S_IWUSR);
	if (file) {
		print_ledger(file);
		VG_(fclose)(file);
	}
	for (UInt i = 1; i < stacks.count; i++)
		*bucket_of(stacks.items[i].parent, stacks.items[i].function) = 0;
	accounts.count = stacks.count = 0;
	has_cut_stacks = False;
}
