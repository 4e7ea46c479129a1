/* tally-load makes the requests of "tally load" and "tally machine". It alone needs libcurl. */
#include <curl/curl.h>
#include <signal.h>
#include <sys/param.h>
#include <sys/resource.h>

#include "channel.h"
#include "contact.h"
#include "fetch.h"
#include "phase.h"
#include "process/message.h"
#include "tunnel.h"

enum {
	WANTED_DESCRIPTORS = 4096
};

static const struct {
	const char *type;
	void (*serve)(const json_t *order);
} services[] = {
	{"contact", contact_serve},
	{"fetch", fetch_serve},
	{"load", phase_serve},
	{"listen", tunnel_listen},
	{"join", tunnel_join},
};

static void serve(const json_t *order)
{
	for (size_t i = 0; i < COUNT_OF(services); i++)
		if (message_is(order, services[i].type)) {
			services[i].serve(order);
			return;
		}
	channel_give_up("It got an order that it does not know.");
}

static json_int_t claim_descriptors(void)
{
	struct rlimit files = {0};
	getrlimit(RLIMIT_NOFILE, &files);
	files.rlim_cur = MIN(files.rlim_max, WANTED_DESCRIPTORS);
	setrlimit(RLIMIT_NOFILE, &files);
	return (json_int_t)files.rlim_cur;
}

int main(void)
{
	signal(SIGPIPE, SIG_IGN);
	if (curl_global_init(CURL_GLOBAL_DEFAULT))
		channel_give_up("libcurl cannot start.");
	channel_send("ready", json_pack("{sI}", "descriptors", claim_descriptors()));
	for (json_t *order; (order = channel_receive()); json_decref(order))
		serve(order);
	return 0;
}
