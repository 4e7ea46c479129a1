#include "fetch.h"

#include <sys/param.h>
#include <uv.h>

#include "base/hash.h"
#include "channel.h"
#include "process/message.h"
#include "transfer.h"

enum {
	LONGEST_KEPT_BODY = 1 << 20,
	MOST_KEPT_HEADERS = 200,
	PIECE = 512 << 10
};

struct fetch {
	struct strings headers;
	struct buffer body;
	uint64_t bytes;
	uint64_t upload;
	uint64_t unsent;
	uint64_t sending_at;
	uint64_t first_byte_at;
};

static int note_sending(void *context, char *theirs, char *ours, int their_port, int our_port)
{
	struct fetch *fetch = context;
	fetch->sending_at = uv_hrtime();
	return CURL_PREREQFUNC_OK;
}

static size_t keep_header(char *line, size_t size, size_t length, void *context)
{
	struct fetch *fetch = context;
	if (!fetch->first_byte_at)
		fetch->first_byte_at = uv_hrtime();
	int kept = (int)length;
	while (kept && (line[kept - 1] == '\r' || line[kept - 1] == '\n'))
		kept--;
	if (memchr(line, ':', length) && fetch->headers.count < MOST_KEPT_HEADERS)
		strings_take(&fetch->headers, xformat("%.*s", kept, line));
	return length;
}

static size_t keep_body(char *bytes, size_t size, size_t length, void *context)
{
	struct fetch *fetch = context;
	buffer_append(&fetch->body, bytes, MIN(length, LONGEST_KEPT_BODY - fetch->body.length));
	fetch->bytes += length;
	return length;
}

/* They must not compress, or a link that compresses would look faster. */
static size_t make_up_bytes(char *bytes, size_t size, size_t room, void *context)
{
	struct fetch *fetch = context;
	size_t length = MIN(room, fetch->unsent);
	uint64_t noise = hash_bytes(HASH_START, &fetch->unsent, sizeof fetch->unsent) | 1;
	for (size_t at = 0; at < length; at += sizeof noise) {
		noise ^= noise << 13;
		noise ^= noise >> 7;
		noise ^= noise << 17;
		memcpy(bytes + at, &noise, MIN(sizeof noise, length - at));
	}
	fetch->unsent -= length;
	return length;
}

/* libcurl starts again if the connection that it kept has been closed. */
static int rewind_upload(void *context, curl_off_t offset, int origin)
{
	struct fetch *fetch = context;
	fetch->unsent = fetch->upload - (uint64_t)offset;
	return CURL_SEEKFUNC_OK;
}

static CURLSH *kept_connections(void)
{
	static CURLSH *connections;
	if (!connections) {
		connections = curl_share_init();
		curl_share_setopt(connections, CURLSHOPT_SHARE, CURL_LOCK_DATA_CONNECT);
	}
	return connections;
}

static void attach(CURL *transfer, struct fetch *fetch)
{
	curl_easy_setopt(transfer, CURLOPT_SHARE, kept_connections());
	curl_easy_setopt(transfer, CURLOPT_BUFFERSIZE, (long)PIECE);
	curl_easy_setopt(transfer, CURLOPT_PREREQFUNCTION, note_sending);
	curl_easy_setopt(transfer, CURLOPT_PREREQDATA, fetch);
	curl_easy_setopt(transfer, CURLOPT_HEADERFUNCTION, keep_header);
	curl_easy_setopt(transfer, CURLOPT_HEADERDATA, fetch);
	curl_easy_setopt(transfer, CURLOPT_WRITEFUNCTION, keep_body);
	curl_easy_setopt(transfer, CURLOPT_WRITEDATA, fetch);
	if (!fetch->upload)
		return;
	curl_easy_setopt(transfer, CURLOPT_POSTFIELDS, NULL);
	curl_easy_setopt(transfer, CURLOPT_POSTFIELDSIZE_LARGE, (curl_off_t)fetch->upload);
	curl_easy_setopt(transfer, CURLOPT_UPLOAD_BUFFERSIZE, (long)PIECE);
	curl_easy_setopt(transfer, CURLOPT_READFUNCTION, make_up_bytes);
	curl_easy_setopt(transfer, CURLOPT_READDATA, fetch);
	curl_easy_setopt(transfer, CURLOPT_SEEKFUNCTION, rewind_upload);
	curl_easy_setopt(transfer, CURLOPT_SEEKDATA, fetch);
}

static double seconds_between(uint64_t start, uint64_t moment)
{
	return moment ? (double)(moment - start) / 1e9 : 0;
}

void fetch_serve(const json_t *order)
{
	struct target target;
	struct fetch fetch = {.upload = (uint64_t)message_integer(order, "upload")};
	long status = 0;
	fetch.unsent = fetch.upload;
	target_init(&target, order);
	CURL *transfer = transfer_new(&target);
	attach(transfer, &fetch);
	uint64_t start = uv_hrtime();
	char *problem = transfer_perform(transfer, &target);
	uint64_t end = uv_hrtime();
	curl_easy_getinfo(transfer, CURLINFO_RESPONSE_CODE, &status);
	if (!problem && fetch.unsent && request_expects(&target.request, status))
		problem = xstrdup("The server answered before it had all that was sent.");
	channel_send("fetched",
		json_pack("{so si so so sI sf sf sf}", "problem", message_encode(problem), "status", (int)status,
			"headers", message_encode_all(&fetch.headers), "body",
			message_encode_bytes(buffer_text(&fetch.body), fetch.body.length), "bytes",
			(json_int_t)fetch.bytes, "sendingAt", seconds_between(start, fetch.sending_at), "firstByteAt",
			seconds_between(start, fetch.first_byte_at), "endedAt", seconds_between(start, end)));
	free(problem);
	curl_easy_cleanup(transfer);
	strings_release(&fetch.headers);
	buffer_release(&fetch.body);
	target_release(&target);
}
