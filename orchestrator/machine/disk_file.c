#include "machine/disk_file.h"

#include <errno.h>
#include <fcntl.h>
#include <mntent.h>
#include <sys/mman.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "base/path.h"
#include "model/metrics.h"

enum {
	PROBE_BYTES = 1 << 16, /* a multiple of every size of page and sector */
	SMALLEST_PAGE = 4096,
	SPARE_BYTES = 256 << 20 /* left for the host's other work */
};

/* The caller frees it. Of two mounts in one place, the later hides the earlier. */
static char *file_system_of(const char *directory)
{
	char *real = path_resolve(directory), *type = xstrdup("unknown");
	size_t longest = 0;
	FILE *mounts = setmntent("/proc/self/mounts", "re");
	for (const struct mntent *mount; mounts && (mount = getmntent(mounts));) {
		if (!path_within(real, mount->mnt_dir) || strlen(mount->mnt_dir) < longest)
			continue;
		longest = strlen(mount->mnt_dir);
		free(type);
		type = xstrdup(mount->mnt_type);
	}
	if (mounts)
		endmntent(mounts);
	free(real);
	return type;
}

static bool check_room(int file, int64_t size, struct rating_stage *stage, struct error *error)
{
	struct statvfs status;
	if (fstatvfs(file, &status))
		return error_set(error, "Cannot tell the free space: %s.", strerror(errno));
	double room = (double)status.f_bavail * (double)status.f_frsize;
	return room >= (double)(size + SPARE_BYTES) ||
		rating_stage_give_up(stage, RATING_UNAVAILABLE,
			"The file system has %s free, and needs %s for the file and %d MiB to spare. "
			"Make room, or use --disk-size or --disk.",
			metric_format(METRIC_MEMORY, (int64_t)room).text, metric_format(METRIC_MEMORY, size).text,
			SPARE_BYTES >> 20);
}

static bool is_in_page_cache(int file)
{
	unsigned char pages[PROBE_BYTES / SMALLEST_PAGE] = {0};
	void *view = mmap(NULL, PROBE_BYTES, PROT_READ, MAP_SHARED, file, 0);
	if (view == MAP_FAILED)
		return false;
	bool is_cached = mincore(view, PROBE_BYTES, pages) == 0 && pages[0] & 1;
	munmap(view, PROBE_BYTES);
	return is_cached;
}

/* Some accept O_DIRECT and cache all the same: tmpfs, ext4 with data=journal, and ZFS in a cache of its own. */
static bool check_direct(int file, const char *type, struct rating_stage *stage, struct error *error)
{
	_Alignas(SMALLEST_PAGE) char block[PROBE_BYTES] = {0};
	bool is_direct = strcmp(type, "zfs") != 0 && fcntl(file, F_SETFL, O_DIRECT) == 0;
	if (is_direct && (pwrite(file, block, sizeof block, 0) < 0 || pread(file, block, sizeof block, 0) < 0)) {
		if (errno != EINVAL)
			return error_set(error, "Cannot use the temporary file: %s.", strerror(errno));
		is_direct = false;
	}
	return (is_direct && !is_in_page_cache(file)) ||
		rating_stage_give_up(stage, RATING_UNAVAILABLE,
			"The file system (%s) has no direct I/O, so fio would measure memory and not a disk. "
			"Name a directory on another with --disk.",
			type);
}

static int create(const char *directory, struct rating_stage *stage)
{
	char *path = path_join(directory, ".tally-disk-XXXXXX");
	int file = mkstemp(path);
	if (file >= 0)
		unlink(path);
	else
		rating_stage_give_up(stage, RATING_UNAVAILABLE,
			"No file can be made in the directory: %s. Name another with --disk.", strerror(errno));
	free(path);
	return file;
}

int disk_file_open(const char *directory, int64_t size, struct rating_stage *stage, struct error *error)
{
	char *type = file_system_of(directory);
	rating_note(stage->facts, "file system", "%s", type);
	int file = create(directory, stage);
	/* fio would replace a file that is shorter than its jobs. */
	bool is_ready = file >= 0 && check_direct(file, type, stage, error) && check_room(file, size, stage, error) &&
		(ftruncate(file, size) == 0 || error_set(error, "Cannot extend the file: %s.", strerror(errno)));
	free(type);
	if (file >= 0 && !is_ready)
		close(file);
	return is_ready ? file : -1;
}
