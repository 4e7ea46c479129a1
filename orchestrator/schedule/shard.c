#include "schedule/shard.h"

#include <ctype.h>
#include <sys/param.h>

#include "base/text.h"
#include "base/variable.h"

static const struct service {
	const char *marker; /* set in every job of the service, also in one that is not parallel */
	const char *index;
	const char *total;
	unsigned first;
} services[] = {
	{"GITLAB_CI", "CI_NODE_INDEX", "CI_NODE_TOTAL", 1}, {"CIRCLECI", "CIRCLE_NODE_INDEX", "CIRCLE_NODE_TOTAL", 0},
	{"BUILDKITE", "BUILDKITE_PARALLEL_JOB", "BUILDKITE_PARALLEL_JOB_COUNT", 0},
	{NULL, "JOB_COMPLETION_INDEX", NULL, 0}, /* a Kubernetes Job does not tell its total */
};

static bool read_number(const char *text, char end, unsigned *number)
{
	char *rest;
	unsigned long value = strtoul(text, &rest, 10);
	*number = (unsigned)MIN(value, MOST_SHARDS + 1);
	return isdigit((unsigned char)*text) && *rest == end;
}

static bool is_valid(struct shard shard)
{
	return shard.index >= 1 && shard.index <= shard.total && shard.total <= MOST_SHARDS;
}

static bool ask_service(
	struct shard *shard, const struct service *service, const char *given_total, struct error *error)
{
	const char *index = variable_value(service->index);
	const char *total = variable_value(service->total);
	if (!total && !given_total)
		return error_set(error, "%s is set, but not the number of shards. Give it, like --shard=auto/4.",
			service->index);
	if (total && given_total && strcmp(total, given_total) != 0)
		return error_set(
			error, "--shard=auto/%s contradicts %s, which is %s.", given_total, service->total, total);
	total = total ? total : given_total;
	bool read = read_number(index, '\0', &shard->index) && read_number(total, '\0', &shard->total);
	shard->index += 1 - service->first;
	return (read && is_valid(*shard)) ||
		error_set(error, "%s is \"%s\", which is not one of %s shards counted from %u.", service->index, index,
			total, service->first);
}

static bool detect(struct shard *shard, const char *given_total, struct error *error)
{
	for (size_t i = 0; i < COUNT_OF(services); i++)
		if (variable_value(services[i].index))
			return ask_service(shard, &services[i], given_total, error);
	for (size_t i = 0; i < COUNT_OF(services) && !given_total; i++) {
		const char *total = variable_value(services[i].total);
		if (total ? strcmp(total, "1") == 0 : variable_value(services[i].marker) != NULL)
			return true;
	}
	return error_set(error,
		"--shard=auto finds no index of a parallel job of GitLab, CircleCI, Buildkite or Kubernetes. "
		"Name the shard, like --shard=2/4.");
}

bool shard_parse(struct shard *shard, const char *text, struct error *error)
{
	*shard = (struct shard){1, 1};
	if (!text)
		return true;
	const char *slash = strchr(text, '/');
	if (strcmp(text, "auto") == 0 || text_starts_with(text, "auto/"))
		return detect(shard, slash ? slash + 1 : NULL, error);
	if (!slash || !read_number(text, '/', &shard->index) || !read_number(slash + 1, '\0', &shard->total))
		return error_set(error, "--shard takes a shard like 2/4, or auto, not \"%s\".", text);
	if (shard->total > MOST_SHARDS)
		return error_set(error, "--shard=%s is above the limit of %d shards.", text, MOST_SHARDS);
	return is_valid(*shard) ||
		error_set(error, "There is no shard %s: they are counted from 1 to their number.", text);
}

/* Cases that stay together. */
struct unit {
	size_t first;
	size_t count;
	double weight;
	const char *name;
};

static int heaviest_first(const void *left, const void *right)
{
	const struct unit *one = left;
	const struct unit *other = right;
	if (one->weight != other->weight)
		return one->weight > other->weight ? -1 : 1;
	return strcmp(one->name, other->name);
}

/* 0 if it is not known. A case that expects no instructions still takes a worker. */
static double known_weight(const struct bench_case *bench_case)
{
	if (bench_case->benchmark->complexity || !metrics_have(&bench_case->expected, METRIC_INSTRUCTIONS))
		return 0;
	return (double)MAX(bench_case->expected.of[METRIC_INSTRUCTIONS], 1);
}

/* The cases of a complexity class are one unit, since each is judged against the smallest. Returns the count. */
static size_t form_units(const struct cases *cases, struct unit *units)
{
	double heaviest = 1;
	for (size_t i = 0; i < cases->count; i++)
		heaviest = MAX(heaviest, known_weight(cases->items[i]));
	size_t count = 0;
	for (size_t i = 0; i < cases->count; i++) {
		const struct bench_case *bench_case = cases->items[i];
		const struct benchmark *benchmark = bench_case->benchmark;
		if (!i || !benchmark->complexity || cases->items[i - 1]->benchmark != benchmark)
			units[count++] = (struct unit){
				.first = i, .name = benchmark->complexity ? benchmark->name : bench_case->id};
		units[count - 1].count++;
		if (!benchmark->skip_reason)
			units[count - 1].weight += known_weight(bench_case) > 0 ? known_weight(bench_case) : heaviest;
	}
	return count;
}

void shard_select(struct cases *cases, struct shard shard)
{
	if (shard.total == 1)
		return;
	struct unit *units = xcalloc(cases->count, sizeof *units);
	double *loads = xcalloc(shard.total, sizeof *loads);
	size_t unit_count = form_units(cases, units);
	qsort(units, unit_count, sizeof *units, heaviest_first);
	for (const struct unit *unit = units; unit < units + unit_count; unit++) {
		unsigned lightest = 0;
		for (unsigned i = 1; i < shard.total; i++)
			lightest = loads[i] < loads[lightest] ? i : lightest;
		loads[lightest] += unit->weight;
		for (size_t i = 0; i < unit->count && lightest + 1 != shard.index; i++)
			cases->items[unit->first + i] = NULL;
	}
	size_t kept = 0;
	for (size_t i = 0; i < cases->count; i++)
		if (cases->items[i])
			cases->items[kept++] = cases->items[i];
	cases->count = kept;
	free(loads);
	free(units);
}
