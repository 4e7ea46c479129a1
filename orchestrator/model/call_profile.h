/* Where the work of one case went: by function, and by stack of calls. */
#ifndef MODEL_CALL_PROFILE_H
#define MODEL_CALL_PROFILE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define NO_PARENT SIZE_MAX

enum {
	MOST_PROFILED_FUNCTIONS = 100000,
	MOST_STACKS = 200000,
	DEEPEST_STACK = 500,
};

enum function_kind {
	FUNCTION_NAMED, /* App\slug, or App\Parser::parse; the class@anonymous::parse of an anonymous class */
	FUNCTION_CLOSURE, /* always "{closure}": its file and line tell it from the others */
	FUNCTION_FILE, /* always "{top level}": the code of a file, or of an eval(), outside functions */
	FUNCTION_BUILT_IN, /* preg_match, or DateTime::format */
	FUNCTION_RUNTIME, /* "(compiling)", "(autoloading)", "(garbage collection)", "(child processes)", "(other)" */
	FUNCTION_NATIVE, /* a C function; its file is the program or library */
	FUNCTION_KIND_COUNT
};

/* As files and the engine spell them. */
extern const char *const function_kind_keys[FUNCTION_KIND_COUNT];

/* FUNCTION_KIND_COUNT for any other text, and for NULL. */
enum function_kind function_kind_of(const char *key);

struct cost {
	int64_t instructions;
	int64_t cycles;
};

/* No two of a profile have the same kind, name, file and line. The texts are valid UTF-8 on one line. */
struct profiled_function {
	enum function_kind kind;
	char *name;
	char *file; /* relative to the project if it lies within; NULL if it has none */
	int line; /* where it starts, or 0 */
	int64_t calls;
	struct cost self;
	struct cost inclusive; /* recursion counts once */
};

/* A function as it was reached through its parents. One that calls itself stays in its stack. */
struct stack {
	size_t parent; /* a lower index, or NO_PARENT */
	size_t function;
	int64_t calls;
	struct cost self;
};

/* The self costs of the functions add up to the total, and so do those of the stacks. */
struct call_profile {
	bool is_native;
	bool has_cut_stacks; /* past the limits, a stack took in the cost of what it called; the functions are exact */
	struct cost total; /* the numbers that the gate judges */
	struct {
		struct profiled_function *items;
		size_t count;
	} functions;
	struct {
		struct stack *items;
		size_t count;
	} stacks;
};

static inline void cost_add(struct cost *sum, struct cost cost)
{
	sum->instructions += cost.instructions;
	sum->cycles += cost.cycles;
}

/* Takes NULL too. */
void call_profile_free(struct call_profile *profile);

#endif
