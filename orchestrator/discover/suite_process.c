#include "discover/suite_process.h"

#include "process/loop.h"
#include "process/message.h"

static const double SHUTDOWN_SECONDS = 2;

char *suite_process_problem(const json_t *message)
{
	char *location = message_location(message);
	char *text = message_string(message, "message");
	/* PHP says this of code that looks right in an editor. */
	const char *hint = text && strstr(text, "the very first statement")
		? ". Nothing may come before \"<?php\", not even a byte order mark."
		: "";
	char *problem = xformat("%s%s%s%s", location ? location : "", location ? ": " : "", text ? text : "", hint);
	free(text);
	free(location);
	return problem;
}

bool suite_process_refuse_message(struct error *error)
{
	return error_set(error, "PHP's answer cannot be read. Is a tally_hooks of another version in php.ini?");
}

static void note_activity(struct suite_process *process, const json_t *message)
{
	char *location = message_location(message);
	char *provider = message_string(message, "name");
	const char *place = location ? location : "PHP";
	free(process->activity);
	process->activity = provider ? xformat("%s: The data provider %s", place, provider)
				     : xformat("%s: Loading the file", place);
	free(provider);
	free(location);
}

/* Takes `what`. */
static void fail(struct suite_process *process, char *what, struct error *error)
{
	char *output = capture_text(&process->child.link.output);
	error_note(error, "%s %s.%s%s", process->activity ? process->activity : "PHP", what,
		output ? " It printed:\n" : "", output ? output : "");
	free(output);
	free(what);
}

/* Returns NULL on failure. */
static json_t *next_message(struct suite_process *process, struct error *error)
{
	struct child *child = &process->child;
	uint64_t deadline = loop_deadline_in(process->seconds_per_step);
	do {
		json_t *message = link_receive(&child->link);
		if (message)
			return message;
		if (child->link.overflowed)
			fail(process, xformat("sent a message larger than the limit of %d MiB", LINK_MOST_UNREAD >> 20),
				error);
		else if (child->link.garbled)
			suite_process_refuse_message(error);
		else if (child->ending.happened)
			fail(process, ending_describe(&child->ending), error);
		else if (uv_hrtime() >= deadline)
			fail(process, xformat("took longer than the time limit of %g s", process->seconds_per_step),
				error);
	} while (!error->message && loop_wait(deadline, error));
	return NULL;
}

static bool note_failure(const json_t *message, struct error *error)
{
	char *problem = suite_process_problem(message);
	error_note(error, "%s", problem);
	free(problem);
	return false;
}

json_t *suite_process_ask(
	struct suite_process *process, json_t *request, suite_listener *listener, void *context, struct error *error)
{
	json_t *message;
	link_send(&process->child.link, request);
	while ((message = next_message(process, error)) && !message_is(message, "answer")) {
		bool goes_on = true;
		if (message_is(message, "failed") || message_is(message, "fatal"))
			goes_on = note_failure(message, error);
		else if (message_is(message, "loading") || message_is(message, "providing"))
			note_activity(process, message);
		else if (listener)
			goes_on = listener(message, context, error);
		json_decref(message);
		if (!goes_on)
			return NULL;
	}
	if (message) {
		free(process->activity);
		process->activity = NULL;
	}
	return message;
}

void suite_process_dismiss(struct suite_process *process)
{
	if (process->is_dismissed || !process->child.handle || process->activity || loop_is_interrupted())
		return;
	link_send(&process->child.link, message_new("end", json_object()));
	process->is_dismissed = true;
}

void suite_process_stop(struct suite_process *process)
{
	struct child *child = &process->child;
	struct error error = {0};
	uint64_t deadline = loop_deadline_in(SHUTDOWN_SECONDS);
	suite_process_dismiss(process);
	while (process->is_dismissed && !child->ending.happened && uv_hrtime() < deadline &&
		loop_wait(deadline, &error))
		continue;
	process->is_dismissed = false;
	child_stop(child);
	error_release(&error);
	free(process->activity);
	process->activity = NULL;
}
