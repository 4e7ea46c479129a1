#include "compare/blame.h"

#include <math.h>

#include "base/memory.h"

enum side {
	OLDER,
	NEWER,
	SIDE_COUNT
};

/* 2^64 divided by the golden ratio, for hashing. */
static const uint64_t SCATTER = 0x9E3779B97F4A7C15;

/* No call costs its caller fewer instructions. */
static const double CHEAPEST_CALL = 4;

/* A caller that grew by less for each new call has dropped other work for it, such as a look into a cache. */
static const double ADDED_CALL = 30;

/* Puts one function next to another in the ranking. */
static const double JUST_BELOW = 0.99;

/* A stack of either profile, or of both. Node 0 is above the outermost ones, and parents come first. */
struct node {
	size_t parent;
	size_t change;
	double calls[SIDE_COUNT];
	double self[SIDE_COUNT];
	double inclusive[SIDE_COUNT];
	double self_instructions; /* the change */
	bool is_aside; /* it is, or lies under, work that PHP does wherever it happens to fall due */
	size_t owner; /* the change of the nearest function that is not built in */
	double passed; /* the share of its growth that comes from how often it is called */
	double kept; /* the share of its growth that no caller answers for */
	double carried; /* the share that callers answer for, less what they saved elsewhere */
};

struct tree {
	const struct profile_diff *diff;
	struct node *nodes;
	size_t count;
	size_t *slots; /* a hash table of the nodes; 0 is free */
	size_t slot_count;
};

struct account {
	double gains;
	double savings; /* 0 or less */
	double relayed; /* its growth that others answer for */
	bool is_added; /* a caller calls it on top of what it did before */
};

static size_t find_node(struct tree *tree, size_t parent, size_t change)
{
	size_t slot = (size_t)((parent * SCATTER + change) * SCATTER >> 32) % tree->slot_count;
	for (; tree->slots[slot]; slot = (slot + 1) % tree->slot_count) {
		const struct node *node = &tree->nodes[tree->slots[slot]];
		if (node->parent == parent && node->change == change)
			return tree->slots[slot];
	}
	tree->nodes[tree->count] = (struct node){.parent = parent, .change = change};
	return tree->slots[slot] = tree->count++;
}

static void add_stacks(struct tree *tree, const struct call_profile *profile, const size_t *changes, enum side side,
	enum metric metric)
{
	size_t *nodes = xcalloc(profile->stacks.count + 1, sizeof *nodes);
	for (size_t i = 0; i < profile->stacks.count; i++) {
		const struct stack *stack = &profile->stacks.items[i];
		nodes[i] = find_node(
			tree, stack->parent == NO_PARENT ? 0 : nodes[stack->parent], changes[stack->function]);
		struct node *node = &tree->nodes[nodes[i]];
		node->calls[side] += (double)stack->calls;
		node->self[side] += (double)cost_of(stack->self, metric);
		node->self_instructions +=
			(double)(side == NEWER ? stack->self.instructions : -stack->self.instructions);
	}
	free(nodes);
}

static double growth(const double *sides)
{
	return sides[NEWER] - sides[OLDER];
}

static bool is_runtime(const struct profiled_function *function, const char *name)
{
	return function->kind == FUNCTION_RUNTIME && strcmp(function->name, name) == 0;
}

static bool is_autoloader(const struct profiled_function *function)
{
	return is_runtime(function, "(autoloading)");
}

static bool is_collector(const struct profiled_function *function)
{
	return is_runtime(function, "(garbage collection)");
}

static const struct profiled_function *function_of(const struct tree *tree, size_t node)
{
	static const struct profiled_function none = {.name = ""};
	return node ? tree->diff->changes.items[tree->nodes[node].change].function : &none;
}

/* Any edit can move this work to another caller, which is no more to blame than the last. */
static bool falls_anywhere(const struct tree *tree, size_t node)
{
	bool was_asked_for = strcmp(function_of(tree, tree->nodes[node].parent)->name, "gc_collect_cycles") == 0;
	return is_autoloader(function_of(tree, node)) || (is_collector(function_of(tree, node)) && !was_asked_for);
}

static bool starts_aside(const struct tree *tree, const struct node *node)
{
	return node->is_aside && !tree->nodes[node->parent].is_aside;
}

static void sum_inclusive(struct tree *tree)
{
	for (size_t i = 1; i < tree->count; i++) {
		struct node *node = &tree->nodes[i];
		node->is_aside = tree->nodes[node->parent].is_aside || falls_anywhere(tree, i);
		memcpy(node->inclusive, node->self, sizeof node->self);
	}
	for (size_t i = tree->count; --i;) {
		const struct node *node = &tree->nodes[i];
		for (enum side side = 0; side < SIDE_COUNT && !starts_aside(tree, node); side++)
			tree->nodes[node->parent].inclusive[side] += node->inclusive[side];
	}
}

static double share_from_calls(const struct node *node, const struct node *parent)
{
	double calls = growth(node->calls);
	if (!node->parent || calls == 0 || growth(node->inclusive) == 0)
		return 0;
	enum side busier = calls > 0 ? NEWER : OLDER;
	/* Recursion stays in one stack. If the caller did nothing else than before, the function called itself. */
	if (node->calls[!busier] > 0 && fabs(parent->self_instructions) < CHEAPEST_CALL * fabs(calls))
		return 0;
	return fmin(fmax(calls * node->inclusive[busier] / node->calls[busier] / growth(node->inclusive), 0), 1);
}

static void book(struct account *account, double amount)
{
	*(amount > 0 ? &account->gains : &account->savings) += amount;
}

static double balance(const struct account *account)
{
	return account->gains + account->savings;
}

/* The share of an amount that is left after its account's opposite ones. A renamed function so explains nothing. */
static double net_share(const struct account *account, double amount)
{
	double gross = amount > 0 ? account->gains : account->savings;
	return gross == 0 ? 0 : fmax(balance(account) / gross, 0);
}

/* What it costs that a stack has more classes loaded than before, or fewer. */
static double cost_of_other_classes(const struct tree *tree, size_t index)
{
	const struct node *node = &tree->nodes[index];
	bool counts = starts_aside(tree, node) && is_autoloader(function_of(tree, index)) &&
		growth(node->calls) * growth(node->inclusive) > 0;
	return counts ? growth(node->inclusive) : 0;
}

/* Classes that are only loaded elsewhere cancel out. Those that are new to the case are the doing of their users. */
static void charge_new_classes(struct tree *tree)
{
	struct account loading = {0};
	for (size_t i = 1; i < tree->count; i++)
		book(&loading, cost_of_other_classes(tree, i));
	for (size_t i = 1; i < tree->count; i++) {
		double cost = cost_of_other_classes(tree, i);
		tree->nodes[tree->nodes[i].parent].self[NEWER] += cost * net_share(&loading, cost);
	}
	sum_inclusive(tree);
}

static void settle(struct tree *tree, struct account *accounts)
{
	tree->nodes[0].kept = 1;
	for (size_t i = 1; i < tree->count; i++) {
		struct node *node = &tree->nodes[i];
		const struct node *parent = &tree->nodes[node->parent];
		const struct profiled_function *function = function_of(tree, i);
		bool is_built_in = function->kind == FUNCTION_BUILT_IN || is_runtime(function, "(compiling)") ||
			is_collector(function);
		bool is_lent = node->parent && (is_built_in || node->is_aside) && !falls_anywhere(tree, i);
		node->owner = is_lent ? parent->owner : node->change;
		node->passed = node->is_aside ? 0 : share_from_calls(node, parent);
		node->kept = node->is_aside ? 1 : parent->kept * (1 - node->passed);
		book(&accounts[parent->owner], parent->kept * node->passed * growth(node->inclusive));
		book(&accounts[node->owner], node->kept * growth(node->self));
	}
}

static void relay(struct tree *tree, struct account *accounts)
{
	for (size_t i = 1; i < tree->count; i++) {
		struct node *node = &tree->nodes[i];
		const struct node *parent = &tree->nodes[node->parent];
		double inherited = node->is_aside ? 0 : parent->carried;
		double self = growth(node->self), inclusive = growth(node->inclusive);
		double passed = parent->kept * node->passed * net_share(&accounts[parent->owner], inclusive);
		double lent = node->owner == node->change ? 0 : node->kept * net_share(&accounts[node->owner], self);
		node->carried = inherited + passed;
		accounts[node->change].is_added |=
			passed > 0 && parent->self_instructions >= ADDED_CALL * node->calls[NEWER];
		accounts[node->change].relayed += passed * inclusive + (inherited + lent) * self;
	}
}

/* New code that does most of the new work itself is more to the point than the function that calls it. */
static bool is_new_work(const struct function_change *change, const struct profile_diff *diff, enum metric metric)
{
	enum function_kind kind = change->function->kind;
	int64_t total = cost_of(diff->total, metric);
	return !change->older && (kind == FUNCTION_NAMED || kind == FUNCTION_CLOSURE) && total > 0 &&
		cost_of(change->self, metric) > total / 4 * 3;
}

/* The collector only clears up, so a function that has plainly grown too comes before it. */
static void put_collector_second(struct profile_diff *diff)
{
	struct function_change *collector = NULL;
	double heaviest = 0;
	for (size_t i = 0; i < diff->changes.count; i++) {
		struct function_change *change = &diff->changes.items[i];
		if (is_collector(change->function))
			collector = change;
		else
			heaviest = fmax(heaviest, change->weight);
	}
	if (collector && heaviest > collector->weight / 10)
		collector->weight = fmin(collector->weight, heaviest * JUST_BELOW);
}

void blame_weigh(struct profile_diff *diff, const struct call_profile *older, const struct call_profile *newer,
	enum metric metric)
{
	size_t most = older->stacks.count + newer->stacks.count + 1;
	struct tree tree = {diff, xcalloc(most, sizeof(struct node)), 1, xcalloc(2 * most, sizeof(size_t)), 2 * most};
	struct account *accounts = xcalloc(diff->changes.count, sizeof *accounts);
	add_stacks(&tree, older, diff->of_older, OLDER, metric);
	add_stacks(&tree, newer, diff->of_newer, NEWER, metric);
	sum_inclusive(&tree);
	charge_new_classes(&tree);
	settle(&tree, accounts);
	relay(&tree, accounts);
	for (size_t i = 0; i < diff->changes.count; i++) {
		struct function_change *change = &diff->changes.items[i];
		double own = balance(&accounts[i]), relayed = accounts[i].relayed;
		/* Functions that call each other are relayed the same growth at every level. */
		double inclusive = (double)cost_of(change->inclusive, metric);
		relayed = fmin(fmax(relayed, fmin(inclusive, 0)), fmax(inclusive, 0));
		relayed = accounts[i].is_added && is_new_work(change, diff, metric) ? relayed * 4 / 3
										    : relayed * JUST_BELOW;
		own *= is_autoloader(change->function) ? JUST_BELOW : 1;
		change->weight = fabs(own) > fabs(relayed) ? own : relayed;
	}
	put_collector_second(diff);
	free(accounts);
	free(tree.slots);
	free(tree.nodes);
}
