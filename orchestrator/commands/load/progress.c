#include "commands/load/progress.h"

#include <inttypes.h>
#include <math.h>

#include "base/text.h"
#include "report/load_words.h"

enum {
	BAR_WIDTH = 10
};

static const char *const step_names[STEP_COUNT] = {
	[STEP_WARM_UP] = "warm-up", [STEP_SINGLE] = "one connection", [STEP_SWEEP] = "sweep", [STEP_STEADY] = "steady"};

static void add_rate(struct buffer *out, double rate)
{
	buffer_printf(out, "%.*f/s", rate < 100, rate);
}

/* The name comes last, where a narrow terminal cuts the line. */
static void add_live_line(struct buffer *out, const struct load_status *status, const char *name)
{
	size_t done = (size_t)lround(BAR_WIDTH * fmax(0, fmin(1, status->seconds / status->length)));
	buffer_repeat(out, '#', done);
	buffer_repeat(out, '.', BAR_WIDTH - done);
	buffer_printf(out, " %s", step_names[status->step]);
	if (status->step == STEP_SWEEP)
		buffer_printf(out, ", %u connections", status->connections);
	if (status->seconds > status->length) {
		buffer_add(out, ", waiting for answers");
	} else if (status->seconds > 0) {
		buffer_add(out, ", ");
		add_rate(out, (double)status->successes / status->seconds);
	}
	if (status->failures)
		buffer_printf(out, ", %" PRIu64 " failed", status->failures);
	buffer_printf(out, ": %s", name);
}

static void add_log_line(struct buffer *out, const struct load_status *status, const char *name)
{
	buffer_printf(out, "%s: %s", name, step_names[status->step]);
	if (status->step == STEP_STEADY) {
		buffer_add(out, " at ");
		add_rate(out, status->asked_rate);
	}
}

static void tell_reach(struct load_progress *progress, const struct load_status *status)
{
	const char *origin = progress->plan->routes.items[status->route].origin;
	if (progress->reached && strcmp(progress->reached, origin) == 0)
		return;
	progress->reached = origin;
	load_progress_end(progress);
	fprintf(stderr, "The round trip to %s is %s, so at most %s requests a second can be measured.\n", origin,
		load_time_text(status->round_trip).text, load_rate_text(status->ceiling).text);
}

/* A load test goes on without its progress, if that cannot be written. */
static void tell(void *context, const struct load_status *status)
{
	struct load_progress *progress = context;
	const struct terminal *terminal = &progress->line.terminal;
	bool is_new = status->route != progress->route || status->step != progress->step;
	progress->route = status->route;
	progress->step = status->step;
	if (status->step == STEP_REACHED && progress->shows_reach)
		tell_reach(progress, status);
	if (status->step == STEP_REACHED || (!is_new && !terminal->is_live))
		return;
	struct buffer text = {0};
	struct buffer out = {0};
	struct error ignored = {0};
	buffer_printf(&text, "[%zu/%zu] ", status->route + 1, progress->plan->routes.count);
	(terminal->is_live ? add_live_line : add_log_line)(
		&text, status, progress->plan->routes.items[status->route].name);
	text_escape(&out, text.bytes, text.length, TEXT_LINE);
	if (terminal->is_live) {
		progress_show_status(&progress->line, out.bytes, &ignored);
	} else {
		buffer_add(&out, "\n");
		terminal_write(terminal, &out, &ignored);
	}
	error_release(&ignored);
	buffer_release(&out);
	buffer_release(&text);
}

struct load_observer load_progress_begin(struct load_progress *progress, const struct load_plan *plan)
{
	*progress = (struct load_progress){.plan = plan, .line.terminal = terminal_open(stderr)};
	return (struct load_observer){tell, progress};
}

void load_progress_end(struct load_progress *progress)
{
	struct error ignored = {0};
	progress_erase_status(&progress->line, &ignored);
	error_release(&ignored);
}
