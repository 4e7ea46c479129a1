/* The little that the C tests need: assertions that go on after a failure, and seeded random numbers. */
#ifndef TESTS_CHECK_H
#define TESTS_CHECK_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

static unsigned checks_passed;
static unsigned checks_failed;

static inline bool check_at(bool passed, const char *file, int line, const char *what)
{
	if (!passed)
		printf("%s:%d: failed: %s\n", file, line, what);
	checks_passed += passed;
	checks_failed += !passed;
	return passed;
}

static inline void check_text_at(const char *actual, const char *expected, const char *file, int line)
{
	if (!check_at(actual && strcmp(actual, expected) == 0, file, line, expected))
		printf("  got: %s\n", actual ? actual : "(null)");
}

static inline void check_has_at(const char *text, const char *part, bool has, const char *file, int line)
{
	if (!check_at((strstr(text, part) != NULL) == has, file, line, part))
		printf("  in: %s\n", text);
}

#define CHECK(condition) check_at((condition), __FILE__, __LINE__, #condition)
#define CHECK_TEXT(actual, expected) check_text_at((actual), (expected), __FILE__, __LINE__)
#define CHECK_HAS(text, part) check_has_at((text), (part), true, __FILE__, __LINE__)
#define CHECK_LACKS(text, part) check_has_at((text), (part), false, __FILE__, __LINE__)

/* The exit code of a test program. */
static inline int check_finish(const char *name)
{
	printf("%s: %u passed, %u failed\n", name, checks_passed, checks_failed);
	return checks_failed || !checks_passed;
}

/* A number below `limit`, from a 64-bit linear congruential generator's high bits. */
static inline uint32_t random_below(uint64_t *seed, uint32_t limit)
{
	*seed = *seed * 6364136223846793005U + 1442695040888963407U;
	return (uint32_t)(*seed >> 32) % limit;
}

#endif
