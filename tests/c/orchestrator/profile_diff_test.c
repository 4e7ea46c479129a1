/* Functions are found again after edits, and a change is put down to the function that caused it. */
#include "../check.h"

#include <math.h>

#include "base/strings.h"
#include "compare/profile_diff.h"
#include "model/function_name.h"

/* One stack, under the last one before it that is a level higher. */
struct line {
	size_t depth;
	const char *name;
	int64_t calls;
	int64_t self;
	const char *file;
	int line;
};

#define PROFILE(...) build((struct line[]){__VA_ARGS__, {0}})
#define AT(depth, name, calls, self, file, line) \
	{ \
		depth, name, calls, self, file, line \
	}
#define IN(depth, name, calls, self) AT(depth, name, calls, self, "a.php", 1)
#define OWN(depth, name, calls, self) AT(depth, name, calls, self, NULL, 0)

static enum function_kind kind_of(const struct line *line)
{
	if (!line->file)
		return line->name[0] == '(' ? FUNCTION_RUNTIME : FUNCTION_BUILT_IN;
	if (line->name[0] == '{')
		return line->name[1] == 'c' ? FUNCTION_CLOSURE : FUNCTION_FILE;
	return FUNCTION_NAMED;
}

static size_t function_of(struct call_profile *profile, const struct line *line)
{
	for (size_t i = 0; i < profile->functions.count; i++) {
		const struct profiled_function *known = &profile->functions.items[i];
		if (strcmp(known->name, line->name) == 0 && known->line == line->line &&
			(!line->file || strcmp(known->file, line->file) == 0))
			return i;
	}
	struct profiled_function function = {.kind = kind_of(line), .name = xstrdup(line->name), .line = line->line};
	function.file = line->file ? xstrdup(line->file) : NULL;
	APPEND(profile->functions, function);
	return profile->functions.count - 1;
}

static void add_inclusive(struct call_profile *profile, const struct stack *stack)
{
	bool *is_charged = xcalloc(profile->functions.count, sizeof *is_charged);
	for (const struct stack *at = stack; at;
		at = at->parent == NO_PARENT ? NULL : &profile->stacks.items[at->parent]) {
		if (!is_charged[at->function])
			cost_add(&profile->functions.items[at->function].inclusive, stack->self);
		is_charged[at->function] = true;
	}
	free(is_charged);
}

static struct call_profile *build(const struct line *lines)
{
	struct call_profile *profile = xcalloc(1, sizeof *profile);
	size_t above[DEEPEST_STACK] = {NO_PARENT};
	for (const struct line *line = lines; line->name; line++) {
		struct stack stack = {
			above[line->depth], function_of(profile, line), line->calls, {line->self, line->self}};
		above[line->depth + 1] = profile->stacks.count;
		APPEND(profile->stacks, stack);
		profile->functions.items[stack.function].calls += stack.calls;
		cost_add(&profile->functions.items[stack.function].self, stack.self);
		add_inclusive(profile, &stack);
		cost_add(&profile->total, stack.self);
	}
	return profile;
}

typedef char *describer(const struct function_change *change);

static char *name_if_heavy(const struct function_change *change)
{
	return change->weight > 100 ? function_display_name(change->function) : NULL;
}

static char *move(const struct function_change *change)
{
	if (!function_is_anonymous(change->function))
		return change->older && change->newer ? NULL : xformat("lost %s", change->function->name);
	return xformat("%d>%d", change->older ? change->older->line : 0, change->newer ? change->newer->line : 0);
}

static void check_indexes(
	const struct profile_diff *diff, const struct call_profile *older, const struct call_profile *newer)
{
	int64_t sum = 0;
	for (size_t i = 0; i < diff->changes.count; i++)
		sum += diff->changes.items[i].self.instructions;
	CHECK(sum == diff->total.instructions);
	for (size_t i = 0; i < older->functions.count; i++)
		CHECK(diff->changes.items[diff->of_older[i]].older == &older->functions.items[i]);
	for (size_t i = 0; i < newer->functions.count; i++)
		CHECK(diff->changes.items[diff->of_newer[i]].newer == &newer->functions.items[i]);
}

/* Takes the profiles. */
static void expect(describer *describe, const char *expected, struct call_profile *older, struct call_profile *newer)
{
	struct profile_diff diff = profile_diff_make(older, newer, METRIC_INSTRUCTIONS);
	check_indexes(&diff, older, newer);
	struct strings texts = {0};
	for (size_t i = 0; i < diff.changes.count; i++) {
		char *text = describe(&diff.changes.items[i]);
		if (text)
			strings_take(&texts, text);
	}
	if (describe == move)
		strings_sort(&texts);
	char *list = strings_join(&texts, ", ");
	CHECK_TEXT(list, expected);
	free(list);
	strings_release(&texts);
	profile_diff_release(&diff);
	call_profile_free(older);
	call_profile_free(newer);
}

static void test_matching(void)
{
	/* A new closure takes the line of an old one. */
	expect(move, "0>10, 10>15, 20>25",
		PROFILE(IN(0, "f", 1, 50), AT(1, "{closure}", 7, 700, "a.php", 10),
			AT(1, "{closure}", 3, 90, "a.php", 20)),
		PROFILE(IN(0, "f", 1, 50), AT(1, "{closure}", 1, 30, "a.php", 10),
			AT(1, "{closure}", 7, 9000, "a.php", 15), AT(1, "{closure}", 3, 90, "a.php", 25)));
	/* Twins are told apart by their callers. */
	expect(move, "10>0, 20>10",
		PROFILE(IN(0, "f", 1, 50), AT(1, "{closure}", 1, 90, "a.php", 10), IN(0, "g", 1, 50),
			AT(1, "{closure}", 1, 90, "a.php", 20)),
		PROFILE(IN(0, "f", 1, 50), IN(0, "g", 1, 50), AT(1, "{closure}", 1, 90, "a.php", 10)));
	/* Files are renamed and moved, and an eval() moves down. */
	expect(move, "10>12, 1>1, 1>1, 30>33",
		PROFILE(IN(0, "f", 1, 50), AT(1, "{closure}", 1, 90, "a.php", 10),
			AT(1, "class@anonymous::run", 1, 90, "a.php", 30), AT(1, "{top level}", 1, 9, "old/b.php", 1),
			AT(1, "{top level}", 1, 9, "c.php(4) : eval()'d code", 1)),
		PROFILE(AT(0, "f", 1, 50, "z.php", 9), AT(1, "{closure}", 1, 90, "z.php", 12),
			AT(1, "class@anonymous::run", 1, 90, "z.php", 33), AT(1, "{top level}", 1, 9, "new/b.php", 1),
			AT(1, "{top level}", 1, 9, "c.php(11) : eval()'d code", 1)));
	expect(move, "", build(&(struct line){0}), build(&(struct line){0}));
}

static void test_ranking(void)
{
	/* A lost cache, whose owner has even become cheaper itself. */
	expect(name_if_heavy, "lookup, compute, helper",
		PROFILE(IN(0, "bench", 1, 9000), IN(1, "lookup", 100, 9000), IN(2, "compute", 1, 200),
			IN(3, "helper", 5, 800)),
		PROFILE(IN(0, "bench", 1, 9000), IN(1, "lookup", 100, 6000), IN(2, "compute", 100, 20000),
			IN(3, "helper", 500, 80000)));
	/* It was filled before the count, so its callee looks like new code. */
	expect(name_if_heavy, "lookup, compute", PROFILE(IN(0, "bench", 1, 9000), IN(1, "lookup", 100, 9000)),
		PROFILE(IN(0, "bench", 1, 9000), IN(1, "lookup", 100, 9100), IN(2, "compute", 100, 500000)));
	/* One of two functions that call each other starts a second descent. */
	expect(name_if_heavy, "odd, even",
		PROFILE(IN(0, "odd", 1, 900), IN(1, "even", 1, 900), IN(2, "odd", 1, 900), IN(3, "even", 1, 900)),
		PROFILE(IN(0, "odd", 1, 1000), IN(1, "even", 2, 1800), IN(2, "odd", 2, 1800), IN(3, "even", 2, 1800)));
	/* A recursion that has lost its memory is not its caller's doing. */
	expect(name_if_heavy, "fib", PROFILE(IN(0, "bench", 1, 200), IN(1, "fib", 40, 4000)),
		PROFILE(IN(0, "bench", 1, 200), IN(1, "fib", 20000, 1000000)));
	/* A renamed function is no news. */
	expect(name_if_heavy, "small",
		PROFILE(IN(0, "bench", 1, 200), IN(1, "before", 1, 900000), IN(1, "small", 1, 100)),
		PROFILE(IN(0, "bench", 1, 200), IN(1, "after", 1, 900000), IN(1, "small", 1, 5000)));
	/* A built-in gets more to do. */
	expect(name_if_heavy, "tidy, sort",
		PROFILE(IN(0, "bench", 1, 200), IN(1, "tidy", 1, 90), OWN(2, "sort", 1, 500)),
		PROFILE(IN(0, "bench", 1, 200), IN(1, "tidy", 1, 90), OWN(2, "sort", 1, 50000)));
	/* New code does the new work. */
	expect(name_if_heavy, "check, bench", PROFILE(IN(0, "bench", 1, 200)),
		PROFILE(IN(0, "bench", 1, 300), IN(1, "check", 1, 50000)));
	/* The collector runs under a bystander. */
	expect(name_if_heavy, "litter, (garbage collection)",
		PROFILE(IN(0, "bench", 1, 200), IN(1, "litter", 9, 1000), IN(1, "bystander", 9, 1000)),
		PROFILE(IN(0, "bench", 1, 200), IN(1, "litter", 9, 21000), IN(1, "bystander", 9, 1050),
			OWN(2, "(garbage collection)", 1, 60000)));
	expect(name_if_heavy, "tidy, gc_collect_cycles, (garbage collection)",
		PROFILE(IN(0, "bench", 1, 200), IN(1, "tidy", 9, 900)),
		PROFILE(IN(0, "bench", 1, 200), IN(1, "tidy", 9, 1300), OWN(2, "gc_collect_cycles", 9, 300),
			OWN(3, "(garbage collection)", 9, 60000)));
	/* A class is new to the case. */
	expect(name_if_heavy, "f, (autoloading), (compiling)", PROFILE(IN(0, "bench", 1, 200), IN(1, "f", 1, 200)),
		PROFILE(IN(0, "bench", 1, 200), IN(1, "f", 1, 300), OWN(2, "(autoloading)", 1, 500),
			OWN(3, "(compiling)", 1, 90000)));
	/* A class is first needed elsewhere. */
	expect(name_if_heavy, "",
		PROFILE(IN(0, "f", 1, 200), OWN(1, "(autoloading)", 1, 500), OWN(2, "(compiling)", 1, 90000),
			IN(0, "g", 1, 200)),
		PROFILE(IN(0, "f", 1, 200), IN(0, "g", 1, 250), OWN(1, "(autoloading)", 1, 500),
			OWN(2, "(compiling)", 1, 90000)));
}

static struct call_profile *random_profile(uint64_t *seed)
{
	static const char *const names[] = {
		"f", "g", "{closure}", "{top level}", "(autoloading)", "(garbage collection)"};
	static const char *const files[] = {"a.php", "b/a.php", "c.php(3) : eval()'d code"};
	struct line lines[21] = {0};
	for (size_t i = 0, count = random_below(seed, COUNT_OF(lines)); i < count; i++) {
		lines[i].depth = i ? random_below(seed, (uint32_t)lines[i - 1].depth + 2) : 0;
		lines[i].name = names[random_below(seed, COUNT_OF(names))];
		lines[i].calls = random_below(seed, 4);
		lines[i].self = 1000 * random_below(seed, 4);
		lines[i].file = lines[i].name[0] == '(' ? NULL : files[random_below(seed, COUNT_OF(files))];
		lines[i].line = lines[i].file ? (int)random_below(seed, 4) : 0;
	}
	return build(lines);
}

static void test_random_profiles(void)
{
	for (uint64_t round = 0; round < 300; round++) {
		uint64_t seed = round, same_seed = round;
		struct call_profile *older = random_profile(&seed), *newer = random_profile(&seed);
		struct profile_diff diff = profile_diff_make(older, newer, METRIC_CYCLES);
		check_indexes(&diff, older, newer);
		for (size_t i = 0; i < diff.changes.count; i++)
			CHECK(isfinite(diff.changes.items[i].weight));
		profile_diff_release(&diff);
		call_profile_free(newer);
		expect(name_if_heavy, "", older, random_profile(&same_seed));
	}
}

int main(void)
{
	test_matching();
	test_ranking();
	test_random_profiles();
	return check_finish("profile_diff");
}
