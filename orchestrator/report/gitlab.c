#include "report/gitlab.h"

#include <inttypes.h>

#include "base/hash.h"
#include "base/path.h"
#include "report/findings.h"
#include "report/json.h"

static const char *const severities[SEVERITY_COUNT] = {"major", "minor", "info"};

/* GitLab wants a file for each finding, also for one about the whole run. */
static json_t *encode_location(const struct finding *finding, const char *root)
{
	const struct bench_case *bench_case = finding->bench_case;
	const char *file = bench_case ? bench_case->expected_in : "tally.lock";
	const char *relative = path_within(file, root);
	return json_pack("{so s{si}}", "path", json_text(relative ? relative : path_shown(file)), "lines", "begin",
		bench_case ? bench_case->expected_line : 1);
}

/* The fingerprint leaves out the numbers, so that GitLab knows the finding again in the next pipeline. */
static json_t *encode_finding(const struct finding *finding, const struct report *report, const char *root)
{
	struct buffer description = {0};
	finding_describe(&description, finding, report);
	uint64_t fingerprint = hash_text(hash_text(HASH_START, finding->kind), finding->subject);
	json_t *object = json_pack("{so so so ss so}", "description", json_text(buffer_text(&description)),
		"check_name", json_sprintf("tally/%s", finding->kind), "fingerprint",
		json_sprintf("%016" PRIx64, fingerprint), "severity", severities[finding->severity], "location",
		encode_location(finding, root));
	buffer_release(&description);
	return object;
}

void gitlab_render(struct buffer *out, const struct report *report)
{
	struct findings findings = findings_collect(report);
	char *root = findings_root("CI_PROJECT_DIR");
	json_t *array = json_array();
	for (size_t i = 0; i < findings.count; i++)
		json_array_append_new(array, encode_finding(&findings.items[i], report, root));
	json_append(out, array);
	free(root);
	free(findings.items);
}
