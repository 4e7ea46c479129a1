#include "report/compose.h"

#include "base/text.h"
#include "compare/verdict.h"
#include "report/change.h"
#include "report/sections.h"

enum {
	MOST_POLICIES_SHOWN = 6
};

static void add_environment(struct document *document, const struct report *report)
{
	if (!report->environment_changes.count)
		return;
	document_add(document, BLOCK_HEADING, TONE_NOTICE, "The environment differs from tally.lock");
	document_add_list(document, &report->environment_changes);
	if (report->environment_advice)
		document_add(document, BLOCK_TEXT, TONE_PLAIN, "%s", report->environment_advice);
}

static void add_verdict(struct document *document, const struct report *report)
{
	struct buffer counts = {0};
	for (enum status status = 0; status < STATUS_COUNT; status++) {
		size_t count = cases_count_status(report->cases, status);
		if (count)
			buffer_printf(&counts, "%s%zu %s", counts.length ? ", " : "", count, status_names[status].text);
	}
	bool passed = report_passes(report);
	document_add(document, BLOCK_HEADING, passed ? TONE_GOOD : TONE_BAD, "Benchmarks %s: %s",
		passed ? "passed" : "failed", counts.length ? counts.bytes : "no cases");
	buffer_release(&counts);
}

static void add_policies(struct document *document, const struct report *report)
{
	struct strings shown = {0};
	/* The history keeps none. */
	if (!report->suite->policies.count)
		return;
	for (size_t i = 0; i < report->cases->count && shown.count <= MOST_POLICIES_SHOWN; i++) {
		const char *policy = report->suite->policies.items[report->cases->items[i]->benchmark->policy];
		if (!strings_contain(&shown, policy))
			strings_add(&shown, policy);
	}
	for (size_t i = 0; i < shown.count; i++)
		document_add(document, BLOCK_TEXT, TONE_PLAIN, "%s %s",
			i ? "                or:" : "Allowed difference:",
			i == MOST_POLICIES_SHOWN ? "others" : shown.items[i]);
	strings_release(&shown);
}

static bool has(const struct report *report, enum status status)
{
	return cases_count_status(report->cases, status) > 0;
}

static bool skips_complexity(const struct cases *cases)
{
	for (size_t i = 0; i < cases->count; i++)
		if (cases->items[i]->status == STATUS_SKIPPED && !cases->items[i]->benchmark->skip_reason)
			return true;
	return false;
}

static size_t count_cases_with_assertions(const struct cases *cases)
{
	size_t count = 0;
	for (size_t i = 0; i < cases->count; i++)
		count += cases->items[i]->benchmark->assertions.count > 0;
	return count;
}

static void add_remarks(struct document *document, const struct report *report)
{
	size_t asserting = count_cases_with_assertions(report->cases);
	if (asserting)
		document_add(document, BLOCK_TEXT, TONE_NOTICE,
			"Not checked: PHPBench's assertions on %zu case%s. \"tally time\" checks them.", asserting,
			asserting == 1 ? "" : "s");
	if (report->is_strict && (has(report, STATUS_NEW) || has(report, STATUS_FASTER)))
		document_add(document, BLOCK_TEXT, TONE_PLAIN, "With --strict, new and faster cases fail too.");
	if (skips_complexity(report->cases))
		document_add(document, BLOCK_TEXT, TONE_PLAIN,
			"Cases with a complexity class are skipped, because --metrics leaves out instructions.");
	if (report->problems.count) {
		document_add(document, BLOCK_HEADING, TONE_BAD, "Problems");
		document_add_list(document, &report->problems);
	}
}

/* The slower case that changed most, or else the first one with the status. */
static const struct bench_case *worst_case(const struct cases *cases, enum status status)
{
	const struct bench_case *worst = NULL;
	double largest = -1;
	for (size_t i = 0; i < cases->count; i++) {
		double change = cases->items[i]->status == status ? change_largest(cases->items[i]) : -1;
		if (change > largest) {
			worst = cases->items[i];
			largest = change;
		}
	}
	return worst;
}

static void add_reproduce(struct document *document, const struct report *report)
{
	struct buffer commands = {0};
	for (enum status status = STATUS_SLOWER; status <= STATUS_NOT_MEASURED; status++) {
		const struct bench_case *worst = worst_case(report->cases, status);
		if (!worst)
			continue;
		report_add_rerun(&commands, report, worst);
		buffer_add(&commands, "\n");
	}
	if (commands.length) {
		document_add(document, BLOCK_HEADING, TONE_PLAIN, "Reproduce locally");
		document_add(document, BLOCK_COMMANDS, TONE_PLAIN, "%s", commands.bytes);
	}
	buffer_release(&commands);
}

static void add_accept(struct document *document, const struct report *report)
{
	struct strings stale = {0};
	report_stale(report, &stale);
	bool is_useful = stale.count || report->environment_changes.count || report->problems.count;
	for (size_t i = 0; i < report->cases->count; i++)
		is_useful |= verdict_can_be_accepted(report->cases->items[i]);
	if (report->accept && is_useful) {
		document_add(document, BLOCK_HEADING, TONE_PLAIN, "Accept the new numbers");
		document_add(document, BLOCK_COMMANDS, TONE_PLAIN, "%s", report->accept);
	}
	strings_release(&stale);
}

/* An escaped or shortened patch would not apply, so it is shown as it is or not at all. */
static const char *obstacle_to(const char *patch, struct room room)
{
	if (!patch || strlen(patch) > room.patch_bytes)
		return "is too long to show";
	if (!text_is_harmless(patch) || (!room.keeps_crlf && strchr(patch, '\r')))
		return "holds bytes that cannot be shown";
	return NULL;
}

static void add_patch(struct document *document, const struct report *report, struct room room)
{
	static const char other_way[] = "add --dry-run to the accept command above";
	const char *patch = report->patch;
	if (!patch && !report->omits_patch)
		return;
	document_add(document, BLOCK_HEADING, TONE_PLAIN, "Patch that accepts them");
	const char *obstacle = obstacle_to(patch, room);
	if (obstacle) {
		document_add(
			document, BLOCK_TEXT, TONE_PLAIN, "The patch %s here. To get it, %s.", obstacle, other_way);
		return;
	}
	document_add(document, BLOCK_TEXT, TONE_PLAIN, "Save it and run \"git apply\" on it to write the numbers%s.",
		cases_count_status(report->cases, STATUS_SLOWER) ? ", those of the slower cases too" : "");
	if (strchr(patch, '\r'))
		document_add(document, BLOCK_TEXT, TONE_PLAIN, "If copying loses its CRLF line ends, %s.", other_way);
	document_add(document, BLOCK_PATCH, TONE_PLAIN, "%s", patch);
}

void compose_report(struct document *document, const struct report *report, struct room room)
{
	add_environment(document, report);
	add_verdict(document, report);
	if (report->against)
		document_add(document, BLOCK_TEXT, TONE_PLAIN, "Compared with: %s", report->against);
	add_policies(document, report);
	add_remarks(document, report);
	sections_add(document, report, room.cases);
	add_reproduce(document, report);
	add_accept(document, report);
	add_patch(document, report, room);
}

static void compose_counts(struct document *document, const void *report, struct room room)
{
	compose_report(document, report, room);
}

struct composer composer_of_counts(const struct report *report)
{
	return (struct composer){compose_counts, report};
}
