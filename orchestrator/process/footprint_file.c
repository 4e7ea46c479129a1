#include "process/footprint_file.h"

#include <unistd.h>

#include "base/files.h"

enum {
	MOST_BYTES = 64 << 20
};

static char *path_of(const struct workspace *workspace, pid_t pid)
{
	return xformat("%s/%d" PROTOCOL_FOOTPRINT_SUFFIX, workspace->path, pid);
}

void footprint_file_request(struct recipe *recipe, const struct workspace *workspace)
{
	strings_take(&recipe->environment, xformat(PROTOCOL_FOOTPRINT_VARIABLE "=%s", workspace->path));
}

static bool add_use(struct footprint *footprint, char use, const char *path)
{
	switch (use) {
	case PROTOCOL_USE_LOAD: {
		char *real = realpath(path, NULL);
		if (real)
			strings_take(&footprint->loaded, real);
		strings_add(&footprint->read, path);
		return true;
	}
	case PROTOCOL_USE_READ:
		strings_add(&footprint->read, path);
		return true;
	case PROTOCOL_USE_LIST:
		strings_add(&footprint->listed, path);
		return true;
	case PROTOCOL_USE_MATCH:
		strings_add(&footprint->matched, path);
		return true;
	case PROTOCOL_USE_WRITE:
		strings_add(&footprint->written, path);
		return true;
	case PROTOCOL_USE_PROGRAM:
		footprint->starts_programs = true;
		return true;
	case PROTOCOL_USE_PRELOAD:
		footprint->has_preloaded_code = true;
		return true;
	default:
		return false;
	}
}

void footprint_parse(struct footprint *footprint, const char *bytes, size_t length)
{
	bool is_sound = !length || !bytes[length - 1];
	for (size_t at = 0; is_sound && at < length; at += strlen(bytes + at) + 1)
		is_sound = bytes[at] && bytes[at + 1] == '/' && add_use(footprint, bytes[at], bytes + at + 1);
	footprint->is_known = true;
	strings_sort(&footprint->loaded);
	if (!is_sound)
		footprint_release(footprint);
}

void footprint_file_read(struct footprint *footprint, const struct workspace *workspace, pid_t pid)
{
	struct buffer list = {0};
	struct error ignored = {0};
	char *path = path_of(workspace, pid);
	footprint_release(footprint);
	if (file_read(path, MOST_BYTES, &list, &ignored))
		footprint_parse(footprint, buffer_text(&list), list.length);
	free(path);
	error_release(&ignored);
	buffer_release(&list);
}

void footprint_file_remove(const struct workspace *workspace, pid_t pid)
{
	char *path = path_of(workspace, pid);
	unlink(path);
	free(path);
}
