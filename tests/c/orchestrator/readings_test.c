/* The numbers in what sysbench, fio and a speed test's server say. */
#include "../check.h"
#include "base/memory.h"
#include "machine/readings.h"
#include "model/rating.h"

static const char SYSBENCH[] =
	"sysbench 1.0.20-abc (using LuaJIT 2.1)\n\nCPU speed:\n    events per second:  4409.25\n";
static const char FIO[] =
	"note: both iodepth >= 1 and synchronous I/O engine are selected\n"
	"{\"fio version\": \"fio-3.33\", \"jobs\": [{\"error\": 0,"
	"\"read\": {\"bw_bytes\": 4096, \"iops\": 1.5}, \"write\": {\"bw_bytes\": 8192, \"iops\": 2}}]}\n";

static void test_what_the_tools_print(void)
{
	struct sysbench_reading cpu;
	struct fio_reading disk;
	CHECK(sysbench_read(&cpu, SYSBENCH) && cpu.events_per_second == 4409.25);
	CHECK_TEXT(cpu.version, "1.0.20");
	CHECK(fio_read(&disk, FIO) && disk.read.operations_per_second == 1.5 && disk.write.bytes_per_second == 8192);
	CHECK_TEXT(disk.version, "3.33");
	CHECK(!sysbench_read(&cpu, "sysbench 1.0\nevents per second: 4409,25\n"));
	CHECK(!sysbench_read(&cpu, "sysbench 0.4.12\ntotal time: 10.0s\n"));
	char *failed = xstrdup(FIO);
	*strchr(strstr(failed, "error"), '0') = '5';
	CHECK(!fio_read(&disk, failed));
	free(failed);
}

static double timing_of(const char *header)
{
	struct strings headers = {0};
	strings_add(&headers, header);
	double seconds = server_timing_read(&headers);
	strings_release(&headers);
	return seconds;
}

static void test_server_timing(void)
{
	CHECK(timing_of("server-timing: cfL4;desc=\"?rtt=9\", cfRequestDuration; dur=250") == 0.25);
	CHECK(timing_of("Server-Timing: total;dur=250") == 0);
	CHECK(timing_of("Server-Timing: cfRequestDuration;dur=-1") == 0);
	CHECK(timing_of("Server-Timing:") == 0);
}

static char *damaged(const char *text, uint64_t *seed)
{
	static const char letters[] = "0123456789.,-+exn \n\"{}";
	char *copy = xstrdup(text);
	for (unsigned left = 1 + random_below(seed, 3); left; left--)
		copy[random_below(seed, (uint32_t)strlen(text))] = letters[random_below(seed, sizeof letters)];
	return copy;
}

static void test_damaged_output_gives_valid_figures_or_none(void)
{
	uint64_t seed = 9;
	for (int round = 0; round < 2000; round++) {
		struct sysbench_reading cpu;
		struct fio_reading disk;
		char *first = damaged(SYSBENCH, &seed), *second = damaged(FIO, &seed);
		CHECK(!sysbench_read(&cpu, first) ||
			(cpu.events_per_second > 0 && cpu.events_per_second <= FIGURE_MOST));
		CHECK(!fio_read(&disk, second) ||
			(figure_value_is_valid(disk.read.bytes_per_second) &&
				figure_value_is_valid(disk.write.operations_per_second)));
		free(first);
		free(second);
	}
}

int main(void)
{
	test_what_the_tools_print();
	test_server_timing();
	test_damaged_output_gives_valid_figures_or_none();
	return check_finish("readings");
}
