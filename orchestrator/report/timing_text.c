#include "report/timing_text.h"

#include <math.h>

#include "base/text.h"

static const char *const time_units[] = {" ns", " µs", " ms", " s"};

static struct number_text with_three_digits(double amount, const char *suffix)
{
	return number_format("", amount, (amount < 9.995) + (amount < 99.95), suffix);
}

struct number_text time_text_like(double nanoseconds, double reference)
{
	size_t unit = 0;
	double scale = 1;
	/* Compared as it would be written, so that 999.6 ns becomes 1.00 µs and not 1000 ns. */
	for (; unit + 1 < COUNT_OF(time_units) && reference / scale >= 999.5; unit++)
		scale *= 1000;
	return with_three_digits(fmax(nanoseconds / scale, 0), time_units[unit]);
}

struct number_text time_text(double nanoseconds)
{
	return time_text_like(nanoseconds, nanoseconds);
}

/*
 * Pooled medians can fall on two sides of a jump in the machine's speed, and would then contradict the ratio, which
 * comes from pairs. Below the resolution the ratio is only a bound, so the median stands.
 */
struct compared_times compared_times_text(const struct timing_comparison *comparison)
{
	double was = summary_of_timing(comparison->before, TUKEY_FENCES).median;
	double now = summary_of_timing(comparison->after, TUKEY_FENCES).median;
	if (comparison->has_ratio && was >= comparison->before->resolution && now >= comparison->after->resolution)
		now = was * comparison->ratio;
	return (struct compared_times){time_text_like(was, fmin(was, now)), time_text_like(now, fmin(was, now))};
}

struct number_text share_text(double fraction)
{
	return number_format("", 100 * fraction, fraction < 0.9995, " %");
}

static struct number_text percent_of_ratio(double ratio, const char *suffix)
{
	double percent = fmin(100 * fabs(ratio - 1), 1e9);
	return number_format(ratio < 1 ? "-" : "+", percent, percent < 99.95, suffix);
}

struct number_text ratio_change_text(double ratio)
{
	return percent_of_ratio(ratio, " %");
}

struct number_text interval_text(const struct timing_comparison *comparison)
{
	struct number_text interval;
	snprintf(interval.text, sizeof interval.text, "[%.12s, %.12s]", percent_of_ratio(comparison->low, "").text,
		percent_of_ratio(comparison->high, "").text);
	return interval;
}

struct number_text p_text(double p)
{
	return p < 0.001 ? (struct number_text){"<0.001"} : number_format("", p, 3, "");
}

static double per_call(const struct timing *timing, double total)
{
	return total / fmax((double)timing->calls * (double)timing->samples.count, 1);
}

struct number_text collections_text(const struct timing *timing)
{
	double rate = 1000 * per_call(timing, (double)timing->collections);
	if (rate < 0.005)
		return timing->collections ? (struct number_text){"<0.01"} : (struct number_text){"0"};
	return with_three_digits(rate, "");
}

struct number_text collection_time_text(const struct timing *timing)
{
	return time_text(per_call(timing, timing->collection_time));
}

char *timing_marks(const struct timing *timing, const struct summary *summary)
{
	struct strings marks = {0};
	for (enum mark mark = 0; mark < MARK_COUNT; mark++) {
		if (!summary_has_mark(summary, timing, mark))
			continue;
		if (mark == MARK_OUTLIERS)
			strings_take(
				&marks, xformat("%zu outlier%s", summary->outliers, text_plural(summary->outliers)));
		else
			strings_add(&marks, mark == MARK_BELOW_RESOLUTION ? "below resolution" : mark_keys[mark]);
	}
	char *text = strings_join(&marks, ", ");
	strings_release(&marks);
	return text;
}

char *timing_step_name(const struct timing *timing, size_t step)
{
	const char *name = timing->steps.items[step].name;
	struct buffer text = {0};
	buffer_printf(&text, "%zu. ", step + 1);
	text_escape(&text, name, strlen(name), TEXT_LINE);
	return buffer_detach(&text);
}

void timing_add_line(struct buffer *out, const struct timing *timing, double outlier_range)
{
	struct summary summary = summary_of_timing(timing, outlier_range);
	char *marks = timing_marks(timing, &summary);
	buffer_add(out, time_text(summary.median).text);
	if (summary.count > 1)
		buffer_printf(out, " ± %s (min %s)", share_text(summary.spread).text, time_text(summary.minimum).text);
	buffer_printf(out, ", %s, %zu sample%s%s%s", metric_format(METRIC_MEMORY, summary_memory(timing)).text,
		summary.count, text_plural(summary.count), *marks ? ", " : "", marks);
	free(marks);
}

static const char *fact(const json_t *facts, const char *key)
{
	const char *value = json_string_value(json_object_get(facts, key));
	return value ? value : "unknown";
}

static const char *compiler_of(const json_t *environment)
{
	struct strings settings = {0};
	strings_split(&settings, fact(environment, "settings"), ' ');
	bool has_opcache = strings_contain(&settings, "opcache=1");
	bool has_jit = strstr(fact(environment, "settings"), "opcache.jit=");
	static const char *const jit_off[] = {
		"opcache.jit_buffer_size=0", "opcache.jit=0", "opcache.jit=off", "opcache.jit=disable"};
	for (size_t i = 0; i < COUNT_OF(jit_off); i++)
		has_jit &= !strings_contain(&settings, jit_off[i]);
	strings_release(&settings);
	return !has_opcache ? "without opcache" : has_jit ? "with opcache and its JIT" : "with opcache";
}

void timed_run_describe(const struct timed_run *run, struct strings *lines)
{
	const json_t *machine = run->machine;
	strings_take(lines,
		xformat("PHP %s %s, on %s", fact(run->environment, "php"), compiler_of(run->environment),
			fact(machine, "os")));
	strings_take(lines,
		xformat("%s, %s, %s core%s, %s", fact(machine, "cpu"), fact(machine, "architecture"),
			fact(machine, "cores"), strcmp(fact(machine, "cores"), "1") == 0 ? "" : "s",
			fact(machine, "memory")));
}
