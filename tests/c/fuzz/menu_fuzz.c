/* Whatever is typed at the menu chooses each case at most once, or leaves the last choice alone. */
#include "fuzz.h"
#include "timing/menu.h"

enum {
	CASES = 4
};

static void check_choice(const struct menu *menu, const char *text, struct bench_case *earlier)
{
	struct error error = {0};
	struct cases choice = {0};
	APPEND(choice, earlier);
	bool chose = fuzz_outcome(menu_choose(menu, text, &choice, &error), &error);
	REQUIRE(chose ? choice.count && choice.count <= CASES : choice.count == 1 && choice.items[0] == earlier);
	for (size_t i = 0; i < choice.count; i++)
		for (size_t j = 0; j < i; j++)
			REQUIRE(choice.items[i] != choice.items[j]);
	cases_release(&choice);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
	char *text = fuzz_text(bytes, length);
	struct benchmark benchmarks[] = {{.name = "SortBench::benchSort"}, {.name = "SumBench::benchSum", .number = 1}};
	struct bench_case all[CASES] = {
		{"a", benchmarks, .parameters = json_pack("{ss}", "n", "1")},
		{"b", benchmarks, .parameters = json_pack("{ss}", "n", "10")},
		{"c", benchmarks + 1, .data_set = json_string("small")},
		{"d", benchmarks + 1, .data_set = json_string("%FF")},
	};
	struct bench_case *pointers[CASES] = {all, all + 1, all + 2, all + 3};
	struct menu menu;
	menu_init(&menu, &(struct cases){pointers, CASES});
	check_choice(&menu, text, all);
	menu_release(&menu);
	for (size_t i = 0; i < CASES; i++) {
		json_decref(all[i].parameters);
		json_decref(all[i].data_set);
	}
	free(text);
	return 0;
}
