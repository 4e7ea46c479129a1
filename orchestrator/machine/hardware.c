#include <sys/sysinfo.h>
#include <unistd.h>

#include "base/files.h"
#include "machine/survey.h"
#include "measure/cpus.h"
#include "results/machine.h"

enum {
	LONGEST_CPU_LIST = 16 << 20
};

static const double GIBIBYTE = 1 << 30;

static double expected_seconds(const struct survey_plan *plan)
{
	return 0;
}

/* Only x86 has the flag, so its absence says nothing. */
static bool has_hypervisor(void)
{
	struct buffer cpus = {0};
	struct error ignored = {0};
	bool has_flag = file_read("/proc/cpuinfo", LONGEST_CPU_LIST, &cpus, &ignored) &&
		strstr(buffer_text(&cpus), " hypervisor");
	error_release(&ignored);
	buffer_release(&cpus);
	return has_flag;
}

static bool measure(struct survey *survey, struct rating_stage *stage, struct error *error)
{
	json_t *facts = stage->facts;
	json_object_update_new(facts, machine_describe());
	rating_note(facts, "usable cores", "%u", cpus_available());
	uint64_t limit = uv_get_constrained_memory();
	if (limit && limit < uv_get_total_memory())
		rating_note(facts, "usable memory", "%.1f GiB", (double)limit / GIBIBYTE);
	struct sysinfo system;
	if (sysinfo(&system) == 0)
		rating_note(facts, "swap", "%.1f GiB", (double)system.totalswap * system.mem_unit / GIBIBYTE);
	if (has_hypervisor())
		rating_note(facts, "virtual machine", "yes");
	return true;
}

const struct survey_stage hardware_stage = {expected_seconds, measure};
