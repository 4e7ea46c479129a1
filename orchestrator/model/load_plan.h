/* What a load test is to do. A plan holds secrets, so only the generator and a paired machine ever get one. */
#ifndef MODEL_LOAD_PLAN_H
#define MODEL_LOAD_PLAN_H

#include <jansson.h>

#include "base/buffer.h"
#include "base/strings.h"

enum {
	LOAD_MOST_CONNECTIONS = 512,
	LOAD_MOST_ROUTES = 100,
	LOAD_MOST_STATUSES = 32,
	LOAD_MOST_WORKERS = 100000,
	LOAD_LONGEST_NAME = 200, /* of a route, in bytes */
	LOAD_LONGEST_SECONDS = 3600, /* of a phase, and of a time-out */
	LOAD_LONGEST_BODY = 16 << 20
};

/* It owns its members. All zero is an empty one. */
struct request {
	char *url; /* http or https; a user and a password in it become basic authentication */
	char *method; /* NULL: GET, or POST if there is a body */
	struct strings headers; /* like "Accept: text/html" */
	struct buffer body; /* its bytes are NULL if there is none */
	struct {
		int items[LOAD_MOST_STATUSES];
		size_t count;
	} statuses; /* those that are a success; none means 200 to 299 */
};

enum http_version {
	HTTP_ANY, /* 2 where TLS offers it, else 1.1 */
	HTTP_1_1,
	HTTP_2
};

/* How all requests travel. It owns its members. */
struct transport {
	enum http_version version;
	bool is_insecure; /* certificates are not verified */
	char *authorities; /* the text of PEM certificates to trust instead of the system's, or NULL */
	double timeout; /* the seconds that one request may take */
};

/* In seconds. The single connection runs as long as a level. */
struct load_pace {
	double warm_up;
	double level;
	double steady;
};

#define LOAD_STANDARD_PACE ((struct load_pace){3, 6, 10})
#define LOAD_QUICK_PACE ((struct load_pace){0.5, 1, 3})

/* The milliseconds that the standard route "io" waits. */
#define LOAD_STANDARD_IO_DELAY 100

struct planned_route {
	char *name; /* unique in the plan, and free of secrets */
	char *origin; /* like "https://example.com:8443", without a user */
	struct request request;
};

/* It owns its members. All zero is an empty one. */
struct load_plan {
	struct {
		struct planned_route *items;
		size_t count;
	} routes;
	struct request environment; /* the route that describes the server; its URL is NULL if there is none */
	struct transport transport;
	struct load_pace pace;
	unsigned workers; /* as the user says; 0 leaves it to the environment route */
	unsigned most_connections; /* 0 for LOAD_MOST_CONNECTIONS */
};

/* The forms in which both go to the generator, with strings as in process/message.h. The caller drops the result. */
json_t *request_to_json(const struct request *request);
json_t *transport_to_json(const struct transport *transport);

/* False if it is not of that form. Release the result in any case. */
bool request_from_json(struct request *request, const json_t *json);
bool transport_from_json(struct transport *transport, const json_t *json);

/* Gives it a body, to be added to. An empty one is not the same as none. */
void request_begin_body(struct request *request);

const char *request_method(const struct request *request);
bool request_expects(const struct request *request, long status);

void request_release(struct request *request);
void transport_release(struct transport *transport);
void load_plan_release(struct load_plan *plan);

#endif
