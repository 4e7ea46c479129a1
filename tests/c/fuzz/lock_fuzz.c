/* A lock file that is accepted keeps all its entries when another is written into it. */
#include "fuzz.h"
#include "json_mutator.h"
#include "results/lock.h"

static bool parse(struct lock *lock, const char *bytes, size_t length)
{
	struct error error = {0};
	*lock = (struct lock){.path = xstrdup("/no-such-project/tally.lock")};
	buffer_append(&lock->text, bytes, length);
	return fuzz_outcome(lock_parse(lock, &error), &error);
}

static void check_update(const struct lock *lock)
{
	json_t *environment = json_pack("{ss}", "php", "8.2.0 NTS");
	json_t *expected = json_deep_copy(lock->environments);
	struct changes changes = {0};
	struct lock updated;
	json_object_set(expected, DEFAULT_NAME, environment);
	lock_update(lock, DEFAULT_NAME, environment, &changes);
	const struct buffer *text = changes.count ? &changes.items[0].after : &lock->text;
	REQUIRE(parse(&updated, text->bytes, text->length) && json_equal(updated.environments, expected));
	char *names = lock_names(&updated);
	REQUIRE(strstr(names, DEFAULT_NAME));
	free(names);
	lock_release(&updated);
	changes_release(&changes);
	json_decref(expected);
	json_decref(environment);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
	struct lock lock;
	if (parse(&lock, (const char *)bytes, length)) {
		REQUIRE(!memchr(bytes, '\0', length));
		check_update(&lock);
	}
	lock_release(&lock);
	return 0;
}
