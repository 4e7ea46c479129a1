#include "results/machine.h"

#include <math.h>
#include <uv.h>

#include "base/files.h"
#include "base/text.h"
#include "results/environment.h"

enum {
	LONGEST_FILE = 64 << 10,
	GIBIBYTE = 1 << 30
};

static const char *const hardware[] = {"cpu", "cores", "memory", "architecture"};

static void set_fact(json_t *machine, const char *key, const char *text)
{
	char *escaped = text_escaped(text, TEXT_LINE);
	json_object_set_new(machine, key, json_string(escaped));
	free(escaped);
}

/* The rest of the first line that starts with the prefix, without quotes. */
static void set_fact_from_file(json_t *machine, const char *key, const char *path, const char *prefix)
{
	struct buffer contents = {0};
	struct error ignored = {0};
	struct strings lines = {0};
	if (file_read(path, LONGEST_FILE, &contents, &ignored))
		strings_split(&lines, buffer_text(&contents), '\n');
	for (size_t i = 0; i < lines.count; i++) {
		if (!text_starts_with(lines.items[i], prefix))
			continue;
		char *value = lines.items[i] + strlen(prefix);
		value += strspn(value, "\"'");
		value[strcspn(value, "\"'")] = '\0';
		set_fact(machine, key, value);
		break;
	}
	strings_release(&lines);
	error_release(&ignored);
	buffer_release(&contents);
}

static void set_processor(json_t *machine)
{
	uv_cpu_info_t *cpus = NULL;
	int count = 0;
	bool is_known = uv_cpu_info(&cpus, &count) == 0 && count > 0;
	set_fact(machine, "cpu", is_known ? cpus[0].model : "unknown");
	json_object_set_new(machine, "cores", json_sprintf("%d", count));
	uv_free_cpu_info(cpus, count);
}

json_t *machine_describe(void)
{
	json_t *machine = json_object();
	uv_utsname_t system = {0};
	uv_os_uname(&system);
	set_processor(machine);
	/* The kernel keeps a little for itself, and not the same at each boot. */
	json_object_set_new(
		machine, "memory", json_sprintf("%.0f GiB", ceil((double)uv_get_total_memory() / GIBIBYTE)));
	set_fact(machine, "architecture", system.machine);
	set_fact(machine, "os", system.sysname);
	set_fact_from_file(machine, "os", "/etc/os-release", "PRETTY_NAME=");
	set_fact(machine, "kernel", system.release);
	set_fact_from_file(machine, "governor", "/sys/devices/system/cpu/cpu0/cpufreq/scaling_governor", "");
	return machine;
}

bool machine_is_same(const json_t *now, const json_t *before, struct strings *changes)
{
	if (changes)
		environment_compare(now, before, changes);
	for (size_t i = 0; i < COUNT_OF(hardware); i++)
		if (!json_equal(json_object_get(now, hardware[i]), json_object_get(before, hardware[i])))
			return false;
	return true;
}

json_t *machine_hardware(const json_t *machine)
{
	json_t *facts = json_object();
	for (size_t i = 0; i < COUNT_OF(hardware); i++)
		json_object_set(facts, hardware[i], json_object_get(machine, hardware[i]));
	return facts;
}
