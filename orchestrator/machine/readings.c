#include "machine/readings.h"

#include <strings.h>

#include "base/json.h"
#include "base/text.h"
#include "model/rating.h"

/* A build may add anything to the numbers. */
static bool read_version(char *version, size_t size, const char *text, const char *prefix)
{
	const char *start = text ? strstr(text, prefix) : NULL;
	start = start ? start + strlen(prefix) : "";
	snprintf(version, size, "%.*s", (int)strspn(start, "0123456789."), start);
	return *version;
}

/* Plain decimals only: strtod() alone would take "inf" and hexadecimal numbers. */
static bool read_decimal(const char *text, const char *followers, double *value)
{
	char *end;
	text += strspn(text, " \t");
	*value = strtod(text, &end);
	return end > text && end == text + strspn(text, "0123456789.") && strchr(followers, *end) &&
		figure_value_is_valid(*value);
}

bool sysbench_read(struct sysbench_reading *reading, const char *text)
{
	static const char label[] = "events per second:";
	const char *line = strstr(text, label);
	return read_version(reading->version, sizeof reading->version, text, "sysbench ") && line &&
		read_decimal(line + strlen(label), "\n", &reading->events_per_second) && reading->events_per_second > 0;
}

static bool read_rate(const json_t *direction, const char *key, double *rate)
{
	const json_t *number = json_object_get(direction, key);
	*rate = json_number_value(number);
	return json_is_number(number) && figure_value_is_valid(*rate);
}

static bool read_direction(struct fio_direction *direction, const json_t *json)
{
	return read_rate(json, "bw_bytes", &direction->bytes_per_second) &&
		read_rate(json, "iops", &direction->operations_per_second);
}

bool fio_read(struct fio_reading *reading, const char *text)
{
	/* Its notes come on the same stream, before the document. */
	const char *start = *text == '{' ? text : strstr(text, "\n{");
	json_t *root = start ? json_loads(start, JSON_DISABLE_EOF_CHECK, NULL) : NULL;
	const json_t *jobs = json_object_get(root, "jobs"), *job = json_array_get(jobs, 0);
	const json_t *failure = json_object_get(job, "error");
	bool is_read = json_array_size(jobs) == 1 && json_is_integer(failure) && !json_integer_value(failure) &&
		read_version(reading->version, sizeof reading->version, json_text_at(root, "fio version"), "fio-") &&
		read_direction(&reading->read, json_object_get(job, "read")) &&
		read_direction(&reading->write, json_object_get(job, "write")) &&
		reading->read.bytes_per_second + reading->write.bytes_per_second > 0;
	json_decref(root);
	return is_read;
}

static double duration_of(const char *metric)
{
	struct strings members = {0};
	double milliseconds = 0;
	strings_split(&members, metric + strspn(metric, " \t"), ';');
	bool is_wanted = members.count && strcmp(members.items[0], "cfRequestDuration") == 0;
	for (size_t i = 1; is_wanted && i < members.count; i++) {
		const char *member = members.items[i] + strspn(members.items[i], " \t");
		if (text_starts_with(member, "dur=") &&
			!read_decimal(member + strlen("dur="), " \t\r\n", &milliseconds))
			milliseconds = 0;
	}
	strings_release(&members);
	return milliseconds / 1e3;
}

double server_timing_read(const struct strings *headers)
{
	static const char name[] = "Server-Timing:";
	struct strings metrics = {0};
	double seconds = 0;
	for (size_t i = 0; i < headers->count; i++)
		if (strncasecmp(headers->items[i], name, strlen(name)) == 0)
			strings_split(&metrics, headers->items[i] + strlen(name), ',');
	for (size_t i = 0; seconds == 0 && i < metrics.count; i++)
		seconds = duration_of(metrics.items[i]);
	strings_release(&metrics);
	return seconds;
}
