/* The CPU quota is the lowest one from a process's cgroup up to the root. */
#include "../check.h"
#include "base/files.h"
#include "measure/cpus.h"
#include "process/workspace.h"

#include <fcntl.h>

static struct workspace mount;

static void put(const char *group, const char *name, const char *text)
{
	struct error error = {0};
	struct buffer contents = {0};
	char *directory = xformat("%s%s", mount.path, group);
	char *path = xformat("%s/%s", directory, name);
	buffer_add(&contents, text);
	CHECK(directory_make(directory, &error) && file_write(path, O_TRUNC, &contents, &error));
	buffer_release(&contents);
	error_release(&error);
	free(path);
	free(directory);
}

static void test_version_one(void)
{
	put("/cpu/job", "cpu.cfs_period_us", "100000\n");
	put("/cpu/job", "cpu.cfs_quota_us", "-1\n");
	CHECK(cpus_quota(mount.path, "3:cpu,cpuacct:/job\n") == 0);
	put("/cpu/job", "cpu.cfs_quota_us", "250000\n");
	CHECK(cpus_quota(mount.path, "4:memory:/other\n3:cpu,cpuacct:/job\n0::/\n") == 3);
	CHECK(cpus_quota(mount.path, "3:cpuacct,cpu:/job\n") == 3);
	CHECK(cpus_quota(mount.path, "3:cpuset:/job\n") == 0);
}

static void test_version_two(void)
{
	static const char *const unlimited[] = {"max 100000\n", "", "5000", "5000 0", "nan nan"};
	CHECK(cpus_quota(mount.path, "") == 0);
	for (size_t i = 0; i < COUNT_OF(unlimited); i++) {
		put("", "cpu.max", unlimited[i]);
		CHECK(cpus_quota(mount.path, "0::/\n") == 0);
	}
	put("", "cpu.max", "1000 100000\n");
	CHECK(cpus_quota(mount.path, "0::/as/the/host/names/it\n") == 1);
}

static void test_random_hierarchy(uint64_t seed)
{
	static const char *const groups[] = {"", "/a", "/a/b", "/a/b/c"};
	unsigned lowest = 0;
	for (size_t i = 0; i < COUNT_OF(groups); i++) {
		unsigned quota = random_below(&seed, 2) * 10000 * random_below(&seed, 80);
		unsigned cpus = (quota + 49999) / 50000;
		char *text = quota ? xformat("%u 50000\n", quota) : xstrdup("max 50000\n");
		char *membership = xformat("0::%s\n", i ? groups[i] : "/");
		put(groups[i], "cpu.max", text);
		if (cpus && (!lowest || cpus < lowest))
			lowest = cpus;
		CHECK(cpus_quota(mount.path, membership) == lowest);
		free(membership);
		free(text);
	}
}

int main(void)
{
	struct error error = {0};
	if (CHECK(workspace_open(&mount, NULL, &error))) {
		test_version_one();
		test_version_two();
		for (uint64_t seed = 1; seed <= 100; seed++)
			test_random_hierarchy(seed);
	}
	workspace_close(&mount);
	error_release(&error);
	return check_finish("cpus");
}
