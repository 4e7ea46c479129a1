/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "children.h"

#include "core.h"
#include "options.h"
#include "profile.h"
#include "pub_tool_clientstate.h"
#include "pub_tool_libcbase.h"
#include "pub_tool_libcfile.h"
#include "pub_tool_libcprint.h"
#include "pub_tool_libcproc.h"
#include "pub_tool_mallocfree.h"
#include "pub_tool_vki.h"
#include "pub_tool_vkiscnums.h"
#include "pub_tool_xarray.h"

enum news {
	HAS_FORKED,
	ENTERS_EXEC,
	HAS_LEFT_EXEC,
	HAS_ENDED
};

struct report {
	Int pid;
	enum news news;
	struct costs costs;
};

static const HChar REPORTS_OPTION[] = "--report-to=";
static const HChar PRELOAD[] = "LD_PRELOAD=";

static const HChar *reports_file;
static Bool is_child;
static Bool is_in_exec;
static Long started; /* in the worker, so that it knows of a child even if nothing can be written */

/* Valgrind starts itself anew for a traced exec. It wants a launcher for that, and the engine is its own. */
HChar *WRAPPED(vgPlain_getenv)(const HChar *name)
{
	static HChar self[] = "/proc/self/exe";
	return VG_(strcmp)(name, "VALGRIND_LAUNCHER") == 0 ? self : REAL(vgPlain_getenv)(name);
}

static void send(enum news news)
{
	struct report report = {VG_(getpid)(), news, costs_take()};
	Int file = VG_(fd_open)(reports_file, VKI_O_CREAT | VKI_O_WRONLY | VKI_O_APPEND, VKI_S_IRUSR | VKI_S_IWUSR);
	/* Without this report the count would be too low, so the whole group dies, and the case is not measured. */
	if (file < 0 || VG_(write)(file, &report, sizeof report) != sizeof report)
		VG_(do_syscall)(__NR_kill, 0, VKI_SIGKILL, 0, 0, 0, 0, 0, 0);
	VG_(close)(file);
}

static void before_fork(ThreadId thread)
{
	costs_settle();
	if (costs_are_collected() && !reports_file)
		reports_file = profile_path(".children");
}

static void in_parent(ThreadId thread)
{
	if (costs_are_collected() && is_child)
		send(HAS_FORKED);
	else if (costs_are_collected())
		started++;
}

static void in_child(ThreadId thread)
{
	Bool was_child = is_child;
	is_child = VG_(clo_trace_children) = costs_are_collected();
	costs_take();
	if (!is_child || was_child)
		return;
	HChar *option = VG_(malloc)("children", sizeof REPORTS_OPTION + VG_(strlen)(reports_file));
	VG_(sprintf)(option, "%s%s", REPORTS_OPTION, reports_file);
	VG_(addToXA)(VG_(args_for_valgrind), &option);
}

/* The library that Valgrind preloads is named by a descriptor that the exec has closed, and nothing here needs it. */
static void drop_preload(void)
{
	for (HChar **entry = VG_(client_envp); *entry; entry++) {
		if (VG_(strncmp)(*entry, PRELOAD, sizeof PRELOAD - 1) != 0)
			continue;
		HChar *value = *entry + sizeof PRELOAD - 1;
		const HChar *colon = VG_(strchr)(value, ':');
		const HChar *rest = colon ? colon + 1 : "";
		VG_(memmove)(value, rest, VG_(strlen)(rest) + 1);
	}
}

void children_init(void)
{
	VG_(atfork)(before_fork, in_parent, in_child);
	if (!options.reports_file)
		return;
	reports_file = options.reports_file;
	is_child = is_in_exec = VG_(clo_trace_children) = True;
	drop_preload();
}

Bool children_include_self(void)
{
	return is_child;
}

void children_report(Bool has_ended)
{
	if (is_child)
		send(has_ended ? HAS_ENDED : ENTERS_EXEC);
	is_in_exec = is_child;
}

void children_note_return(void)
{
	if (is_in_exec)
		send(HAS_LEFT_EXEC);
	is_in_exec = False;
}

static void follow_execs(XArray *in_exec, const struct report *report)
{
	for (Word i = VG_(sizeXA)(in_exec); i--;)
		if (*(const Int *)VG_(indexXA)(in_exec, i) == report->pid)
			VG_(removeIndexXA)(in_exec, i);
	if (report->news == ENTERS_EXEC)
		VG_(addToXA)(in_exec, &report->pid);
}

/* While the engine starts anew, any signal ends a child without a word. It has reported all its work by then. */
static Long count_vanished(const XArray *in_exec)
{
	Long vanished = 0;
	for (Word i = 0; i < VG_(sizeXA)(in_exec); i++) {
		SysRes probe = VG_(do_syscall)(__NR_kill, *(const Int *)VG_(indexXA)(in_exec, i), 0, 0, 0, 0, 0, 0, 0);
		vanished += sr_isError(probe) && sr_Err(probe) == VKI_ESRCH;
	}
	return vanished;
}

Bool children_add_costs(struct costs *costs)
{
	Int file = started ? VG_(fd_open)(reports_file, VKI_O_RDONLY, 0) : -1;
	Long running = started;
	started = 0;
	if (file < 0)
		return !running;
	XArray *in_exec = VG_(newXA)(VG_(malloc), "children", VG_(free), sizeof(Int));
	for (struct report report; VG_(read)(file, &report, sizeof report) == sizeof report;) {
		running += (report.news == HAS_FORKED) - (report.news == HAS_ENDED);
		follow_execs(in_exec, &report);
		costs->sightings |= report.costs.sightings;
		for (Int event = 0; event < EVENT_COUNT; event++)
			costs->of[event] += report.costs.of[event];
	}
	running -= count_vanished(in_exec);
	VG_(deleteXA)(in_exec);
	VG_(close)(file);
	VG_(unlink)(reports_file);
	return !running;
}
