#include <sys/mman.h>
#include <unistd.h>

#include "../check.h"
#include "base/files.h"
#include "commands/load/settings.h"

#define BLOCK(label, body) "-----BEGIN " label "-----\r\n" body "\r\n-----END " label "-----"

static void check_authorities(const char *text, const char *expected)
{
	int file = memfd_create("authorities", 0);
	char *path = xformat("/proc/self/fd/%d", file);
	struct load_plan plan = {0};
	struct error error = {0};
	int delay;
	CHECK(descriptor_write(file, &(struct buffer){(char *)text, strlen(text), 0}));
	bool is_read = load_settings_read(&plan, &delay, &(struct arguments){.ca_file = path}, &error);
	CHECK_TEXT(is_read ? plan.transport.authorities : "refused", expected);
	error_release(&error);
	load_plan_release(&plan);
	free(path);
	close(file);
}

static void test_only_certificates_are_kept(void)
{
	check_authorities("\xEF\xBB\xBF" BLOCK("CERTIFICATE", "a") "\r\nIssuer: b\n" BLOCK("TRUSTED CERTIFICATE", "c"),
		BLOCK("CERTIFICATE", "a") "\n" BLOCK("TRUSTED CERTIFICATE", "c") "\n");
	check_authorities(BLOCK("PRIVATE KEY", "k") "\n" BLOCK("CERTIFICATE", "a"), BLOCK("CERTIFICATE", "a") "\n");
	/* As "cat" joins files that have no line break at their end. */
	check_authorities(BLOCK("PRIVATE KEY", "k") BLOCK("CERTIFICATE", "a") BLOCK("CERTIFICATE", "b"),
		BLOCK("CERTIFICATE", "a") "\n" BLOCK("CERTIFICATE", "b") "\n");
	check_authorities("-----BEGIN PRIVATE KEY-----\nk\n" BLOCK("CERTIFICATE", "a"), BLOCK("CERTIFICATE", "a") "\n");
	check_authorities("-----BEGIN CERTIFICATE-----\na\n" BLOCK("PRIVATE KEY", "k"), "refused");
	check_authorities("-----BEGIN CERTIFICATE-----\na", "refused");
}

static void test_the_phases_follow_from_one(void)
{
	struct load_plan plan = {0};
	struct error error = {0};
	int delay;
	CHECK(load_settings_read(&plan, &delay, &(struct arguments){.phase = "4", .io_delay = "0.29s"}, &error));
	CHECK(plan.pace.warm_up == 2 && plan.pace.level == 4 && plan.pace.steady == 8 && delay == 290);
}

int main(void)
{
	test_only_certificates_are_kept();
	test_the_phases_follow_from_one();
	return check_finish("load_settings");
}
