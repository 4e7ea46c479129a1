#include "report/timing_detail.h"

#include <inttypes.h>
#include <math.h>
#include <sys/param.h>

#include "base/text.h"
#include "report/timing_text.h"

enum {
	LABEL_WIDTH = 11,
	TIME_WIDTH = 7,
	SAMPLES_IN_LINE = 9,
	MOST_BINS = 10,
	LONGEST_BAR = 36
};

/* One line of the histogram. */
struct bin {
	double from;
	double to;
	size_t count;
};

static void add_label(struct buffer *out, const char *label)
{
	buffer_printf(out, "%-*s", LABEL_WIDTH, label);
}

static void add_aligned(struct buffer *out, const char *text, size_t width)
{
	buffer_repeat(out, ' ', MAX(width, text_width(text)) - text_width(text));
	buffer_add(out, text);
}

static void add_moments(struct buffer *out, const char *label, struct moments moments)
{
	add_label(out, label);
	buffer_printf(out, "mean %s, deviation %s", time_text(moments.mean).text, time_text(moments.deviation).text);
}

static void add_statistics(struct buffer *out, const struct timing *timing, const struct summary *summary)
{
	struct processor_times processor = summary_processor_times(timing);
	add_label(out, "Taken");
	buffer_printf(out, "%zu sample%s of %" PRId64 " call%s, in %u process%s\n", summary->count,
		text_plural(summary->count), timing->calls, text_plural((size_t)timing->calls), timing->processes,
		timing->processes == 1 ? "" : "es");
	add_label(out, "Quartiles");
	buffer_printf(out, "%s, %s, %s; from %s to %s\n", time_text(summary->lower_quartile).text,
		time_text(summary->median).text, time_text(summary->upper_quartile).text,
		time_text(summary->minimum).text, time_text(summary->maximum).text);
	add_moments(out, "All", summary->all);
	buffer_add(out, "\n");
	add_moments(out, "Clean", summary->clean);
	buffer_add(out, "\n");
	add_label(out, "Outliers");
	buffer_printf(out, "%zu outside %s to %s\n", summary->outliers, time_text(summary->low_fence).text,
		time_text(summary->high_fence).text);
	add_label(out, "Processor");
	buffer_printf(out, "user %s, system %s\n", time_text(processor.user).text, time_text(processor.system).text);
	add_label(out, "Garbage");
	buffer_printf(out, "%" PRId64 " collection%s in all, taking %s\n", timing->collections,
		text_plural((size_t)timing->collections), time_text(timing->collection_time).text);
}

static void add_samples(struct buffer *out, const struct timing *timing, const struct summary *summary)
{
	add_label(out, "Samples");
	buffer_printf(out, "in order, in%s; * is an outlier", strchr(time_text(summary->median).text, ' '));
	bool follows_outlier = false;
	for (size_t i = 0; i < summary->count; i++) {
		double time = timing->samples.items[i].real;
		struct number_text number = time_text_like(time, summary->median);
		*strchrnul(number.text, ' ') = '\0';
		if (i % SAMPLES_IN_LINE == 0)
			buffer_printf(out, "\n%*s", LABEL_WIDTH, "");
		else
			buffer_add(out, follows_outlier ? " " : "  ");
		follows_outlier = summary_is_outlier(summary, time);
		buffer_printf(out, "%5s%s", number.text, follows_outlier ? "*" : "");
	}
	buffer_add(out, "\n");
}

/* The outliers of each side get one bin, or a single slow sample would squeeze all others into the first. */
static size_t fill_bins(struct bin *bins, const struct timing *timing, const struct summary *summary)
{
	double from = fmax(summary->minimum, summary->low_fence), to = fmin(summary->maximum, summary->high_fence);
	size_t inner = to > from ? MIN(MOST_BINS, (size_t)ceil(sqrt((double)summary->count))) : 1;
	double width = (to - from) / (double)inner;
	bins[0] = (struct bin){summary->minimum, from, 0};
	for (size_t i = 0; i < inner; i++)
		bins[i + 1] = (struct bin){from + width * (double)i, from + width * (double)(i + 1), 0};
	bins[inner + 1] = (struct bin){to, summary->maximum, 0};
	for (size_t i = 0; i < summary->count; i++) {
		double time = timing->samples.items[i].real;
		if (summary_is_outlier(summary, time))
			bins[time < from ? 0 : inner + 1].count++;
		else
			bins[1 + (width > 0 ? (size_t)fmin((time - from) / width, (double)(inner - 1)) : 0)].count++;
	}
	return inner + 2;
}

static void add_histogram(struct buffer *out, const struct timing *timing, const struct summary *summary)
{
	struct bin bins[MOST_BINS + 2];
	size_t count = fill_bins(bins, timing, summary);
	size_t fullest = 1;
	for (size_t i = 0; i < count; i++)
		fullest = MAX(fullest, bins[i].count);
	const char *label = "Histogram";
	for (size_t i = 0; i < count; i++) {
		bool has_outliers = i == 0 || i + 1 == count;
		if (has_outliers && !bins[i].count)
			continue;
		add_label(out, label);
		add_aligned(out, time_text(bins[i].from).text, TIME_WIDTH);
		buffer_add(out, " to ");
		add_aligned(out, time_text(bins[i].to).text, TIME_WIDTH);
		buffer_printf(out, " %5zu%s", bins[i].count, bins[i].count ? " " : "");
		buffer_repeat(out, has_outliers ? '*' : '#', (bins[i].count * LONGEST_BAR + fullest - 1) / fullest);
		buffer_add(out, "\n");
		label = "";
	}
}

char *timing_detail(const struct timing *timing, double outlier_range)
{
	struct summary summary = summary_of_timing(timing, outlier_range);
	struct buffer out = {0};
	add_statistics(&out, timing, &summary);
	add_samples(&out, timing, &summary);
	add_histogram(&out, timing, &summary);
	return buffer_detach(&out);
}
