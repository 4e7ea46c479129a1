#include "commands/commands.h"
#include "commands/timed_suite.h"
#include "statistics/summary.h"
#include "timing/sampler.h"

enum exit_code command_time(struct project *project, struct error *error)
{
	struct timed_suite suite = {.project = project};
	bool passes = true;
	timed_suite_open(&suite, error);
	for (size_t i = 0; i < suite.run.timings.count && sampler_time(&suite.timer, suite.run.timings.items[i], error);
		i++) {
		const struct timing *timing = suite.run.timings.items[i];
		struct summary summary = summary_of_timing(timing, TUKEY_FENCES);
		passes &= !timing->failure;
		printf("%s %.1f ns ± %.1f, %zu samples %s\n", timing->id, summary.median, summary.mad, summary.count,
			timing->failure ? timing->failure : "");
	}
	timed_suite_release(&suite);
	return error->message ? EXIT_INVALID : passes ? EXIT_PASSED : EXIT_FAILED;
}
