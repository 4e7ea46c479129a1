#include "measure/scratch.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/files.h"
#include "base/hash.h"
#include "process/message.h"

/* Another command that runs the same case has the first name. */
static json_t *claim(const char *parent, const char *id)
{
	json_t *claimed = NULL;
	bool is_taken = true;
	for (uint64_t name = hash_text(HASH_START, id); is_taken; name++) {
		char *path = xformat("%s/%016" PRIx64, parent, name);
		bool is_made = mkdir(path, 0700) == 0;
		is_taken = !is_made && errno == EEXIST;
		claimed = is_made ? message_encode(path) : NULL;
		free(path);
	}
	return claimed;
}

json_t *scratch_provide(struct scratch *scratch, const struct workspace *own, const char *id)
{
	if (!scratch->paths) {
		scratch->paths = json_object();
		workspace_join_common(&scratch->common, own);
	}
	if (!json_object_get(scratch->paths, id))
		json_object_set_new(
			scratch->paths, id, claim(scratch->common.path ? scratch->common.path : own->path, id));
	return json_incref(json_object_get(scratch->paths, id));
}

void scratch_release(struct scratch *scratch)
{
	const char *id;
	json_t *encoded;
	json_object_foreach (scratch->paths, id, encoded) {
		char *path = message_string(scratch->paths, id);
		int directory = open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
		if (directory >= 0) {
			fchmod(directory, 0700);
			directory_empty(directory);
			close(directory);
		}
		rmdir(path);
		free(path);
	}
	workspace_leave_common(&scratch->common);
	json_decref(scratch->paths);
	scratch->paths = NULL;
}
