#include "measure/class_hooks.h"

#include "measure/errand.h"

/* A suite can be loaded again while a class is entered, so this borrows nothing from it. */
static struct entered_class {
	struct pool *pool; /* NULL if there is none */
	json_t *name;
	json_t *farewell; /* the request for its AfterClassMethods, or NULL */
	double seconds;
	char *failure;
} entered;

static bool has_hooks(const struct benchmark *benchmark, const char *kind)
{
	return json_array_size(json_object_get(json_object_get(benchmark->plan, "phpbench"), kind));
}

bool benchmarks_share_class(const struct benchmark *one, const struct benchmark *other)
{
	return json_equal(json_object_get(one->plan, "class"), json_object_get(other->plan, "class"));
}

bool class_needs_solitude(const struct benchmark *benchmark)
{
	return json_object_get(benchmark->plan, "phpbench") &&
		(has_hooks(benchmark, "beforeClass") || has_hooks(benchmark, "afterClass") ||
			json_array_size(json_object_get(benchmark->plan, "after")));
}

static char *run_hooks(json_t *request, const char *attribute)
{
	struct error cause = {0};
	json_decref(errand_run(entered.pool, request, entered.seconds, &cause));
	char *failure = cause.message ? xformat("The %s of its class failed. %s", attribute, cause.message) : NULL;
	error_release(&cause);
	return failure;
}

char *class_hooks_leave(const struct pool *pool)
{
	if (!pool || entered.pool != pool)
		return NULL;
	char *failure = entered.farewell ? run_hooks(entered.farewell, "AfterClassMethods") : NULL;
	json_decref(entered.name);
	free(entered.failure);
	entered = (struct entered_class){0};
	return failure;
}

const char *class_hooks_enter(
	struct pool *pool, const struct configuration *configuration, const struct bench_case *bench_case)
{
	const struct benchmark *benchmark = bench_case->benchmark;
	json_t *name = json_object_get(benchmark->plan, "class");
	if (entered.pool == pool && json_equal(entered.name, name))
		return entered.failure;
	char *earlier = class_hooks_leave(entered.pool);
	entered = (struct entered_class){pool, json_incref(name), .seconds = configuration->native_seconds};
	if (earlier)
		entered.failure = xformat("The case before it was not cleared away. %s", earlier);
	else if (has_hooks(benchmark, "beforeClass"))
		entered.failure =
			run_hooks(errand_request("beforeClass", configuration, bench_case), "BeforeClassMethods");
	if (!earlier && has_hooks(benchmark, "afterClass"))
		entered.farewell = errand_request("afterClass", configuration, bench_case);
	free(earlier);
	return entered.failure;
}
