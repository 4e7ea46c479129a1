#include <fcntl.h>
#include <math.h>
#include <signal.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "../check.h"
#include "base/files.h"
#include "history/database.h"
#include "history/marks.h"

static const char FILE_NAME[] = "data/history.sqlite";

static struct record make_record(int64_t start, const char *id, enum instrument instrument, const char *cpu)
{
	struct record record = {
		.facts = {.instrument = instrument,
			.started_at = start,
			.commit = xstrdup("0123456789012345678901234567890123456789"),
			.environment = json_pack("{ss ss}", "php", "8.2.0", "architecture", cpu),
			.machine = json_pack("{ss so}", "cpu", cpu, "kernel", json_sprintf("%d", (int)start))}};
	APPEND(record.results,
		((struct result){xstrdup(id), xstrdup("c0de"), {1.0 / 3, NAN, 8999999999999999.0},
			json_pack("{sI}", "line", (json_int_t)start),
			json_pack("{s[ff]}", "realNs", 0.1 + 0.2, 1e-320)}));
	return record;
}

/* How many results were new, or -1. */
static int add(struct record record)
{
	struct store store;
	struct error error = {0};
	size_t added;
	bool is_added = store_open(&store, FILE_NAME, "project", STORE_WRITE, &error) &&
		store_add(&store, &record, &added, &error);
	store_close(&store);
	record_release(&record);
	error_release(&error);
	return is_added ? (int)added : -1;
}

static int add_count(int64_t start, const char *id)
{
	return add(make_record(start, id, INSTRUMENT_COUNT, "x86_64"));
}

struct census {
	size_t runs, results, series, points;
	char problem[300];
};

static struct census read_all(void)
{
	struct census census = {0};
	struct store store;
	struct error error = {0};
	struct runs runs = {0};
	struct series_list list = {0};
	if (store_open(&store, FILE_NAME, "project", STORE_READ, &error) && store_list_runs(&store, &runs, &error))
		store_list_series(&store, NULL, &list, &error);
	for (; census.runs < runs.count; census.runs++) {
		struct record record;
		store_read_run(&store, runs.items[census.runs].id, &record, &error);
		census.results += record.results.count;
		record_release(&record);
	}
	for (; census.series < list.count; census.series++) {
		struct stored_points points;
		store_read_points(&store, list.items[census.series].id, &points, &error);
		census.points += points.count;
		free(points.items);
	}
	snprintf(census.problem, sizeof census.problem, "%s", error.message ? error.message : "");
	series_list_release(&list);
	runs_release(&runs);
	store_close(&store);
	error_release(&error);
	return census;
}

static bool holds(size_t runs, size_t results, size_t series)
{
	struct census census = read_all();
	return !*census.problem && census.runs == runs && census.results == results && census.points == results &&
		census.series == series;
}

static void execute(const char *sql)
{
	sqlite3 *database;
	sqlite3_open(FILE_NAME, &database);
	CHECK(sqlite3_exec(database, sql, NULL, NULL, NULL) == SQLITE_OK);
	sqlite3_close(database);
}

static void start_anew(void)
{
	directory_remove("data");
	CHECK(add_count(1, "A::a") == 1);
}

static void test_nothing_is_lost_or_doubled(void)
{
	struct stat status;
	CHECK(holds(0, 0, 0) && access("data", F_OK) != 0);
	start_anew();
	CHECK(stat(FILE_NAME, &status) == 0 && (status.st_mode & 0777) == 0600);
	CHECK(stat("data", &status) == 0 && (status.st_mode & 0777) == 0700);
	CHECK(add_count(1, "A::a") == 0 && add_count(1, "A::b") == 1 && holds(1, 2, 2));
	CHECK(add_count(3, "A::a") == 1 && add_count(2, "A::a") == 1 && holds(3, 4, 2));

	struct store store;
	struct error error = {0};
	struct series_list list = {0};
	struct record read = {0}, written = make_record(1, "A::a", INSTRUMENT_COUNT, "x86_64");
	if (CHECK(store_open(&store, FILE_NAME, "project", STORE_WRITE, &error) &&
		    store_read_run(&store, 1, &read, &error) && store_list_series(&store, NULL, &list, &error))) {
		const double *values = read.results.items[0].values;
		CHECK(values[0] == 1.0 / 3 && isnan(values[1]) && values[2] == 8999999999999999.0);
		CHECK(json_equal(read.results.items[0].details, written.results.items[0].details));
		CHECK(json_integer_value(json_object_get(list.items[0].traits, "line")) == 3);
		CHECK(store_remove_runs(&store, &read.facts.id, 1, &error) && holds(2, 2, 1));
	}
	series_list_release(&list);
	record_release(&written);
	record_release(&read);
	store_close(&store);
}

static void test_hardware_separates_only_timings(void)
{
	start_anew();
	CHECK(add(make_record(2, "A::a", INSTRUMENT_COUNT, "x86_64 with AVX2")) == 1 && holds(2, 2, 1));
	CHECK(add(make_record(3, "A::a", INSTRUMENT_TIME, "x86_64")) == 1);
	CHECK(add(make_record(4, "A::a", INSTRUMENT_TIME, "x86_64")) == 1 && holds(4, 4, 2));
	CHECK(add(make_record(5, "A::a", INSTRUMENT_TIME, "x86_64 with AVX2")) == 1 && holds(5, 5, 3));
	CHECK(add(make_record(6, "A::a", INSTRUMENT_COUNT, "aarch64")) == 1 && holds(6, 6, 4));
}

static void test_writers_at_once(void)
{
	enum {
		WRITERS = 6
	};
	int gate[2], status;
	directory_remove("data");
	CHECK(pipe(gate) == 0);
	for (int i = 0; i < WRITERS; i++) {
		if (fork())
			continue;
		close(gate[1]);
		_exit(read(gate[0], &status, 1) != 0 || add_count(i, "A::a") != 1 ||
			add_count(WRITERS + i, "A::a") != 1);
	}
	close(gate[1]);
	close(gate[0]);
	while (wait(&status) > 0)
		CHECK(status == 0);
	CHECK(holds(2 * WRITERS, 2 * WRITERS, 1));
}

static void test_writer_killed_halfway(void)
{
	start_anew();
	if (!fork()) {
		struct store store;
		struct error error = {0};
		store_open(&store, FILE_NAME, "project", STORE_WRITE, &error);
		database_begin(&store, &error);
		database_run(&store, &error, "DELETE FROM points", "");
		sqlite3_db_cacheflush(store.database);
		raise(SIGKILL);
	}
	wait(NULL);
	CHECK(access("data/history.sqlite-journal", F_OK) == 0);
	CHECK(holds(1, 1, 1) && access("data/history.sqlite-journal", F_OK) != 0);
}

static void test_read_only(void)
{
	int status;
	start_anew();
	chmod(FILE_NAME, 0444);
	chmod("data", 0555);
	if (!fork())
		_exit((getuid() == 0 && setuid(65534) != 0) || !holds(1, 1, 1) || add_count(2, "A::a") != -1);
	CHECK(wait(&status) > 0 && status == 0);
	chmod("data", 0700);
}

static void check_refused_and_untouched(const char *problem)
{
	struct buffer before = {0}, after = {0};
	struct error error = {0};
	file_read(FILE_NAME, 1 << 20, &before, &error);
	struct census census = read_all();
	CHECK(strstr(census.problem, problem) && strstr(census.problem, FILE_NAME) && add_count(2, "A::a") == -1);
	CHECK(file_read(FILE_NAME, 1 << 20, &after, &error) && before.length == after.length &&
		memcmp(before.bytes, after.bytes, after.length) == 0);
	buffer_release(&after);
	buffer_release(&before);
}

static void test_files_that_are_refused(void)
{
	static const char *const changes[][2] = {
		{"PRAGMA user_version = 2", "newer Tally"},
		{"PRAGMA application_id = 0", "not a history"},
		{"CREATE TRIGGER t AFTER INSERT ON runs BEGIN DELETE FROM points; END", "other tables"},
		{"DROP TABLE points; CREATE VIEW points AS SELECT 1", "other tables"},
	};
	for (size_t i = 0; i < COUNT_OF(changes); i++) {
		start_anew();
		execute(changes[i][0]);
		check_refused_and_untouched(changes[i][1]);
	}
	start_anew();
	CHECK(truncate(FILE_NAME, 9000) == 0);
	check_refused_and_untouched("damaged");
	CHECK(truncate(FILE_NAME, 1) == 0);
	check_refused_and_untouched("damaged");
}

static void test_values_from_a_stranger(void)
{
	static const char *const changes[] = {
		"UPDATE runs SET commit_hash = '--output=x'",
		"UPDATE runs SET instrument = 0",
		"UPDATE runs SET started_at = -1",
		"UPDATE runs SET environment = 0",
		"UPDATE points SET a = 9e999",
		"UPDATE points SET a = 'text'",
		"UPDATE documents SET json = '[1'",
		"DELETE FROM series",
	};
	for (size_t i = 0; i < COUNT_OF(changes); i++) {
		start_anew();
		execute(changes[i]);
		check_at(strstr(read_all().problem, "is damaged"), __FILE__, __LINE__, changes[i]);
	}
	start_anew();
	execute("UPDATE runs SET instrument = 77");
	CHECK_HAS(read_all().problem, "only a newer Tally knows");
}

static void test_addresses(void)
{
	static const char *const urls[] = {"https://example.org/team/app", "git@example.org:Team/App.git",
		"https://user:p@ss:word@EXAMPLE.org/team/app.git/", "ssh://git@example.org:2222/team/app.git",
		"https://example.org/team/app?token=1", "example.org:/team/app"};
	for (size_t i = 0; i < COUNT_OF(urls); i++) {
		char *address = remote_address(urls[i]);
		CHECK_TEXT(address, "example.org/team/app");
		free(address);
	}
	CHECK(!remote_address("/srv/a:b") && !remote_address("file:///srv/app") && !remote_address("../app"));
}

int main(void)
{
	char directory[] = "/tmp/tally-store-test-XXXXXX";
	if (!CHECK(mkdtemp(directory) && chmod(directory, 0755) == 0 && chdir(directory) == 0 &&
		    mkdir("project", 0755) == 0))
		return 1;
	test_nothing_is_lost_or_doubled();
	test_hardware_separates_only_timings();
	test_writers_at_once();
	test_writer_killed_halfway();
	test_read_only();
	test_files_that_are_refused();
	test_values_from_a_stranger();
	test_addresses();
	directory_remove(directory);
	return check_finish("store");
}
