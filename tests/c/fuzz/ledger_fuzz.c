/* A ledger gives a profile whose stacks lead to the top and add up, or none. */
#include "fuzz.h"
#include "json_mutator.h"
#include "measure/ledger.h"

static void check(const struct call_profile *profile)
{
	struct cost sum = {0};
	for (size_t i = 0; i < profile->stacks.count; i++) {
		const struct stack *stack = &profile->stacks.items[i];
		REQUIRE(stack->function < profile->functions.count &&
			(stack->parent == NO_PARENT || stack->parent < i));
		REQUIRE(stack->self.instructions >= 0 && stack->self.cycles >= 0);
		cost_add(&sum, stack->self);
	}
	REQUIRE(sum.instructions == profile->total.instructions && sum.cycles == profile->total.cycles);
	REQUIRE(sum.instructions <= 1000000);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
	struct buffer text = {0};
	struct error error = {0};
	buffer_append(&text, (const char *)bytes, length);
	struct ledger_context context = {"/app", length % 2, .span = {1000000, 3000000}, .judged = {999900, 2999000}};
	struct call_profile *profile = ledger_read(&text, &context, &error);
	if (fuzz_outcome(profile, &error))
		check(profile);
	call_profile_free(profile);
	buffer_release(&text);
	return 0;
}
