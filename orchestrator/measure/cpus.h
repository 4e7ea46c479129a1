#ifndef MEASURE_CPUS_H
#define MEASURE_CPUS_H

/* The CPUs that this process may really use: those of its affinity, and no more than its cgroups' quota. */
unsigned cpus_available(void);

/* The time that the CPUs of its affinity have been idle, together, since some moment. NAN if it cannot be told. */
double cpus_idle_seconds(void);

/* The CPUs that the cgroups allow, rounded up; 0 for no limit. `membership` is the text of /proc/self/cgroup. */
unsigned cpus_quota(const char *mount, const char *membership);

#endif
