/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "profile.h"

#include "options.h"
#include "pub_tool_libcbase.h"
#include "pub_tool_libcfile.h"
#include "pub_tool_libcprint.h"
#include "pub_tool_libcproc.h"
#include "pub_tool_mallocfree.h"
#include "pub_tool_options.h"
#include "pub_tool_vki.h"

static const HChar *const event_names[EVENT_COUNT] = {"Ir", "sysCount", "I1mr", "D1mr", "D1mw", "ILmr", "DLmr", "DLmw"};

static const HChar *const sighting_names[SIGHTING_COUNT] = {
	"clock", "random", "socket", "thread", "child", "unfinished-child"};

static Int profile_pid;
static Int parts;

static Int event_count(void)
{
	return options.simulate_caches ? EVENT_COUNT : EVENT_FIRST_LEVEL_MISSES;
}

static void print_costs(VgFile *file, const HChar *prefix, const struct costs *costs)
{
	VG_(fprintf)(file, "%s", prefix);
	for (Int event = 0; event < event_count(); event++)
		VG_(fprintf)(file, " %llu", costs->of[event]);
	VG_(fprintf)(file, "\n");
}

static void print_part(VgFile *file, const HChar *label, const struct costs *costs)
{
	if (!parts)
		VG_(fprintf)(file, "# callgrind format\nversion: 1\ncreator: tally-engine\npid: %d\n", profile_pid);
	VG_(fprintf)(file, "part: %d\n\ndesc: Trigger: Client Request: %s\ndesc: Saw:", ++parts, label);
	for (Int sighting = 0; sighting < SIGHTING_COUNT; sighting++)
		if (costs->sightings & 1U << sighting)
			VG_(fprintf)(file, " %s", sighting_names[sighting]);
	VG_(fprintf)(file, "\n\npositions: line\nevents:");
	for (Int event = 0; event < event_count(); event++)
		VG_(fprintf)(file, " %s", event_names[event]);
	print_costs(file, "\nsummary:", costs);
	print_costs(file, "\nfl=???\nfn=???\n0", costs);
	print_costs(file, "\ntotals:", costs);
}

HChar *profile_path(const HChar *suffix)
{
	HChar *profile = VG_(expand_file_name)("--callgrind-out-file", options.profile_file);
	HChar *path = VG_(malloc)("profile", VG_(strlen)(profile) + VG_(strlen)(suffix) + 1);
	VG_(sprintf)(path, "%s%s", profile, suffix);
	VG_(free)(profile);
	return path;
}

void profile_add_part(const HChar *label, const struct costs *costs)
{
	if (profile_pid != VG_(getpid)()) {
		profile_pid = VG_(getpid)();
		parts = 0;
	}
	HChar *path = profile_path("");
	Int flags = VKI_O_CREAT | VKI_O_WRONLY | (parts ? VKI_O_APPEND : VKI_O_TRUNC);
	VgFile *file = VG_(fopen)(path, flags, VKI_S_IRUSR | VKI_S_IWUSR);
	if (file) {
		print_part(file, label, costs);
		VG_(fclose)(file);
	} else {
		VG_(umsg)("Cannot write the profile %s\n", path);
	}
	VG_(free)(path);
}
