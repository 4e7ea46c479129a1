#include <unistd.h>

#include "machine/disk_file.h"
#include "machine/needs.h"
#include "machine/readings.h"

#if defined(__aarch64__)
static const int64_t STANDARD_SIZE = INT64_C(512) << 20;
#else
static const int64_t STANDARD_SIZE = INT64_C(2) << 30;
#endif
static const int64_t QUICK_SIZE = INT64_C(256) << 20;

/* In bytes a second, while the file is filled. */
static const double USUAL_SPEED = 200e6;
static const double SLOWEST_SPEED = 1e6;

static const char *const block_sizes[] = {"4k", "64k", "512k", "1m"};

/* Jobs that are processes start sessions of their own, and so would outlive a command that is killed. */
#define COMMON_WORDS "fio --name=tally --thread --ioengine=libaio --direct=1 --output-format=json"
#define FILLING_WORDS "--rw=write --bs=1m --iodepth=8 --refill_buffers --end_fsync=1"
#define MIXED_WORDS "--rw=randrw --rwmixread=50 --iodepth=64 --numjobs=2 --gtod_reduce=1 --group_reporting"

struct disk_test {
	struct survey *survey;
	struct rating_stage *stage;
	int file;
};

static int64_t size_of(const struct survey_plan *plan)
{
	return plan->disk_size ? plan->disk_size : plan->is_quick ? QUICK_SIZE : STANDARD_SIZE;
}

static double phase_of(const struct survey_plan *plan)
{
	return survey_phase(plan, 30, 2);
}

/* A job ends early once it has covered the file, as those with large blocks usually do. */
static double expected_seconds(const struct survey_plan *plan)
{
	size_t jobs = COUNT_OF(block_sizes);
	return (double)size_of(plan) / USUAL_SPEED + (double)jobs * phase_of(plan) / 2;
}

/* Takes the words. */
static bool run_fio(const struct disk_test *test, const char *activity, char *words, double seconds,
	struct fio_reading *reading, struct error *error)
{
	struct recipe recipe = {0};
	struct buffer output = {0};
	strings_split(&recipe.arguments, COMMON_WORDS, ' ');
	strings_split(&recipe.arguments, words, ' ');
	strings_take(&recipe.arguments, xformat("--filename=/proc/self/fd/%d", test->file));
	strings_take(&recipe.arguments, xformat("--size=%lld", (long long)size_of(test->survey->plan)));
	bool is_read = survey_run(test->survey, activity, &recipe, seconds, &output, error) &&
		(fio_read(reading, buffer_text(&output)) ||
			rating_stage_give_up(
				test->stage, RATING_FAILED, "fio gave no rates. Tally needs its version 3 or later."));
	if (error->message && strstr(error->message, "libaio not loadable"))
		needs_lack(test->survey, test->stage, "fio's engine libaio", "fio");
	else if (error->message && strstr(error->message, "io_queue_init"))
		rating_stage_give_up(test->stage, RATING_UNAVAILABLE,
			"The kernel refuses asynchronous I/O, which fio's engine libaio needs.");
	buffer_release(&output);
	recipe_release(&recipe);
	free(words);
	return is_read;
}

/* A block that was never written is read without the disk. */
static bool fill(const struct disk_test *test, struct error *error)
{
	struct fio_reading reading;
	double seconds = (double)size_of(test->survey->plan) / SLOWEST_SPEED;
	bool is_filled = run_fio(test, "writing the file", xstrdup(FILLING_WORDS), seconds, &reading, error);
	if (is_filled)
		rating_note(test->stage->facts, "fio", "%s", reading.version);
	return is_filled;
}

static void add_direction(struct rating_stage *stage, const char *size, const char *name, struct fio_direction rates)
{
	rating_stage_add(stage, xformat("%s %s", size, name), UNIT_BYTES, rates.bytes_per_second);
	rating_stage_add(stage, xformat("%s %s", size, name), UNIT_OPERATIONS, rates.operations_per_second);
}

static bool rate_blocks(const struct disk_test *test, const char *size, struct error *error)
{
	struct fio_reading reading;
	double seconds = phase_of(test->survey->plan);
	char *activity = xformat("blocks of %s", size);
	char *words = xformat(MIXED_WORDS " --bs=%s --runtime=%.0fms", size, seconds * 1e3);
	bool is_rated = run_fio(test, activity, words, seconds, &reading, error);
	if (is_rated) {
		add_direction(test->stage, size, "read", reading.read);
		add_direction(test->stage, size, "write", reading.write);
	}
	free(activity);
	return is_rated;
}

static bool measure(struct survey *survey, struct rating_stage *stage, struct error *error)
{
	const struct survey_plan *plan = survey->plan;
	rating_note(stage->settings, "jobs", "2 of depth 64, random, half reads");
	rating_note(stage->settings, "file", "%lld MiB", (long long)size_of(plan) >> 20);
	rating_note(stage->settings, "phase", "%g s", phase_of(plan));
	if (!needs_program(survey, stage, "fio"))
		return false;
	struct disk_test test = {survey, stage, disk_file_open(plan->disk, size_of(plan), stage, error)};
	if (test.file < 0)
		return false;
	bool is_rated = fill(&test, error);
	for (size_t i = 0; is_rated && i < COUNT_OF(block_sizes); i++)
		is_rated = rate_blocks(&test, block_sizes[i], error);
	close(test.file);
	return is_rated;
}

const struct survey_stage disk_stage = {expected_seconds, measure};
