/* Reports of chosen times, which no clock would give twice. None of the timings has a case of a suite. */
#include "../check.h"

#include "report/annotations.h"
#include "report/csv.h"
#include "report/junit.h"
#include "report/markdown.h"
#include "report/timing_detail.h"
#include "report/timing_findings.h"
#include "report/timing_json.h"
#include "report/timing_rows.h"
#include "report/timing_text.h"
#include "results/file.h"
#include "results/machine.h"
#include "results/timing_file.h"

typedef void renderer(struct buffer *out, const struct timing_report *report);

/* Three samples, 1 % apart. With a median below 0 it has none. */
static struct timing *add(struct timed_run *run, const char *id, double median)
{
	struct timing *timing = xcalloc(1, sizeof *timing);
	*timing = (struct timing){.id = xstrdup(id), .calls = 100, .processes = 1, .resolution = 2};
	for (int i = -1; median >= 0 && i <= 1; i++)
		APPEND(timing->samples, ((struct sample){median + i * median / 100, median, 0, 2048, 0}));
	APPEND(run->timings, timing);
	return timing;
}

static struct timed_run new_run(void)
{
	return (struct timed_run){
		.environment = json_pack(
			"{ss ss ss}", "php", "8.4.1 NTS", "extensions", "core pcovered", "settings", "opcache=0"),
		.machine = json_pack("{ss ss ss ss ss ss}", "cpu", "Z80", "cores", "1", "memory", "1 GiB",
			"architecture", "x86_64", "os", "Linux", "governor", "performance"),
	};
}

/* Valid until the next call. */
static const char *rendered(renderer *render, struct timing_report report)
{
	static struct buffer out;
	buffer_release(&out);
	timing_report_judge(&report);
	render(&out, &report);
	timing_report_release(&report);
	return buffer_text(&out);
}

static void render_annotations(struct buffer *out, const struct timing_report *report)
{
	struct findings findings = timing_findings_collect(report);
	annotations_render(out, &findings);
	findings_release(&findings);
}

static void check_units(void)
{
	static const struct {
		double nanoseconds;
		const char *text;
	} times[] = {{0, "0.00 ns"}, {9.996, "10.0 ns"}, {999.4, "999 ns"}, {999.6, "1.00 µs"}, {41249, "41.2 µs"},
		{8.31e6, "8.31 ms"}, {9.9951e8, "1.00 s"}, {3.6e12, "3600 s"}};
	for (size_t i = 0; i < COUNT_OF(times); i++)
		CHECK_TEXT(time_text(times[i].nanoseconds).text, times[i].text);
}

static void check_names(void)
{
	CHECK_TEXT(case_name_in_class("A\\B::benchOne@a::b (c)"), "benchOne@a::b (c)");
	CHECK_TEXT(case_name_in_class("Str::slug($title)"), "Str::slug($title)");
	CHECK_TEXT(case_name_in_class("strlen('a::b')"), "strlen('a::b')");
}

static void check_rows(void)
{
	struct timed_run run = new_run();
	struct timing *collecting = add(&run, "A\\B::benchOne", 41200);
	collecting->collections = 1;
	collecting->collection_time = 600;
	add(&run, "A\\B::benchNone", 0)->is_unsteady = true;
	add(&run, "C::benchSkip", -1)->skip_reason = xstrdup("No \033[2J server");
	struct timing *chain = add(&run, "read,split", 1000);
	APPEND(chain->steps, ((struct timed_step){.name = xstrdup("read")}));
	for (int i = 0; i < 3; i++)
		APPEND(chain->steps.items[0].real, 250);
	CHECK_TEXT(rendered(timing_rows_render_whole, (struct timing_report){.run = &run}),
		"Tally times 4 cases.\n"
		"PHP 8.4.1 NTS without opcache, on Linux\n"
		"Z80, x86_64, 1 core, 1 GiB\n"
		"\n"
		"Benchmark     Median    ±MAD      Min    Memory  GC/1k\n"
		"A\\B\n"
		"  benchOne   41.2 µs   1.0 %  40.8 µs  2.000KiB   3.33  GC 2.00 ns/call\n"
		"  benchNone  0.00 ns   0.0 %  0.00 ns  2.000KiB      0  unsteady, below resolution\n"
		"C\n"
		"  benchSkip  skipped\n"
		"    No \\x1B[2J server\n"
		"read,split   1.00 µs   1.0 %   990 ns  2.000KiB      0\n"
		"  1. read     250 ns   0.0 %   250 ns                   25.0 % of the whole\n"
		"\n"
		"Timing done: 3 timed, 1 skipped\n");
	strings_add(&collecting->failed_assertions, "It is above 1 µs.");
	struct timing_report report = {.run = &run};
	CHECK_HAS(rendered(timing_rows_render_whole, report),
		"Failed assertions\n  A\\B::benchOne: It is above 1 µs.\n\nTiming failed");
	CHECK_HAS(rendered(junit_render_times, report), "tests=\"4\" failures=\"1\" errors=\"0\" skipped=\"1\"");
	CHECK_HAS(rendered(timing_json_render, report), "\"passed\": false");
	CHECK_HAS(rendered(render_annotations, report), "::error title=Benchmark failing an assertion");
	timed_run_release(&run);
}

static void check_warnings(void)
{
	struct timed_run run = new_run();
	struct strings warnings = {0};
	json_object_update_new(
		run.environment, json_pack("{ss ss}", "php", "8.4.1 NTS debug", "extensions", "pcov xdebug-3.4.0"));
	json_object_set_new(run.machine, "governor", json_string("powersave"));
	timing_report_warnings(&run, &warnings);
	CHECK(warnings.count == 4);
	CHECK_HAS(rendered(timing_rows_render_whole, (struct timing_report){.run = &run, .is_terse = true}),
		"Warning: The CPU governor is powersave");
	strings_release(&warnings);
	timed_run_release(&run);
}

static void check_machines(void)
{
	json_t *here = machine_describe(), *there = json_deep_copy(here);
	struct strings changes = {0};
	json_object_set_new(there, "kernel", json_string("0.01"));
	CHECK(machine_is_same(here, there, &changes) && changes.count == 1 && strstr(changes.items[0], ", was 0.01"));
	json_object_set_new(there, "cpu", json_string("Z80"));
	CHECK(!machine_is_same(here, there, NULL));
	strings_release(&changes);
	json_decref(there);
	json_decref(here);
}

static void check_detail(void)
{
	struct timed_run run = new_run();
	struct timing *timing = add(&run, "one", 100);
	APPEND(timing->samples, ((struct sample){.real = 100}));
	APPEND(timing->samples, ((struct sample){.real = 5000}));
	char *detail = timing_detail(timing, TUKEY_FENCES);
	CHECK_HAS(detail, "Clean      mean 100 ns, deviation 0.82 ns\nOutliers   1 outside 98.0 ns to 103 ns\n");
	CHECK_HAS(detail, " 99.0    100    101    100   5000*\n");
	CHECK_HAS(detail, " 103 ns to 5.00 µs     1 ************\n");
	free(detail);
	timed_run_release(&run);
}

static void check_scaling(void)
{
	struct timed_run run = new_run();
	for (int n = 0; n <= 40; n += n ? n : 10)
		for (int power = 1; power <= 2; power++) {
			char *id = xformat("A::b@%d,%s", n, power == 1 ? "0x1" : "two");
			add(&run, id, power == 1 ? 50 * n : 50 * n * n)->parameters = json_pack(
				"{so ss}", "n", json_sprintf("%d", n), "way", power == 1 ? "0x1" : "2%20loops");
			free(id);
		}
	CHECK_HAS(rendered(timing_rows_render_whole, (struct timing_report){.run = &run, .shows_scaling = true}),
		"Scaling\n  A::b (way=0x1) grows as n^1.00 from 10 to 40, R² 1.000\n"
		"  A::b (way as in @10,two) grows as n^2.00 from 10 to 40, R² 1.000\n\n");
	timed_run_release(&run);
}

static void check_comparison_formats(const struct timed_run *run, struct timing_comparisons *comparisons)
{
	struct timing_report report = {.run = run, .comparisons = comparisons, .shows_raw_p = true};
	CHECK_HAS(rendered(timing_rows_render_whole, report),
		"Compared with main\n\n"
		"Benchmark     Was      Now   Change    Interval, %      p   Raw p  Verdict\n"
		"A\n"
		"  slower   990 ns  1089 ns  +10.0 %  [+9.1, +11.3]  0.001  <0.001  slower\n"
		"  same     100 ns   100 ns   +0.0 %   [-1.0, +1.0]  1.000   0.900  unchanged\n\n"
		"2 comparisons, Holm-corrected; 20 rounds, 4 processes, seed 9.\n"
		"A verdict needs p below 0.05 and a change above 2 %.\n\n"
		"Not compared\n  A::added: not in main\n  A::removed: only in main\n\n"
		"Timing done: 1 slower, 1 new, 1 unchanged\n");
	CHECK_HAS(rendered(markdown_render_times, report), "| `A::slower` | 990 ns | 1089 ns | **+10.0 %** |");
	CHECK_HAS(rendered(csv_render_times, report),
		"\"A::slower\",slower,1089.000,10.890,1078.110,2048,3,100,0,0,,990.000,1.1,1.091,1.113,0.001,\n");
	CHECK_HAS(rendered(render_annotations, report),
		"::warning title=Benchmark slower%3A A%3A%3Aslower::A::slower is slower: 1089 ns, was 990 ns");
	comparisons->failing_ratio = 1.2;
	CHECK_HAS(rendered(junit_render_times, report), "failures=\"0\"");
	comparisons->failing_ratio = 1.05;
	CHECK_HAS(rendered(junit_render_times, report), "<failure type=\"slower\"");

	struct buffer text = {0};
	buffer_add(&text, rendered(timing_json_render, report));
	json_t *document = json_loads(text.bytes, 0, NULL);
	const char *status;
	double now, was, ratio;
	int passed;
	CHECK(json_unpack(document, "{sb s[{ss s{sf} s{sf} s{sf}}]}", "passed", &passed, "cases", "status", &status,
		      "measured", "medianNs", &now, "expected", "medianNs", &was, "change", "ratio", &ratio) == 0 &&
		!passed && strcmp(status, "slower") == 0 && now == 1089 && was == 990 && ratio == 1.1);
	struct timed_run again = {0};
	struct error error = {0};
	CHECK(timing_file_parse(&again, &text, &error) && again.timings.count == run->timings.count);
	timed_run_release(&again);
	json_decref(document);
	buffer_release(&text);
}

static void check_comparisons(void)
{
	struct timed_run before = new_run(), after = new_run();
	struct timing_comparison items[] = {
		{add(&before, "A::slower", 990), add(&after, "A::slower", 1089), STATUS_SLOWER, true, 1.1, 1.091, 1.113,
			0.0005, 0.001},
		{add(&before, "A::same", 100), add(&after, "A::same", 100), STATUS_UNCHANGED, true, 1, 0.99, 1.01, 0.9,
			1},
		{.after = add(&after, "A::added", 5), .status = STATUS_NEW},
		{.before = add(&before, "A::removed", 5), .status = STATUS_SKIPPED},
	};
	struct timing_comparisons comparisons = {COMPARED_AGAINST, "main", 0.05, 0.02, .rounds = 20, .processes = 4,
		.seed = 9, .items = items, .count = COUNT_OF(items)};
	check_comparison_formats(&after, &comparisons);

	/* The row follows the change where the pooled medians do not, unless one is below the resolution. */
	struct timing_report report = {.run = &after, .comparisons = &comparisons};
	items[1].ratio = 0.75;
	CHECK_HAS(rendered(timing_rows_render_whole, report), " 100 ns  75.0 ns  -25.0 %");
	after.timings.items[1]->resolution = 200;
	CHECK_HAS(rendered(timing_rows_render_whole, report), " 100 ns   100 ns  -25.0 %");
	after.timings.items[1]->resolution = 2;

	/* In two groups, a case gets the graver verdict. */
	items[0].before = items[1].after;
	items[1] = (struct timing_comparison){items[2].after, items[0].after, STATUS_FASTER, true, 0.5, 0.4, 0.6, 0, 0};
	comparisons =
		(struct timing_comparisons){COMPARED_WITHIN_GROUPS, .failing_ratio = 1.05, .items = items, .count = 2};
	const char *text =
		rendered(timing_rows_render_whole, (struct timing_report){.run = &after, .comparisons = &comparisons});
	CHECK_HAS(text, "Against A::same:\n");
	CHECK_HAS(text, "  slower   100 ns  110 ns  ×1.10  +10.0 %");
	CHECK_HAS(text, "Against A::added:\n");
	CHECK_HAS(text, "Timing failed: 1 slower, 2 timed\n");
	timed_run_release(&after);
	timed_run_release(&before);
}

/* The file of one sample, with its first `sound` replaced. */
static void check_refused(const char *sound, const char *unsound, const char *message)
{
	static const char file[] =
		"{\"format\":\"tally-times\",\"version\":1,\"environment\":{\"php\":\"8\"},\"machine\":{\"cpu\":\"Z80\"},"
		"\"cases\":[{\"id\":\"b\",\"cause\":\"\"},{\"id\":\"a\",\"calls\":1,\"processes\":1,\"collections\":0,"
		"\"collectionNs\":0,\"resolutionNs\":2,\"samples\":{\"realNs\":[7],\"userNs\":[0],\"systemNs\":[0],"
		"\"memory\":[0],\"process\":[0]}}]}";
	const char *at = strstr(file, sound);
	struct buffer text = {0};
	struct timed_run run = {0};
	struct error error = {0};
	buffer_printf(&text, "%.*s%s%s", (int)(at - file), file, unsound, at + strlen(sound));
	CHECK(timing_file_parse(&run, &text, &error) == !*message);
	CHECK_TEXT(error.message ? error.message : "", message);
	error_release(&error);
	timed_run_release(&run);
	buffer_release(&text);
}

static void check_reading(void)
{
	static const char *const unsound_times[] = {"[-7]", "[1e300]", "[\"7\"]", "[7,7]", "[]", "7"};
	for (size_t i = 0; i < COUNT_OF(unsound_times); i++)
		check_refused("[7]", unsound_times[i], "is damaged, in its case number 2");
	check_refused("{", "\xEF\xBB\xBF{", "");
	check_refused("}]}", "", "is cut short, damaged or not JSON, at line 1");
	check_refused("\"version\":1", "\"version\":2", "was written by a newer Tally");
	check_refused(
		"times\"", "results\",\"shard\":1", "has counts, and is not a timed run of \"tally time --save\"");
	check_refused("\"b\"", "\"a\"", "is damaged: it has a twice");
	check_refused("\"b\"", "\"b\\n::error\"", "is damaged, in its case number 1");
	check_refused("\"process\":[0]", "\"process\":[1]", "is damaged, in its case number 2");
}

static void check_too_large_to_save(void)
{
	struct timed_run run = new_run();
	/* Any values count, and these are far quicker to write than samples. */
	json_t *row = json_array(), *rows = json_array();
	for (int i = 0; i * i <= RESULTS_MOST_VALUES; i++) {
		json_array_append_new(row, json_null());
		json_array_append(rows, row);
	}
	json_decref(row);
	json_object_set_new(run.machine, "filler", rows);
	struct error error = {0};
	CHECK(!timing_file_write("/dev/null/run.json", &run, TUKEY_FENCES, &(struct strings){0}, &error));
	CHECK_HAS(error.message,
		"is not saved in /dev/null/run.json: it has more than the limit of 8000000 JSON values.");
	error_release(&error);
	timed_run_release(&run);
}

int main(void)
{
	check_too_large_to_save();
	check_units();
	check_names();
	check_rows();
	check_warnings();
	check_machines();
	check_detail();
	check_scaling();
	check_comparisons();
	check_reading();
	return check_finish("timing report");
}
