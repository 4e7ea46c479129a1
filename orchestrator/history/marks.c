#include "history/marks.h"

#include <ctype.h>
#include <dirent.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sys/stat.h>

#include "base/files.h"
#include "base/hash.h"
#include "base/path.h"
#include "base/text.h"
#include "history/record.h"
#include "process/git_command.h"

enum {
	LARGEST_FILE = 1 << 20,
	MOST_ENTRIES = 64
};

static struct buffer read_if_present(const char *directory, const char *name)
{
	struct buffer contents = {0};
	struct error absent = {0};
	struct stat status;
	char *path = path_join(directory, name);
	if (stat(path, &status) == 0 && S_ISREG(status.st_mode))
		file_read(path, LARGEST_FILE, &contents, &absent);
	error_release(&absent);
	free(path);
	return contents;
}

/* The directory that one of git's files names after the prefix, or NULL. */
static char *follow(const char *directory, const char *name, const char *prefix)
{
	struct buffer link = read_if_present(directory, name);
	char *target = NULL;
	if (link.length && text_starts_with(link.bytes, prefix)) {
		buffer_truncate(&link, strcspn(link.bytes, "\r\n"));
		target = path_join(directory, link.bytes + strlen(prefix));
	}
	buffer_release(&link);
	return target;
}

/* As gitrepository-layout(5) has it. To ask git would cost more than all the rest of opening a store. */
static char *find_git_directory(const char *root)
{
	char *own = follow(root, ".git", "gitdir: ");
	if (!own)
		own = path_is_repository(root) ? path_join(root, ".git") : xstrdup(root);
	char *common = follow(own, "commondir", "");
	if (common)
		free(own);
	return common ? common : own;
}

void site_find(struct site *site, const char *directory)
{
	site->directory = path_resolve(directory);
	char *root = path_repository(site->directory);
	site->folder = xstrdup(root ? path_within(site->directory, root) : "");
	site->git_directory = root ? find_git_directory(root) : NULL;
	free(root);
}

void site_release(struct site *site)
{
	free(site->directory);
	free(site->folder);
	free(site->git_directory);
}

bool site_is_shallow(const struct site *site)
{
	return site->git_directory && path_has_entry(site->git_directory, "shallow");
}

static void add_mark(struct strings *marks, uint64_t hash)
{
	strings_take(marks, xformat("%016" PRIx64, hash));
}

static uint64_t hash_number(uint64_t hash, uint64_t number)
{
	char text[24];
	snprintf(text, sizeof text, "%" PRIx64, number);
	return hash_text(hash, text);
}

/* The number of an inode is soon used again, so it takes its birth to tell two apart. 0 if there is no such file. */
static uint64_t hash_inode(const char *path, bool may_change)
{
	struct statx status;
	if (statx(AT_FDCWD, path, 0, STATX_INO | STATX_BTIME | STATX_MTIME, &status) != 0)
		return 0;
	struct statx_timestamp time = may_change ? (struct statx_timestamp){0} : status.stx_mtime;
	if (status.stx_mask & STATX_BTIME)
		time = status.stx_btime;
	return hash_number(hash_number(hash_number(HASH_START, status.stx_ino), (uint64_t)time.tv_sec), time.tv_nsec);
}

static void add_clone(struct strings *marks, const char *git_directory)
{
	uint64_t hash = hash_inode(git_directory, false);
	if (hash)
		add_mark(marks, hash);
}

void marks_of_clone(const struct site *site, struct strings *marks)
{
	if (site->git_directory)
		add_clone(marks, site->git_directory);
}

/* What is installed or written there may outlast the project. */
static bool is_source(const struct dirent *entry)
{
	static const char *const others[] = {"vendor", "node_modules", "tmp", "var"};
	for (size_t i = 0; i < COUNT_OF(others); i++)
		if (strcmp(entry->d_name, others[i]) == 0)
			return false;
	return entry->d_name[0] != '.' && (entry->d_type != DT_REG || text_ends_with(entry->d_name, ".php"));
}

static struct strings list_sources(const char *directory)
{
	struct strings names = {0};
	DIR *listing = opendir(directory);
	for (const struct dirent *entry; listing && (entry = readdir(listing));)
		if (is_source(entry))
			strings_add(&names, entry->d_name);
	if (listing)
		closedir(listing);
	strings_sort(&names);
	return names;
}

/* In a new container only the path and the contents are the same. A package's name spares a look into the files. */
static void add_path_and_suite(const struct site *site, struct strings *marks)
{
	struct buffer manifest = read_if_present(site->directory, "composer.json");
	json_t *package = json_loads(buffer_text(&manifest), 0, NULL);
	const char *name = json_string_value(json_object_get(package, "name"));
	char *suite = path_join(site->directory, "benchmarks");
	const char *directory = directory_exists(suite) ? suite : site->directory;
	struct strings files = list_sources(directory);
	uint64_t hash = hash_text(hash_text(HASH_START, site->directory), name ? name : "");
	for (size_t i = 0; i < files.count && i < MOST_ENTRIES; i++) {
		struct buffer contents = name ? (struct buffer){0} : read_if_present(directory, files.items[i]);
		hash = hash_bytes(hash_text(hash, files.items[i]), contents.bytes, contents.length);
		buffer_release(&contents);
	}
	add_mark(marks, hash);
	strings_release(&files);
	free(suite);
	json_decref(package);
	buffer_release(&manifest);
}

void marks_of_directory(const struct site *site, struct strings *marks)
{
	uint64_t directory = hash_inode(site->directory, true);
	struct strings names = list_sources(site->directory);
	for (size_t i = 0; i < names.count && i < MOST_ENTRIES; i++) {
		char *path = path_join(site->directory, names.items[i]);
		uint64_t entry = hash_inode(path, false);
		if (entry)
			add_mark(marks, hash_number(directory, entry));
		free(path);
	}
	strings_release(&names);
	add_path_and_suite(site, marks);
}

void marks_of_bare_directory(const struct site *site, struct strings *marks)
{
	uint64_t directory = hash_inode(site->directory, true);
	if (directory)
		add_mark(marks, hash_text(directory, site->directory));
}

bool site_is_bare(const struct site *site)
{
	struct strings names = list_sources(site->directory);
	bool is_bare = !names.count;
	strings_release(&names);
	return is_bare;
}

char *remote_address(const char *url)
{
	const char *scheme_end = strstr(url, "://");
	if (text_starts_with(url, "file://") || (!scheme_end && url[strcspn(url, ":/")] != ':'))
		return NULL;
	const char *host = scheme_end ? scheme_end + strlen("://") : url;
	const char *path = host + strcspn(host, scheme_end ? "/" : ":");
	const char *at = memrchr(host, '@', (size_t)(path - host));
	host = at ? at + 1 : host;
	path += strspn(path, ":/");
	struct buffer address = {0};
	/* The port goes with the protocol. */
	buffer_printf(&address, "%.*s/%.*s", (int)strcspn(host, ":/"), host, (int)strcspn(path, "?#"), path);
	while (text_ends_with(address.bytes, "/"))
		buffer_truncate(&address, address.length - 1);
	if (text_ends_with(address.bytes, ".git"))
		buffer_truncate(&address, address.length - strlen(".git"));
	for (char *letter = address.bytes; *letter; letter++)
		*letter = (char)tolower((unsigned char)*letter);
	return buffer_detach(&address);
}

static struct strings ask_git(const struct site *site, const char *const *words)
{
	struct buffer answer = {0};
	struct strings lines = {0};
	if (site->git_directory && git_answers(site->directory, words, &answer))
		strings_split(&lines, buffer_text(&answer), '\n');
	buffer_release(&answer);
	return lines;
}

static void add_remote(struct strings *marks, const char *url)
{
	char *address = remote_address(url);
	const char *path = text_starts_with(url, "file://") ? url + strlen("file://") : url;
	if (address) {
		add_mark(marks, hash_text(HASH_START, address));
	} else if (*path == '/') {
		char *git_directory = find_git_directory(path);
		add_clone(marks, git_directory);
		free(git_directory);
	}
	free(address);
}

/* Further remotes may be those of libraries that were merged in. */
void marks_of_origin(const struct site *site, struct strings *marks)
{
	struct strings remotes = ask_git(site, WORDS("config", "--local", "--get-regexp", "^remote\\..*\\.url$"));
	for (size_t i = 0; i < remotes.count; i++) {
		const char *space = strchr(remotes.items[i], ' ');
		if (space && (remotes.count == 1 || text_starts_with(remotes.items[i], "remote.origin.url ")))
			add_remote(marks, space + 1);
	}
	strings_release(&remotes);
}

static void add_commits(const struct site *site, const char *const *words, struct strings *commits)
{
	struct strings lines = ask_git(site, words);
	for (size_t i = 0; i < lines.count; i++) {
		const char *line = lines.items[i];
		if (text_starts_with(line, "commit ") || text_starts_with(line, "parent "))
			line = strchr(line, ' ') + 1;
		if (commit_is_hash(line) && !strings_contain(commits, line))
			strings_add(commits, line);
	}
	strings_release(&lines);
}

void marks_of_root(const struct site *site, struct strings *commits)
{
	if (!site_is_shallow(site))
		add_commits(site, WORDS("rev-list", "--first-parent", "--max-parents=0", "HEAD", "--"), commits);
}

void marks_of_recent_commits(const struct site *site, struct strings *commits)
{
	add_commits(site, WORDS("rev-list", "--first-parent", "--max-count=50", "--pretty=raw", "HEAD", "--"), commits);
}

void marks_of_present_commits(const struct site *site, const struct strings *candidates, struct strings *commits)
{
	struct strings words = {0};
	/* With --missing, a partial clone does not try to fetch them. */
	strings_split(&words, "rev-list --no-walk --ignore-missing --missing=allow-any", ' ');
	for (size_t i = 0; i < candidates->count; i++)
		if (commit_is_hash(candidates->items[i]))
			strings_add(&words, candidates->items[i]);
	strings_add(&words, "--");
	if (candidates->count)
		add_commits(site, (const char *const *)words.items, commits);
	strings_release(&words);
}
