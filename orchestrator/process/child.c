#include "process/child.h"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/text.h"
#include "process/loop.h"

enum {
	COMMAND_SECONDS = 120
};

char *ending_describe(const struct ending *ending)
{
	if (ending->signal)
		return xformat("died of signal %d (%s)", ending->signal, strsignal(ending->signal));
	return xformat("exited with code %d", ending->code);
}

void recipe_copy(struct recipe *copy, const struct recipe *original)
{
	*copy = (struct recipe){.answers_on_stdout = original->answers_on_stdout};
	copy->directory = xstrdup_or_null(original->directory);
	strings_extend(&copy->arguments, &original->arguments);
	strings_extend(&copy->environment, &original->environment);
	for (int fd = 0; fd < PROTOCOL_FD_COUNT; fd++)
		copy->files[fd] = original->files[fd] ? xstrdup(original->files[fd]) : NULL;
}

void variables_inherit(struct strings *environment, const char *const *prefixes, size_t count)
{
	for (char **entry = environ; *entry; entry++) {
		bool is_withheld = false;
		for (size_t i = 0; i < count; i++)
			is_withheld |= text_starts_with(*entry, prefixes[i]);
		if (!is_withheld)
			strings_add(environment, *entry);
	}
}

void recipe_release(struct recipe *recipe)
{
	strings_release(&recipe->arguments);
	strings_release(&recipe->environment);
	free(recipe->directory);
	for (int fd = 0; fd < PROTOCOL_FD_COUNT; fd++)
		free(recipe->files[fd]);
	*recipe = (struct recipe){0};
}

static void note_ending(uv_process_t *handle, int64_t code, int signal_number)
{
	struct child *child = handle->data;
	child->ending = (struct ending){true, (int)code, signal_number};
	kill(-handle->pid, SIGKILL);
	link_drain(&child->link);
}

static uv_stdio_container_t inherit(int fd)
{
	return (uv_stdio_container_t){.flags = UV_INHERIT_FD, .data.fd = fd};
}

static bool spawn(struct child *child, const struct recipe *recipe, uv_stdio_container_t *stdio, struct error *error)
{
	uv_process_options_t options = {
		.exit_cb = note_ending,
		.file = recipe->arguments.items[0],
		.args = recipe->arguments.items,
		.env = recipe->environment.items,
		.cwd = recipe->directory,
		.flags = UV_PROCESS_DETACHED,
		.stdio_count = recipe->answers_on_stdout ? PROTOCOL_CHANNEL_FD : PROTOCOL_FD_COUNT,
		.stdio = stdio,
	};
	child->handle = xcalloc(1, sizeof *child->handle);
	child->handle->data = child;
	int status = uv_spawn(uv_default_loop(), child->handle, &options);
	child->ending = (struct ending){.happened = status != 0, .code = 127};
	if (!status)
		lifeline_tie(&child->lifeline, child->handle->pid);
	return !status || error_set(error, "Cannot start %s: %s.", options.file, uv_strerror(status));
}

bool child_start(struct child *child, const struct recipe *recipe, struct error *error)
{
	int ends[LINK_ENDS];
	*child = (struct child){0};
	if (!lifeline_open(&child->lifeline, error) || !link_open(&child->link, ends, error))
		return false;
	uv_stdio_container_t stdio[PROTOCOL_FD_COUNT] = {
		[STDOUT_FILENO] = inherit(ends[recipe->answers_on_stdout ? LINK_CHANNEL : LINK_OUTPUT]),
		[STDERR_FILENO] = inherit(ends[LINK_OUTPUT]),
		[PROTOCOL_CHANNEL_FD] = inherit(ends[LINK_CHANNEL]),
	};
	bool opened = true;
	for (int fd = PROTOCOL_CHANNEL_FD + 1; opened && fd < PROTOCOL_FD_COUNT; fd++) {
		/* Every number is taken in any case, so that the child's own files always get the same ones. */
		const char *path = recipe->files[fd] ? recipe->files[fd] : "/dev/null";
		int file = open(path, O_RDONLY | O_CLOEXEC);
		opened = file >= 0 || error_set(error, "Cannot open %s: %s.", path, strerror(errno));
		if (opened)
			stdio[fd] = inherit(file);
	}
	bool started = opened && spawn(child, recipe, stdio, error);
	for (int fd = STDERR_FILENO; fd < PROTOCOL_FD_COUNT; fd++)
		if (stdio[fd].flags == UV_INHERIT_FD)
			close(stdio[fd].data.fd);
	return started;
}

void child_stop(struct child *child)
{
	if (child->handle && !child->ending.happened) {
		kill(-child->handle->pid, SIGKILL);
		TEMP_FAILURE_RETRY(waitpid(child->handle->pid, NULL, 0));
	}
	loop_drop(child->handle);
	lifeline_close(&child->lifeline);
	link_close(&child->link);
	*child = (struct child){0};
}

static bool has_succeeded(const struct child *child, const char *name, struct error *error)
{
	if (child->link.garbled)
		return error_set(error, "%s printed more than the limit of %d MiB.", name, LINK_MOST_UNREAD >> 20);
	if (!child->ending.code && !child->ending.signal)
		return true;
	char *how = ending_describe(&child->ending);
	char *complaint = capture_text(&child->link.output);
	error_note(error, "%s %s%s%s", name, how, complaint ? ":\n" : ".", complaint ? complaint : "");
	free(complaint);
	free(how);
	return false;
}

bool child_complete(struct recipe *recipe, double seconds, struct buffer *output, struct error *error)
{
	struct child child;
	const char *name = recipe->arguments.items[0];
	uint64_t deadline = loop_deadline_in(seconds);
	recipe->answers_on_stdout = true;
	bool running = child_start(&child, recipe, error);
	while (running && !child.ending.happened)
		running = loop_wait(deadline, error) &&
			(uv_hrtime() < deadline || error_set(error, "%s did not end within %g s.", name, seconds));
	bool succeeded = running && has_succeeded(&child, name, error);
	buffer_append(output, child.link.received.bytes, child.link.received.length);
	child_stop(&child);
	return succeeded;
}

bool child_run(const char *const *arguments, struct buffer *output)
{
	struct recipe recipe = {0};
	for (; *arguments; arguments++)
		strings_add(&recipe.arguments, *arguments);
	struct error ignored = {0};
	bool succeeded = recipe.arguments.items && child_complete(&recipe, COMMAND_SECONDS, output, &ignored);
	recipe_release(&recipe);
	error_release(&ignored);
	return succeeded;
}
