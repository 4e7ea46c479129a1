#include "transfer.h"

#include <errno.h>
#include <math.h>
#include <strings.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/files.h"
#include "channel.h"
#include "process/message.h"
#include "trust.h"

/* libcurl parses a file of certificates once for all connections, but text in memory again for each. */
static int keep_as_file(const char *text)
{
	struct buffer contents = {.bytes = (char *)text, .length = strlen(text)};
	int file = memfd_create("authorities", MFD_CLOEXEC);
	if (file < 0 || !descriptor_write(file, &contents))
		channel_give_up(strerror(errno));
	return file;
}

void target_init(struct target *target, const json_t *order)
{
	*target = (struct target){
		.authorities = -1, .breaks_on_reuse = curl_version_info(CURLVERSION_NOW)->version_num >> 8 == 0x0758};
	if (!request_from_json(&target->request, json_object_get(order, "request")) ||
		!transport_from_json(&target->transport, json_object_get(order, "transport")))
		channel_give_up("It got an order that it cannot read.");
	for (size_t i = 0; i < target->request.headers.count; i++)
		target->headers = curl_slist_append(target->headers, target->request.headers.items[i]);
	/* With a large body, libcurl would first wait up to a second for a "100 Continue". */
	target->headers = curl_slist_append(target->headers, "Expect:");
	if (target->transport.authorities)
		target->authorities = keep_as_file(target->transport.authorities);
	char *address = message_string(order, "address");
	if (address) {
		char *rule = strchr(address, ':') ? xformat("::[%s]:", address) : xformat("::%s:", address);
		target->address = curl_slist_append(NULL, rule);
		free(rule);
	}
	free(address);
}

void target_release(struct target *target)
{
	request_release(&target->request);
	transport_release(&target->transport);
	curl_slist_free_all(target->headers);
	curl_slist_free_all(target->address);
	if (target->authorities >= 0)
		close(target->authorities);
}

static size_t discard(char *bytes, size_t size, size_t count, void *context)
{
	return size * count;
}

static void set_method(CURL *transfer, const struct request *request)
{
	const char *method = request_method(request);
	/* Servers refuse these without a length, even one of 0. */
	if (request->body.bytes || strcmp(method, "POST") == 0 || strcmp(method, "PUT") == 0 ||
		strcmp(method, "PATCH") == 0) {
		curl_easy_setopt(transfer, CURLOPT_POSTFIELDSIZE_LARGE, (curl_off_t)request->body.length);
		curl_easy_setopt(transfer, CURLOPT_POSTFIELDS, buffer_text(&request->body));
	}
	if (strcmp(method, "HEAD") == 0)
		curl_easy_setopt(transfer, CURLOPT_NOBODY, 1L);
	curl_easy_setopt(transfer, CURLOPT_CUSTOMREQUEST, request->method);
}

static void set_trust(CURL *transfer, const struct target *target)
{
	if (target->transport.is_insecure) {
		curl_easy_setopt(transfer, CURLOPT_SSL_VERIFYPEER, 0L);
		curl_easy_setopt(transfer, CURLOPT_SSL_VERIFYHOST, 0L);
	}
	char *named = target->authorities >= 0 ? xformat("/proc/self/fd/%d", target->authorities) : NULL;
	const char *file = named ? named : trust_system_file();
	if (file) {
		curl_easy_setopt(transfer, CURLOPT_CAINFO, file);
		/* With a directory beside the file, libcurl would parse the file again for each connection. */
		curl_easy_setopt(transfer, CURLOPT_CAPATH, NULL);
	}
	free(named);
}

static long curl_version_for(const struct target *target)
{
	if (target->transport.version == HTTP_1_1)
		return CURL_HTTP_VERSION_1_1;
	bool is_clear = strncasecmp(target->request.url, "http:", strlen("http:")) == 0;
	return target->transport.version == HTTP_2 && is_clear ? CURL_HTTP_VERSION_2_PRIOR_KNOWLEDGE
							       : CURL_HTTP_VERSION_2TLS;
}

CURL *transfer_new(const struct target *target)
{
	CURL *transfer = curl_easy_init();
	if (!transfer)
		channel_give_up("libcurl cannot start a transfer.");
	if (curl_easy_setopt(transfer, CURLOPT_HTTP_VERSION, curl_version_for(target)) &&
		target->transport.version == HTTP_2)
		channel_give_up("This libcurl was built without HTTP/2.");
	curl_easy_setopt(transfer, CURLOPT_URL, target->request.url);
	curl_easy_setopt(transfer, CURLOPT_CONNECT_TO, target->address);
	/* Only what the user names is contacted, whatever http_proxy says. */
	curl_easy_setopt(transfer, CURLOPT_PROXY, "");
	curl_easy_setopt(transfer, CURLOPT_NOSIGNAL, 1L);
	curl_easy_setopt(transfer, CURLOPT_TIMEOUT_MS, lround(ceil(target->transport.timeout * 1000)));
	curl_easy_setopt(transfer, CURLOPT_USERAGENT, "Tally");
	curl_easy_setopt(transfer, CURLOPT_HTTPHEADER, target->headers);
	curl_easy_setopt(transfer, CURLOPT_WRITEFUNCTION, discard);
	set_method(transfer, &target->request);
	set_trust(transfer, target);
	return transfer;
}

bool transfer_prepare_for_reuse(CURL *transfer, const struct target *target, bool has_connection)
{
	if (curl_version_for(target) != CURL_HTTP_VERSION_2_PRIOR_KNOWLEDGE || !target->breaks_on_reuse)
		return false;
	curl_easy_setopt(
		transfer, CURLOPT_HTTP_VERSION, has_connection ? CURL_HTTP_VERSION_2TLS : curl_version_for(target));
	return has_connection;
}

unsigned transfer_http_version(CURL *transfer)
{
	long version = 0;
	curl_easy_getinfo(transfer, CURLINFO_HTTP_VERSION, &version);
	return version == CURL_HTTP_VERSION_2_0	   ? 20
		: version == CURL_HTTP_VERSION_1_1 ? 11
		: version == CURL_HTTP_VERSION_1_0 ? 10
						   : 0;
}

static const char *cause_of_no_connection(long number)
{
	switch (number) {
	case ECONNREFUSED:
		return "connection refused";
	case ECONNRESET:
		return "connection reset";
	case EADDRNOTAVAIL:
		return "no free port on the generator's machine";
	case ENETUNREACH:
	case EHOSTUNREACH:
		return "no route to the host";
	default:
		return "no connection";
	}
}

const char *transfer_cause(CURL *transfer, CURLcode code)
{
	long number = 0;
	curl_easy_getinfo(transfer, CURLINFO_OS_ERRNO, &number);
	switch (code) {
	case CURLE_COULDNT_RESOLVE_HOST:
		return "host not found";
	case CURLE_COULDNT_CONNECT:
		return cause_of_no_connection(number);
	case CURLE_OPERATION_TIMEDOUT:
		return "timed out";
	case CURLE_SEND_ERROR:
	case CURLE_RECV_ERROR:
		return "connection reset";
	case CURLE_GOT_NOTHING:
	case CURLE_ABORTED_BY_CALLBACK:
		return number == ECONNRESET ? "connection reset" : "connection closed without an answer";
	case CURLE_PARTIAL_FILE:
		return "answer cut short";
	case CURLE_UNSUPPORTED_PROTOCOL:
	case CURLE_WEIRD_SERVER_REPLY:
		return "answer is not HTTP";
	case CURLE_HTTP2:
	case CURLE_HTTP2_STREAM:
		return "HTTP/2 error";
	case CURLE_PEER_FAILED_VERIFICATION:
		return "certificate not trusted";
	case CURLE_SSL_CONNECT_ERROR:
		return "TLS handshake failed";
	default:
		return curl_easy_strerror(code);
	}
}

char *transfer_perform(CURL *transfer, const struct target *target)
{
	char detail[CURL_ERROR_SIZE] = "";
	curl_easy_setopt(transfer, CURLOPT_ERRORBUFFER, detail);
	CURLcode code = curl_easy_perform(transfer);
	curl_easy_setopt(transfer, CURLOPT_ERRORBUFFER, NULL);
	switch (code) {
	case CURLE_OK:
		return NULL;
	case CURLE_OPERATION_TIMEDOUT:
		return xformat("The server did not answer within %g s.", target->transport.timeout);
	case CURLE_PEER_FAILED_VERIFICATION:
		return xformat("The server's certificate is not trusted (%s). --ca-file names the authority to trust.",
			detail);
	case CURLE_SSL_CONNECT_ERROR:
		return xformat("The TLS handshake failed (%s).", detail);
	default:
		return xformat("The server gave no answer: %s.", transfer_cause(transfer, code));
	}
}
