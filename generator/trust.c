#include "trust.h"

#include <curl/curl.h>
#include <unistd.h>

#include "base/memory.h"

static const char *const usual_files[] = {
	"/etc/ssl/certs/ca-certificates.crt", /* Debian, Ubuntu, Arch */
	"/etc/pki/ca-trust/extracted/pem/tls-ca-bundle.pem", /* Fedora, RHEL */
	"/etc/ssl/ca-bundle.pem", /* SUSE */
	"/etc/ssl/cert.pem",
};

/* A distribution's libcurl knows the place. That of a release runs on them all, so it was given none. */
const char *trust_system_file(void)
{
	const curl_version_info_data *libcurl = curl_version_info(CURLVERSION_NOW);
	if (libcurl->cainfo || libcurl->capath)
		return libcurl->cainfo;
	for (size_t i = 0; i < COUNT_OF(usual_files); i++)
		if (access(usual_files[i], R_OK) == 0)
			return usual_files[i];
	return NULL;
}
