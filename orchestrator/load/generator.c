#include "load/generator.h"

#include "process/loop.h"
#include "process/message.h"

/* The generator keeps its own time limits. This is for one that hangs or is stopped. */
#define GRACE_SECONDS 60

static void note_death(const struct generator *generator, struct error *error)
{
	char *how = ending_describe(&generator->child.ending);
	char *complaint = capture_text(&generator->child.link.output);
	error_note(error, "The load generator %s%s%s", how, complaint ? ":\n" : ".", complaint ? complaint : "");
	free(complaint);
	free(how);
}

json_t *generator_receive(struct generator *generator, uint64_t deadline, struct error *error)
{
	struct child *child = &generator->child;
	for (;;) {
		json_t *message = link_receive(&child->link);
		if (message)
			return message;
		if (child->link.garbled)
			error_note(error, "The load generator sent something that is no message.");
		else if (child->ending.happened)
			note_death(generator, error);
		else if (uv_hrtime() >= deadline)
			error_note(error, "The load generator does not answer.");
		else if (loop_wait(deadline, error))
			continue;
		return NULL;
	}
}

bool generator_start(struct generator *generator, const struct installation *installation, struct error *error)
{
	struct recipe recipe = {0};
	*generator = (struct generator){0};
	if (!installation->generator)
		return error_set(error, "%s",
			installation->why_no_generator ? installation->why_no_generator
						       : "There is no load generator.");
	strings_add(&recipe.arguments, installation->generator);
	bool started = child_start(&generator->child, &recipe, error);
	recipe_release(&recipe);
	json_t *ready = started ? generator_receive(generator, loop_deadline_in(GRACE_SECONDS), error) : NULL;
	generator->descriptors = (unsigned)message_integer(ready, "descriptors");
	json_decref(ready);
	return ready;
}

void generator_stop(struct generator *generator)
{
	child_stop(&generator->child);
}

/* Takes the members. Returns the deadline for the reply: a time-out may come before those seconds, and one after. */
static uint64_t ask(struct generator *generator, const char *type, json_t *members, const struct request *request,
	const struct transport *transport, double seconds)
{
	json_object_set_new(members, "request", request_to_json(request));
	json_object_set_new(members, "transport", transport_to_json(transport));
	link_send(&generator->child.link, message_new(type, members));
	return loop_deadline_in(seconds + 2 * transport->timeout + GRACE_SECONDS);
}

static double seconds_of(const json_t *message, const char *key)
{
	return json_number_value(json_object_get(message, key));
}

bool generator_contact(struct generator *generator, const struct request *request, const struct transport *transport,
	struct contact *contact, struct error *error)
{
	json_t *reply =
		generator_receive(generator, ask(generator, "contact", json_object(), request, transport, 0), error);
	*contact = (struct contact){
		.problem = message_string(reply, "problem"),
		.address = message_string(reply, "address"),
		.is_local = json_is_true(json_object_get(reply, "local")),
		.round_trip = seconds_of(reply, "roundTrip"),
	};
	json_decref(reply);
	return reply;
}

bool generator_fetch(struct generator *generator, const struct request *request, const struct transport *transport,
	uint64_t upload, struct fetched *fetched, struct error *error)
{
	json_t *members = json_pack("{sI}", "upload", (json_int_t)upload);
	json_t *reply = generator_receive(generator, ask(generator, "fetch", members, request, transport, 0), error);
	*fetched = (struct fetched){
		.problem = message_string(reply, "problem"),
		.status = (int)message_integer(reply, "status"),
		.bytes = (uint64_t)message_integer(reply, "bytes"),
		.sending_at = seconds_of(reply, "sendingAt"),
		.first_byte_at = seconds_of(reply, "firstByteAt"),
		.ended_at = seconds_of(reply, "endedAt"),
	};
	message_strings(reply, "headers", &fetched->headers);
	message_decode(&fetched->body, json_object_get(reply, "body"));
	json_decref(reply);
	return reply;
}

bool generator_load(struct generator *generator, const struct request *request, const struct transport *transport,
	const struct phase_order *order, struct load_phase *phase, struct error *error)
{
	json_t *members = json_pack("{so si si sf sf sb sb}", "address", message_encode(order->address), "connections",
		(int)order->connections, "threads", (int)order->threads, "seconds", order->seconds, "rate", order->rate,
		"warmUp", order->is_warm_up, "givesWay", order->gives_way);
	uint64_t deadline = ask(generator, "load", members, request, transport, order->seconds);
	json_t *reply;
	*phase = (struct load_phase){0};
	while (message_is(reply = generator_receive(generator, deadline, error), "progress")) {
		if (order->on_progress)
			order->on_progress(order->context, seconds_of(reply, "seconds"),
				(uint64_t)message_integer(reply, "successes"),
				(uint64_t)message_integer(reply, "failures"));
		json_decref(reply);
	}
	bool is_read = reply &&
		(load_phase_from_json(phase, json_object_get(reply, "phase")) ||
			error_set(error, "The load generator sent numbers that do not add up."));
	json_decref(reply);
	return is_read;
}

void contact_release(struct contact *contact)
{
	free(contact->problem);
	free(contact->address);
	*contact = (struct contact){0};
}

void fetched_release(struct fetched *fetched)
{
	free(fetched->problem);
	strings_release(&fetched->headers);
	buffer_release(&fetched->body);
	*fetched = (struct fetched){0};
}
