/* A real store and a real repository, whose commits' dates run backwards. */
#include <math.h>

#include "../check.h"
#include "base/files.h"
#include "base/path.h"
#include "history/timeline.h"
#include "process/git_command.h"
#include "process/loop.h"
#include "report/history_words.h"

static char root[] = "/tmp/tally-timeline-XXXXXX";
static char *project;
static char *file;

struct given {
	const char *at; /* a ref, a hash of 40 digits, or NULL */
	double value;
	const char *dirty_on; /* a branch */
	const char *checksum;
	const char *php;
	const char *cpu;
	bool is_timed;
	const char *tag;
	const char *command;
	bool is_replayed;
	bool lacks_cycles;
};

static char *copy(const char *text)
{
	return text ? xstrdup(text) : NULL;
}

static void shell(const char *script)
{
	struct buffer output = {0};
	char *command = xformat("export GIT_CONFIG_GLOBAL=/dev/null; mkdir -p %s; cd %s; %s", project, project, script);
	CHECK(child_run(WORDS("sh", "-ec", command), &output));
	buffer_release(&output);
	free(command);
}

static void add(struct given given)
{
	static int64_t clock;
	struct buffer commit = {0};
	CHECK(!given.at || git_answers(project, WORDS("rev-parse", given.at), &commit));
	struct record record = {.facts = {
					.instrument = given.is_timed ? INSTRUMENT_TIME : INSTRUMENT_COUNT,
					.started_at = ++clock,
					.commit = commit.bytes,
					.branch = copy(given.dirty_on),
					.changes = copy(given.dirty_on),
					.is_replayed = given.is_replayed,
					.command_line = xstrdup(given.command ? given.command : "tally run"),
					.settings = json_object(),
					.environment = json_pack("{ss}", "php", given.php ? given.php : "8.2"),
					.machine = given.cpu ? json_pack("{ss}", "cpu", given.cpu) : NULL,
				}};
	if (given.tag)
		strings_add(&record.facts.tags, given.tag);
	APPEND(record.results,
		((struct result){xstrdup("A::b"), xstrdup(given.checksum ? given.checksum : "1"),
			.values = {given.value, given.lacks_cycles ? NAN : given.value, NAN}}));
	struct store store = {0};
	struct error error = {0};
	size_t added;
	CHECK(store_open(&store, file, project, STORE_WRITE, &error) && store_add(&store, &record, &added, &error));
	store_close(&store);
	record_release(&record);
	error_release(&error);
}

/* Each comparable value of the cycles, with a + if it is dirty, then its releases; then the notes, or the error. */
static const char *view(struct arguments arguments)
{
	static struct buffer text;
	struct timeline timeline;
	struct error error = {0};
	arguments.history = file;
	buffer_truncate(&text, 0);
	if (timeline_load(&timeline, project, &arguments, &(struct strings){0}, &error) && timeline.tracks.count) {
		const struct track *track = timeline.tracks.items;
		struct course course = timeline_course(&timeline, track, METRIC_CYCLES);
		for (size_t i = 0; i < course.count; i++) {
			const struct station *station =
				&timeline.stations.items[track->points[course.points[i]].station];
			buffer_printf(&text, "%s%g%s", i ? " " : "", course.values[i], station->is_dirty ? "+" : "");
			for (size_t j = 0; j < station->releases.count; j++)
				buffer_printf(&text, "(%s)", station->releases.items[j]);
		}
		course_release(&course);
	}
	if (timeline.runs_elsewhere)
		buffer_printf(&text, ", %zu elsewhere", timeline.runs_elsewhere);
	if (timeline.runs_without_commit)
		buffer_printf(&text, ", %zu without a commit", timeline.runs_without_commit);
	buffer_printf(&text, "%s%s%s", timeline.kept_apart ? ", apart" : "", timeline.is_cut ? ", cut" : "",
		error.message ? error.message : "");
	error_release(&error);
	timeline_release(&timeline);
	return buffer_text(&text);
}

#define VIEW(...) view((struct arguments){__VA_ARGS__})
#define ADD(...) add((struct given){.at = __VA_ARGS__})
#define LIST(text) ((struct strings){(char *[]){text, NULL}, 1})

static void begin(const char *name, unsigned commits)
{
	free(project);
	free(file);
	project = path_join(root, name);
	file = xformat("%s.sqlite", project);
	char *script = xformat(
		"git init -qb main; for i in $(seq %u); do printf 'commit refs/heads/main\\ncommitter T <t@example.com> "
		"%%d +0000\\ndata 2\\nC\\n\\n' $((2000000000 - i * 100000)); done | git fast-import --quiet",
		commits);
	shell(commits ? script : "");
	free(script);
}

static void test_ancestry_and_branches(void)
{
	begin("branches", 5);
	shell("git tag v1,a main~3; git tag v2 main~2; git branch topic "
	      "$(git -c user.name=T -c user.email=t@example.com commit-tree -p main~2 -m Topic main^{tree})");
	ADD("main", 50);
	ADD("topic", 77);
	ADD("main~4", 10);
	ADD("main~2", 31);
	ADD("main~2", 30, .tag = "nightly");
	ADD("0123456789012345678901234567890123456789", 99);
	ADD("main", 51, .lacks_cycles = true);
	CHECK_TEXT(VIEW(), "10 30(v1,a)(v2) 50, 2 elsewhere");
	CHECK_TEXT(VIEW(.branch = "topic"), "10 30(v1,a)(v2) 77, 3 elsewhere");
	CHECK_TEXT(VIEW(.since = "v2"), "30(v2) 50, 3 elsewhere");
	CHECK_TEXT(VIEW(.tags = LIST("nightly")), "30(v2)");
	CHECK_TEXT(VIEW(.on = "other"), "");
	CHECK_TEXT(VIEW(.since = "topic"), "--since names \"topic\", which is not among the first parents of HEAD.");
	CHECK_TEXT(
		VIEW(.branch = "--all"), "--branch names \"--all\", which is no branch, tag or commit of this clone.");
	shell("git checkout -q --detach main~2");
	CHECK_TEXT(VIEW(), "10 30(v1,a)(v2), 4 elsewhere");
	shell("git checkout -q main; git rev-parse main~1 >.git/shallow");
	CHECK(strstr(VIEW(), "cut"));
}

static void test_dirty_trees(void)
{
	begin("dirty", 3);
	ADD("main~2", 10);
	ADD("main~2", 11, .dirty_on = "main");
	ADD("main~2", 12, .dirty_on = "main");
	CHECK_TEXT(VIEW(), "10 12+");
	ADD("main~1", 20);
	CHECK_TEXT(VIEW(), "10 20");
	ADD("main", 31, .dirty_on = "main");
	ADD("main", 39, .dirty_on = "topic");
	ADD("main", 30, .is_replayed = true);
	CHECK_TEXT(VIEW(), "10 20 30 31+, 1 elsewhere");
	CHECK_TEXT(VIEW(.drift = true), "10 20 30");
	ADD("main", 30);
	CHECK_TEXT(VIEW(), "10 20 30, 1 elsewhere");
}

static void test_series(void)
{
	begin("series", 4);
	ADD("main~3", 10, .php = "8.1");
	ADD("main~1", 30);
	ADD("main", 40);
	ADD("main~2", 20, .checksum = "0");
	ADD("main~1", 33, .checksum = "0");
	CHECK_TEXT(VIEW(), "30 40, apart");
	CHECK_TEXT(VIEW(.mixes = LIST("php")), "10 30 40, apart");
	CHECK_TEXT(VIEW(.mixes = LIST("all")), "10 20 30 40");
	ADD("main", 44, .checksum = "of a branch", .is_replayed = true, .command = "tally run --against=main");
	CHECK_TEXT(VIEW(), "30 40, apart");
	ADD("main~3", 1, .checksum = "2", .is_replayed = true);
	ADD("main~2", 2, .checksum = "2", .is_replayed = true);
	CHECK_TEXT(VIEW(), "1 2, apart");
}

static void test_hardware(void)
{
	for (int is_timed = 0; is_timed <= 1; is_timed++) {
		begin(is_timed ? "timed" : "counted", 3);
		ADD("main~2", 10, .cpu = "one", .is_timed = is_timed);
		ADD("main~1", 20, .cpu = "other", .is_timed = is_timed);
		ADD("main", 30, .cpu = "one", .is_timed = is_timed);
		CHECK_TEXT(VIEW(), is_timed ? "10 30, apart" : "10 20 30");
		CHECK_TEXT(VIEW(.mixes = LIST("php")), is_timed ? "10 30, apart" : "10 20 30");
		CHECK_TEXT(VIEW(.mixes = LIST("hardware")), "10 20 30");
	}
}

static void test_long_history(void)
{
	begin("long", 2100);
	ADD("main", 4);
	ADD("main~1999", 3);
	ADD("main~2000", 2);
	ADD("main~2090", 1);
	CHECK_TEXT(VIEW(), "1 2 3 4");
	CHECK_TEXT(VIEW(.since = "main~2050"), "2 3 4, 1 elsewhere");
}

static void test_without_git(void)
{
	begin("plain", 0);
	CHECK_TEXT(VIEW(), "");
	ADD(NULL, 2);
	ADD(NULL, NAN);
	ADD(NULL, 1);
	CHECK_TEXT(VIEW(), "2 1");
	CHECK_TEXT(VIEW(.since = "v1"), "--since needs a git repository, and the project is in none.");
	begin("plain", 1);
	ADD("main", 3);
	CHECK_TEXT(VIEW(), "3, 3 without a commit");
}

static void test_one_unit(void)
{
	CHECK_TEXT(quantity_text(&quantities[0], 1010, 990).text, "1010");
	CHECK_TEXT(quantity_text(&quantities[0], 1010000, 990000).text, "1010K");
	CHECK_TEXT(quantity_text(&quantities[3], 1010, 990).text, "1010 ns");
	CHECK_TEXT(quantity_change_text(&quantities[2], 0, 832).text, "+832B");
}

int main(void)
{
	struct error error = {0};
	if (!CHECK(mkdtemp(root) && loop_start(&error)))
		return 1;
	test_ancestry_and_branches();
	test_dirty_trees();
	test_series();
	test_hardware();
	test_long_history();
	test_without_git();
	test_one_unit();
	loop_finish();
	directory_remove(root);
	return check_finish("timeline");
}
