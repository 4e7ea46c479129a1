#include "discover/params.h"

#include "base/suggest.h"
#include "process/message.h"

bool params_check_form(const struct strings *params, struct error *error)
{
	for (size_t i = 0; i < params->count; i++) {
		const char *sign = strchr(params->items[i], '=');
		if (!sign || sign == params->items[i] || !sign[1])
			return error_set(error,
				"--params takes a name and its values, like --params=n=10,20, not \"%s\".",
				params->items[i]);
	}
	return true;
}

static void add_names(struct strings *names, const struct benchmark *benchmark)
{
	const json_t *parameters = json_object_get(benchmark->plan, "params");
	for (size_t i = 0; i < json_array_size(parameters); i++) {
		char *name = message_text(json_array_get(json_array_get(parameters, i), 0));
		if (!strings_contain(names, name))
			strings_add(names, name);
		free(name);
	}
}

static void refuse_unknown(const char *name, const struct strings *known, struct error *error)
{
	struct suggestion suggestion = {.typed = name};
	for (size_t i = 0; i < known->count; i++)
		suggestion_consider(&suggestion, known->items[i]);
	char *hint = suggestion_sentence(&suggestion, "");
	error_note(error, "--params names \"%s\", which is in the #[Params] of no benchmark.%s", name, hint);
	free(hint);
}

bool params_check(
	const struct strings *params, const struct cases *selected, const struct cases *all, struct error *error)
{
	struct strings known = {0};
	for (size_t i = 0; params->count && i < selected->count; i++) {
		const struct benchmark *benchmark = selected->items[i]->benchmark;
		if (benchmark->params_problem && !benchmark->skip_reason)
			error_note(error, "--params does not fit %s: %s", benchmark->name, benchmark->params_problem);
	}
	for (size_t i = 0; params->count && i < all->count; i++)
		if (!i || all->items[i]->benchmark != all->items[i - 1]->benchmark)
			add_names(&known, all->items[i]->benchmark);
	for (size_t i = 0; i < params->count; i++) {
		char *name = xformat("%.*s", (int)strcspn(params->items[i], "="), params->items[i]);
		if (!strings_contain(&known, name))
			refuse_unknown(name, &known, error);
		free(name);
	}
	strings_release(&known);
	return !error->message;
}
