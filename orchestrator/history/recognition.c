#include "history/recognition.h"

#include "history/database.h"
#include "history/marks.h"

/* The numbers are stored. */
enum mark_kind {
	MARK_REPOSITORY = 1,
	MARK_ROOT = 2,
	MARK_DIRECTORY = 3,
	MARK_BARE = 4 /* only until a run finds something better */
};

struct search {
	const struct store *store;
	struct error *error;
	struct site site;
	struct strings repositories; /* the clone's mark, then its origin's */
	struct strings roots;
	struct strings directories;
	struct strings bare;
	bool knows_roots;
};

/* A directory is the same project wherever a repository comes to be around it. */
static int64_t find_marked(const struct search *search, enum mark_kind kind, const struct strings *marks)
{
	int64_t project = 0;
	for (size_t i = 0; !project && i < marks->count; i++)
		project = database_run(search->store, search->error,
			"SELECT min(id) FROM marks JOIN projects ON id = project "
			"WHERE kind = ?1 AND value = ?2 AND (folder = ?3 OR ?3 IS NULL)",
			"iss", (int64_t)kind, marks->items[i], kind == MARK_DIRECTORY ? NULL : search->site.folder);
	return project;
}

static bool has_root(const struct search *search, int64_t project)
{
	return database_run(search->store, search->error, "SELECT 1 FROM marks WHERE kind = ? AND project = ? LIMIT 1",
		"ii", (int64_t)MARK_ROOT, project);
}

static const struct strings *roots_of(struct search *search)
{
	if (!search->knows_roots)
		marks_of_root(&search->site, &search->roots);
	search->knows_roots = true;
	return &search->roots;
}

/* A project with another root is a library whose history was merged in or fetched. */
static int64_t find_by_runs(const struct search *search, const struct strings *commits)
{
	int64_t project = 0;
	for (size_t i = 0; !project && i < commits->count; i++)
		project = database_run(search->store, search->error,
			"SELECT min(project) FROM runs JOIN projects ON projects.id = project "
			"WHERE commit_hash = ? AND folder = ? "
			"AND (? OR project NOT IN (SELECT project FROM marks WHERE kind = ?))",
			"ssii", commits->items[i], search->site.folder, (int64_t)!search->roots.count,
			(int64_t)MARK_ROOT);
	return project;
}

/* Asking for known commits costs the same however long the history is. */
static int64_t find_by_known_commits(const struct search *search)
{
	struct strings known = {0};
	struct strings present = {0};
	sqlite3_stmt *rows = database_query(search->store, search->error,
		"SELECT value FROM marks JOIN projects ON id = project WHERE kind = ?1 AND folder = ?2 UNION "
		"SELECT commit_hash FROM projects JOIN runs ON runs.id IN (SELECT id FROM runs "
		"WHERE project = projects.id AND commit_hash NOT NULL ORDER BY started_at DESC LIMIT 10) "
		"WHERE folder = ?2 LIMIT 5000",
		"is", (int64_t)MARK_ROOT, search->site.folder);
	while (database_next(search->store, rows, search->error))
		if (sqlite3_column_text(rows, 0))
			strings_add(&known, (const char *)sqlite3_column_text(rows, 0));
	marks_of_present_commits(&search->site, &known, &present);
	int64_t project = search->roots.count ? 0 : find_marked(search, MARK_ROOT, &present);
	if (!project)
		project = find_by_runs(search, &present);
	strings_release(&present);
	strings_release(&known);
	return project;
}

static int64_t find_by_commits(struct search *search, bool may_walk)
{
	int64_t project = may_walk ? find_marked(search, MARK_ROOT, roots_of(search)) : 0;
	if (!project)
		project = find_by_known_commits(search);
	struct strings recent = {0};
	if (!project)
		marks_of_recent_commits(&search->site, &recent);
	if (!project)
		project = find_by_runs(search, &recent);
	strings_release(&recent);
	return project;
}

/* The cheapest way comes first. */
static int64_t find(struct search *search, bool enrols)
{
	marks_of_clone(&search->site, &search->repositories);
	int64_t project = find_marked(search, MARK_REPOSITORY, &search->repositories);
	if (!project || enrols)
		marks_of_origin(&search->site, &search->repositories);
	if (!project)
		project = find_marked(search, MARK_REPOSITORY, &search->repositories);
	if (!project && search->site.git_directory)
		project = find_by_commits(search, enrols);
	if (!project) {
		marks_of_directory(&search->site, &search->directories);
		project = find_marked(search, MARK_DIRECTORY, &search->directories);
	}
	marks_of_bare_directory(&search->site, &search->bare);
	return project ? project : find_marked(search, MARK_BARE, &search->bare);
}

static void add_marks(const struct search *search, int64_t project, enum mark_kind kind, const struct strings *marks)
{
	for (size_t i = 0; i < marks->count; i++)
		database_run(search->store, search->error, "INSERT OR IGNORE INTO marks VALUES (?, ?, ?)", "isi",
			(int64_t)kind, marks->items[i], project);
}

static void remove_marks(const struct search *search, int64_t project, enum mark_kind kind)
{
	database_run(search->store, search->error, "DELETE FROM marks WHERE kind = ? AND project = ?", "ii",
		(int64_t)kind, project);
}

/* Another command may have added it since the search. */
static int64_t find_again_or_add(const struct search *search)
{
	int64_t project = find_marked(search, MARK_REPOSITORY, &search->repositories);
	if (!project)
		project = find_marked(search, MARK_ROOT, &search->roots);
	if (!project)
		project = find_marked(search, MARK_DIRECTORY, &search->directories);
	if (project)
		return project;
	database_run(
		search->store, search->error, "INSERT INTO projects (folder) VALUES (?)", "s", search->site.folder);
	return sqlite3_last_insert_rowid(search->store->database);
}

/* Git is asked before the store is locked. If nothing is new, nothing is written. */
static int64_t enrol(struct search *search, int64_t project)
{
	bool has_commits = site_is_shallow(&search->site) ||
		(search->site.git_directory && (has_root(search, project) || roots_of(search)->count));
	if (!has_commits && !search->directories.count)
		marks_of_directory(&search->site, &search->directories);
	database_begin(search->store, search->error);
	if (!project)
		project = find_again_or_add(search);
	database_run(search->store, search->error, "UPDATE projects SET folder = ?1 WHERE id = ?2 AND folder != ?1",
		"si", search->site.folder, project);
	add_marks(search, project, MARK_REPOSITORY, &search->repositories);
	add_marks(search, project, MARK_ROOT, &search->roots);
	if (has_commits)
		remove_marks(search, project, MARK_DIRECTORY);
	else
		add_marks(search, project, MARK_DIRECTORY, &search->directories);
	if (!has_commits && site_is_bare(&search->site))
		add_marks(search, project, MARK_BARE, &search->bare);
	else
		remove_marks(search, project, MARK_BARE);
	return database_commit(search->store, search->error) ? project : 0;
}

bool recognise_project(struct store *store, const char *directory, bool enrols, struct error *error)
{
	struct search search = {.store = store, .error = error};
	site_find(&search.site, directory);
	store->project = find(&search, enrols);
	if (enrols)
		store->project = enrol(&search, store->project);
	strings_release(&search.bare);
	strings_release(&search.directories);
	strings_release(&search.roots);
	strings_release(&search.repositories);
	site_release(&search.site);
	return !error->message;
}
