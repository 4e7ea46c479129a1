#include "measure/cpus.h"

#include <math.h>
#include <sched.h>
#include <uv.h>

#include "base/files.h"
#include "base/strings.h"

/* Empty if it cannot be read. The caller frees it. */
static char *read_text(const char *directory, const char *name)
{
	struct buffer text = {0};
	struct error ignored = {0};
	char *path = xformat("%s/%s", directory, name);
	file_read(path, 1 << 20, &text, &ignored);
	error_release(&ignored);
	free(path);
	return buffer_detach(&text);
}

/* Version 2 has "quota period" in one file, and version 1 a file for each. No limit is "max" or -1. */
static unsigned quota_of(const char *directory, bool version_two)
{
	char *quota_text = read_text(directory, version_two ? "cpu.max" : "cpu.cfs_quota_us");
	char *period_text = read_text(directory, "cpu.cfs_period_us");
	char *rest;
	double quota = strtod(quota_text, &rest);
	double period = strtod(version_two ? rest : period_text, NULL);
	free(period_text);
	free(quota_text);
	return quota > 0 && period > 0 ? (unsigned)fmin(ceil(quota / period), 1e6) : 0;
}

static unsigned lower_limit(unsigned one, unsigned other)
{
	return one && (!other || one < other) ? one : other;
}

/* Every group above limits this one too. In a container the group's own directory is often the mount itself. */
static unsigned quota_along(const char *mount, const char *group, bool version_two)
{
	unsigned lowest = 0;
	char *directory = xformat("%s%s%s/", mount, version_two ? "" : "/cpu", group);
	for (char *slash; (slash = strrchr(directory + strlen(mount), '/'));) {
		*slash = '\0';
		lowest = lower_limit(lowest, quota_of(directory, version_two));
	}
	free(directory);
	return lowest;
}

unsigned cpus_quota(const char *mount, const char *membership)
{
	struct strings lines = {0};
	strings_split(&lines, membership, '\n');
	unsigned lowest = 0;
	for (size_t i = 0; i < lines.count; i++) {
		const char *line = lines.items[i];
		const char *group = strstr(line, ":/");
		bool version_two = strstr(line, "0::/") == line;
		if (group && (version_two || strstr(line, ":cpu,") || strstr(line, ":cpu:") || strstr(line, ",cpu:")))
			lowest = lower_limit(lowest, quota_along(mount, group + 1, version_two));
	}
	strings_release(&lines);
	return lowest;
}

unsigned cpus_available(void)
{
	char *membership = read_text("/proc/self", "cgroup");
	unsigned quota = cpus_quota("/sys/fs/cgroup", membership);
	free(membership);
	return lower_limit(quota, uv_available_parallelism());
}

double cpus_idle_seconds(void)
{
	cpu_set_t ours;
	uv_cpu_info_t *cpus;
	int count;
	if (sched_getaffinity(0, sizeof ours, &ours) || uv_cpu_info(&cpus, &count))
		return NAN;
	uint64_t milliseconds = 0;
	for (int i = 0; i < count; i++)
		milliseconds += CPU_ISSET((size_t)i, &ours) ? cpus[i].cpu_times.idle : 0;
	uv_free_cpu_info(cpus, count);
	return milliseconds ? (double)milliseconds / 1e3 : NAN;
}
