/* tally-load makes the requests of "tally load" and "tally machine". It alone needs libcurl. */
#include <curl/curl.h>
#include <signal.h>
#include <sys/param.h>
#include <sys/resource.h>

#include "channel.h"
#include "process/message.h"

int main(void)
{
	struct rlimit files;
	signal(SIGPIPE, SIG_IGN);
	if (getrlimit(RLIMIT_NOFILE, &files) || curl_global_init(CURL_GLOBAL_DEFAULT))
		channel_give_up("libcurl cannot start.");
	channel_send("ready", json_pack("{sI}", "descriptors", (json_int_t)MIN(files.rlim_cur, INT_MAX)));
	for (json_t *message; (message = channel_receive()); json_decref(message))
		channel_give_up("It got a request that it does not know.");
	return 0;
}
