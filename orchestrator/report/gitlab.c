#include "report/gitlab.h"

#include <inttypes.h>

#include "base/hash.h"
#include "base/path.h"
#include "report/json.h"
#include "report/timing_findings.h"

static const char *const severities[SEVERITY_COUNT] = {"major", "minor", "info"};

/* GitLab wants a file for each finding, also for one about the whole run. */
static json_t *encode_location(const struct finding *finding, const char *root)
{
	const char *file = finding->file ? finding->file : "tally.lock";
	const char *relative = path_within(file, root);
	return json_pack("{so s{si}}", "path", json_text(relative ? relative : path_shown(file)), "lines", "begin",
		finding->file ? finding->line : 1);
}

/* The fingerprint leaves out the numbers, so that GitLab knows the finding again in the next pipeline. */
static json_t *encode_finding(const struct finding *finding, const char *root)
{
	uint64_t fingerprint = hash_text(hash_text(HASH_START, finding->kind), finding->subject);
	return json_pack("{so so so ss so}", "description", json_text(finding->message), "check_name",
		json_sprintf("tally/%s", finding->kind), "fingerprint", json_sprintf("%016" PRIx64, fingerprint),
		"severity", severities[finding->severity], "location", encode_location(finding, root));
}

static void write_and_release(struct buffer *out, struct findings findings)
{
	char *root = findings_root("CI_PROJECT_DIR");
	json_t *array = json_array();
	for (size_t i = 0; i < findings.count; i++)
		json_array_append_new(array, encode_finding(&findings.items[i], root));
	json_append(out, array);
	free(root);
	findings_release(&findings);
}

void gitlab_render(struct buffer *out, const struct report *report)
{
	write_and_release(out, findings_collect(report));
}

void gitlab_render_times(struct buffer *out, const struct timing_report *report)
{
	write_and_release(out, timing_findings_collect(report));
}
