#include "measure/scratch.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/files.h"
#include "base/hash.h"
#include "base/path.h"

static const char *parent_of(const struct scratch *scratch)
{
	return scratch->common.path ? scratch->common.path : scratch->own->path;
}

static char *path_in_turn(const struct scratch *scratch, const char *id)
{
	return xformat("%s/%016" PRIx64, parent_of(scratch), hash_text(HASH_START, id));
}

static char *path_between_turns(const struct scratch *scratch, const char *id)
{
	return xformat(
		"%s/%016" PRIx64 ".%s", parent_of(scratch), hash_text(HASH_START, id), basename(scratch->own->path));
}

/* Sets errno. */
static bool set_lock(const struct scratch *scratch, const char *id, short type)
{
	struct flock byte = {.l_type = type, .l_start = (off_t)(hash_text(HASH_START, id) >> 2), .l_len = 1};
	return fcntl(scratch->turns, F_SETLK, &byte) == 0;
}

static void begin(struct scratch *scratch, const struct workspace *own)
{
	scratch->own = own;
	scratch->ids = json_object();
	workspace_join_common(&scratch->common, own);
	char *path = path_join(parent_of(scratch), "turns");
	scratch->turns = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
	free(path);
}

/* A command that was killed may have left something under either name. Sets errno. */
static bool move_in(struct scratch *scratch, const char *id, const char *path)
{
	char *kept = path_between_turns(scratch, id);
	directory_remove(path);
	if (!json_object_get(scratch->ids, id))
		directory_remove(kept);
	json_object_set_new(scratch->ids, id, json_true());
	bool is_there = rename(kept, path) == 0 || (errno == ENOENT && mkdir(path, 0700) == 0);
	free(kept);
	return is_there;
}

bool scratch_take_turn(
	struct scratch *scratch, const struct workspace *own, const char *id, char **path, struct error *error)
{
	if (!scratch->ids)
		begin(scratch, own);
	bool has_turn = scratch->turns >= 0 && set_lock(scratch, id, F_WRLCK);
	*path = has_turn ? path_in_turn(scratch, id) : NULL;
	if (has_turn ? move_in(scratch, id, *path) : scratch->turns >= 0 && (errno == EAGAIN || errno == EACCES))
		return true;
	return error_set(error, "Cannot create a scratch directory in %s: %s.", parent_of(scratch), strerror(errno));
}

void scratch_end_turn(struct scratch *scratch, const char *id)
{
	char *path = path_in_turn(scratch, id);
	char *kept = path_between_turns(scratch, id);
	if (rename(path, kept))
		directory_remove(path);
	set_lock(scratch, id, F_UNLCK);
	free(kept);
	free(path);
}

void scratch_release(struct scratch *scratch)
{
	const char *id;
	json_t *unused;
	json_object_foreach (scratch->ids, id, unused) {
		char *kept = path_between_turns(scratch, id);
		directory_remove(kept);
		free(kept);
	}
	if (scratch->ids && scratch->turns >= 0)
		close(scratch->turns);
	workspace_leave_common(&scratch->common);
	json_decref(scratch->ids);
	scratch->ids = NULL;
}
