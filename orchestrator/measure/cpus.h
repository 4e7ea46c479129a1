#ifndef MEASURE_CPUS_H
#define MEASURE_CPUS_H

/* The CPUs that this process may really use: those of its affinity, and no more than its cgroups' quota. */
unsigned cpus_available(void);

/* The CPUs' worth of time that the cgroups allow, rounded up; 0 for no limit. `membership` is /proc/self/cgroup's text.
 */
unsigned cpus_quota(const char *mount, const char *membership);

#endif
