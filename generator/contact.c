#include "contact.h"

#include <linux/tcp.h>
#include <netinet/in.h>
#include <stdint.h>

#include "base/text.h"
#include "channel.h"
#include "process/message.h"
#include "transfer.h"

enum {
	HANDSHAKES = 5
};

/* The kernel's own timing of the handshake has none of libcurl's or the server's work in it. */
static double round_trip_of(CURL *transfer)
{
	curl_socket_t socket = CURL_SOCKET_BAD;
	struct tcp_info info = {0};
	socklen_t length = sizeof info;
	curl_easy_getinfo(transfer, CURLINFO_ACTIVESOCKET, &socket);
	getsockopt(socket, IPPROTO_TCP, TCP_INFO, &info, &length);
	return info.tcpi_min_rtt == UINT32_MAX ? 0 : info.tcpi_min_rtt / 1e6;
}

static json_t *describe_peer(CURL *transfer)
{
	const char *theirs = "";
	const char *ours = "";
	curl_easy_getinfo(transfer, CURLINFO_PRIMARY_IP, &theirs);
	curl_easy_getinfo(transfer, CURLINFO_LOCAL_IP, &ours);
	bool is_local = strcmp(theirs, ours) == 0 || text_starts_with(theirs, "127.") ||
		text_starts_with(theirs, "::ffff:127.");
	return json_pack("{so sb}", "address", message_encode(theirs), "local", is_local);
}

static int by_value(const void *first, const void *second)
{
	return (*(const double *)first > *(const double *)second) - (*(const double *)first < *(const double *)second);
}

void contact_serve(const json_t *order)
{
	struct target target;
	double round_trips[HANDSHAKES];
	size_t count = 0;
	char *problem = NULL;
	json_t *reply = NULL;
	target_init(&target, order);
	double spent = 0;
	while (count < HANDSHAKES && !problem && spent < target.transport.timeout) {
		double seconds = 0;
		CURL *transfer = transfer_new(&target);
		curl_easy_setopt(transfer, CURLOPT_CONNECT_ONLY, 1L);
		if (!(problem = transfer_perform(transfer, &target))) {
			round_trips[count++] = round_trip_of(transfer);
			reply = reply ? reply : describe_peer(transfer);
		}
		curl_easy_getinfo(transfer, CURLINFO_TOTAL_TIME, &seconds);
		spent += seconds;
		curl_easy_cleanup(transfer);
	}
	/* What goes wrong with a server that was reached once is for the phases to count. */
	if (reply) {
		qsort(round_trips, count, sizeof *round_trips, by_value);
		json_object_set_new(reply, "roundTrip", json_real(round_trips[count / 2]));
	}
	channel_send("contacted", reply ? reply : json_pack("{so}", "problem", message_encode(problem)));
	free(problem);
	target_release(&target);
}
