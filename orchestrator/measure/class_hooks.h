/*
 * Runs PHPBench's BeforeClassMethods and AfterClassMethods, each list in a process of its own. What they prepare lies
 * outside all processes and may be another class's too, so one class at most is entered at a time.
 */
#ifndef MEASURE_CLASS_HOOKS_H
#define MEASURE_CLASS_HOOKS_H

#include "measure/pool.h"
#include "model/configuration.h"
#include "model/suite.h"

bool benchmarks_share_class(const struct benchmark *one, const struct benchmark *other);

/* Whether it has class hooks or AfterMethods: signs of files or a database that its cases share. */
bool class_needs_solitude(const struct benchmark *benchmark);

/*
 * Enters the case's class, after leaving any other. Returns why its hooks failed, or NULL; the text lasts until the
 * class is left. Leave it before the pool is released.
 */
const char *class_hooks_enter(
	struct pool *pool, const struct configuration *configuration, const struct bench_case *bench_case);

/* Does nothing unless a class was entered with this pool. Returns why its hooks failed, for the caller to free. */
char *class_hooks_leave(const struct pool *pool);

#endif
