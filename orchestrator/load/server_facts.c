#include "load/server_facts.h"

#include "base/json.h"
#include "base/text.h"
#include "load/standard_routes.h"
#include "process/message.h"

enum {
	FACTS_VERSION = 1,
	LONGEST_FACTS = 64 << 10
};

static unsigned count_in(const json_t *facts, const char *key)
{
	return message_is_count(json_object_get(facts, key), LOAD_MOST_WORKERS) ? (unsigned)message_integer(facts, key)
										: 0;
}

static bool refuse_status(int status, struct error *error)
{
	const char *advice = "Its log may tell why.";
	if (status == 404)
		advice = "The standard routes are not installed there, or have no token, or another.";
	else if (status == 401 || status == 403)
		advice = "Something before the standard routes asks for a login, which --header can send.";
	else if (status / 100 == 3)
		advice = "Tally follows no redirect, so name the URL that it leads to.";
	return error_set(error, "The application answered HTTP %d for /bench/environment. %s", status, advice);
}

static bool read_facts(const struct fetched *fetched, struct load_run *run, struct error *error)
{
	if (fetched->problem)
		return error_set(error, "Cannot ask the application for /bench/environment. %s", fetched->problem);
	if (fetched->status != 200)
		return refuse_status(fetched->status, error);
	/* A PHP file that was saved with a byte order mark prints it before every answer. */
	const char *text = text_skip_byte_order_mark(buffer_text(&fetched->body));
	json_error_t problem;
	if (fetched->bytes <= LONGEST_FACTS)
		run->server = json_read_strictly(text, strlen(text), &problem);
	if (!json_object_get(run->server, "tally"))
		return error_set(error,
			"The application answered /bench/environment with something else. "
			"The standard routes are not installed there, or it prints something before them.");
	if (message_integer(run->server, "tally") != FACTS_VERSION)
		return error_set(error, "The application has the standard routes of another version of Tally.");
	run->workers = count_in(run->server, "workers");
	run->cores = count_in(run->server, "cores");
	return true;
}

bool server_facts_fetch(
	struct generator *generator, const struct load_plan *plan, struct load_run *run, struct error *error)
{
	struct fetched fetched;
	bool is_read = generator_fetch(generator, &plan->environment, &plan->transport, 0, &fetched, error) &&
		read_facts(&fetched, run, error);
	fetched_release(&fetched);
	return is_read;
}

char *server_facts_obstacle(const struct load_run *run, const char *route)
{
	if (strcmp(route, STANDARD_DATABASE_ROUTE) != 0 || !json_is_null(json_object_get(run->server, "database")))
		return NULL;
	return xstrdup("The application gives its routes no database. Give them one, or choose others with --filter.");
}
