/* The other end of Tally\timeIt(). The script makes the calls that stdout asks for, and answers on stdin. */
#include <sys/param.h>

#include "commands/commands.h"
#include "process/input.h"
#include "report/json_line.h"
#include "report/timing_text.h"
#include "statistics/summary.h"
#include "timing/pace.h"
#include "timing/pacing.h"

enum {
	MOST_FIXED_SAMPLES = 100
};

/* A first call that takes longer is the measurement. */
static const double LONGEST_REPEATED_CALL = 1e9;

struct script {
	struct input input;
	struct error *error;
};

static bool run_batch(void *context, int64_t calls, struct reading *reading)
{
	struct script *script = context;
	if (!json_print_line(json_pack("{sI}", "calls", (json_int_t)calls), script->error))
		return false;
	char *line = input_read_line(&script->input, script->error);
	json_t *answer = line ? json_loads(line, 0, NULL) : NULL;
	bool is_sound = reading_parse(reading, answer, calls);
	json_decref(answer);
	free(line);
	return is_sound;
}

static bool take_sample(struct script *script, int64_t calls, struct timing *timing)
{
	struct reading reading;
	if (!run_batch(script, calls, &reading))
		return false;
	reading_add_to(&reading, timing);
	return true;
}

static bool time_fixed_calls(struct script *script, struct timing *timing)
{
	int64_t calls = timing->pace.calls;
	int64_t samples = MIN(calls, MOST_FIXED_SAMPLES);
	bool ran = pacing_warm_up(timing, (struct batch_source){run_batch, script, uv_hrtime});
	timing->calls = calls / samples;
	for (int64_t i = 0; ran && i < samples; i++)
		ran = take_sample(script, timing->calls + (i < calls % samples), timing);
	return ran;
}

static bool time_freely(struct script *script, struct timing *timing)
{
	if (!take_sample(script, 1, timing))
		return false;
	if (timing->samples.items[0].real > LONGEST_REPEATED_CALL) {
		timing->pace.is_cold = true;
		timing->calls = 1;
		return true;
	}
	timing_drop_samples(timing);
	bool ran = pacing_warm_up(timing, (struct batch_source){run_batch, script, uv_hrtime});
	for (uint64_t start = uv_hrtime(); ran && pacing_wants_sample(timing, (double)(uv_hrtime() - start));)
		ran = take_sample(script, timing->calls, timing);
	return ran;
}

static bool send_result(const struct timing *timing, struct error *error)
{
	struct buffer line = {0};
	timing_add_line(&line, timing, TUKEY_FENCES);
	json_t *result = json_pack(
		"{ss sf}", "line", buffer_text(&line), "medianNs", summary_of_timing(timing, TUKEY_FENCES).median);
	buffer_release(&line);
	return json_print_line(result, error);
}

/* --calls is the number of all timed calls. If the script goes away, it has its own exception to show. */
enum exit_code command_time_it(struct project *project, struct error *error)
{
	struct pace_options options;
	if (!pace_options_read(&options, project->arguments, error))
		return EXIT_INVALID;
	options.scale = QUICK_SCALE;
	struct script script = {.error = error};
	struct timing timing = {.pace = pace_of(NULL, NULL, &options), .processes = 1};
	bool timed = options.calls == PACE_FREE ? time_freely(&script, &timing) : time_fixed_calls(&script, &timing);
	bool sent = timed && send_result(&timing, error);
	timing_drop_samples(&timing);
	buffer_release(&script.input.unread);
	return sent ? EXIT_PASSED : EXIT_INVALID;
}
