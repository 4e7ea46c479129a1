#include "../check.h"
#include "load/request_parts.h"
#include "load/route_name.h"
#include "load/url.h"

static void check_url(const char *text, const char *whole, const char *name)
{
	struct url url;
	struct error error = {0};
	char *read = url_parse(&url, text, "It", &error) ? url_text(&url) : NULL;
	char *named = route_name(text);
	CHECK_TEXT(read, whole);
	CHECK_TEXT(named, name ? name : whole);
	free(named);
	free(read);
	url_release(&url);
	error_release(&error);
}

static void check_refused(const char *text, const char *cause)
{
	struct url url;
	struct error error = {0};
	char *named = route_name(text);
	CHECK(!url_parse(&url, text, "It", &error));
	CHECK_TEXT(error.message && strstr(error.message, cause) ? cause : error.message, cause);
	CHECK(error.message && !strstr(error.message, "secret"));
	CHECK_TEXT(named, "***");
	free(named);
	url_release(&url);
	error_release(&error);
}

static void test_spellings(void)
{
	check_url("HTTPS://Example.TEST:443", "https://example.test/", NULL);
	check_url(" http://example.test:080/A b/é#part\r\n", "http://example.test/A%20b/%C3%A9", NULL);
	check_url("http://example.test:443/a%20b", "http://example.test:443/a%20b", NULL);
	check_url("http://[::1]:8000?page=2", "http://[::1]:8000/?page=2", NULL);
	check_url("http://[fe80::1%25eth0]/", "http://[fe80::1%25eth0]/", NULL);
	check_url("localhost:8000/@me", "http://localhost:8000/@me", NULL);
	check_url("127.0.0.1", "http://127.0.0.1/", NULL);
	check_url("[::1]:81", "http://[::1]:81/", NULL);
	check_url("http://my_app:8080", "http://my_app:8080/", NULL);
	check_url("localhost/?to=http://a.test", "http://localhost/?to=http://a.test", "http://localhost/?to=***");
	check_url("localhost/a,http://me:pw@b", "http://localhost/a,http://me:pw@b", "http://localhost/a,http://***@b");
	check_url("localhost?k%3Dv%26a=1&f%5Bx%5D=2", "http://localhost/?k%3Dv%26a=1&f%5Bx%5D=2",
		"http://localhost/?***&f%5Bx%5D=2");
	check_url("http://a.test:81/@me?to=b@c", "http://a.test:81/@me?to=b@c", "http://a.test:81/@me?to=***");
}

static void test_names(void)
{
	check_url("http://me:p@ss w@a.test/", "http://me:p%40ss%20w@a.test/", "http://a.test/");
	check_url("http://a.test/?n=100&pin=1000&key=a=b&word&c2VjcmV0==&&7",
		"http://a.test/?n=100&pin=1000&key=a=b&word&c2VjcmV0==&&7",
		"http://a.test/?n=100&pin=***&key=***&***&***&7");
	check_url("http://a.test/#token=secret?a=b", "http://a.test/", NULL);
}

static void test_mistakes(void)
{
	check_refused(" ", "is empty");
	check_refused("secret", "does not start with http");
	check_refused("secret.test:8000", "does not start with http");
	check_refused("http:/me:secret@a.test", "does not start with http");
	check_refused("ftp://me:secret@a.test", "starts with ftp://");
	check_refused("file:///secret", "starts with file://");
	check_refused("http:///secret", "has no host");
	check_refused("http://::1/secret", "goes in brackets");
	check_refused("http://[secret]/", "no IPv6 address");
	check_refused("http://[", "no IPv6 address");
	check_refused("http://bücher.test/", "xn--");
	check_refused("http://a.test\\secret/", "other characters");
	check_refused("http://a.test:65536/", "1 to 65535");
	check_refused("http://me:secret/1@a.test/", "%2F");
	check_refused("http://me:secret#1@a.test/", "%23");
	check_refused("http://me:12/secret@a.test/", "has an @ after its host");
	check_refused("http://a.test/\r\nCookie: secret", "line break");
	check_refused("http://a.test/ http://me:secret@b.test/", "second URL");
}

/* Whatever stands around them, a password and a value stay out of the name. */
static void test_secrets_stay_hidden(void)
{
	static const char *const pieces[] = {"", "", "a", "1", ":", "@", "/", "?", "#", " ", "%", "[", "]", "\\", "é"};
	uint64_t seed = 9;
	for (int i = 0; i < 3000; i++) {
		const char *drawn[4];
		for (size_t j = 0; j < COUNT_OF(drawn); j++)
			drawn[j] = pieces[random_below(&seed, COUNT_OF(pieces))];
		char *text =
			xformat("http://me:%s%ssecret%s@a.test/?key=%ssecret", drawn[0], drawn[1], drawn[2], drawn[3]);
		char *name = route_name(text);
		if (!CHECK(!strstr(name, "secret")))
			printf("  %s is %s\n", text, name);
		free(name);
		free(text);
	}
}

static void check_header(const char *text, const char *expected)
{
	struct strings headers = {0};
	struct error error = {0};
	CHECK_TEXT(headers_add(&headers, text, "It", &error) ? headers.items[0] : "refused", expected);
	strings_release(&headers);
	error_release(&error);
}

static void test_headers(void)
{
	check_header(" Accept:a; b \t", "Accept: a; b");
	check_header("Accept:  ", "Accept:");
	check_header("Accept; ", "Accept;");
	const char *wrong[] = {
		"Accept", "Accept; a", ": a", "A b: c", "A : b", "A: b\r\nC: d", "content-length: 1", ""};
	for (size_t i = 0; i < COUNT_OF(wrong); i++)
		check_header(wrong[i], "refused");
}

int main(void)
{
	test_spellings();
	test_names();
	test_mistakes();
	test_secrets_stay_hidden();
	test_headers();
	return check_finish("url");
}
