#include "timing/menu.h"

#include <ctype.h>
#include <sys/param.h>

#include "base/text.h"
#include "process/message.h"

/* What a data set's name goes by, in a case that has no parameters. */
static const char DATA_SET[] = "set";

static const struct benchmark *benchmark_of(const struct menu *menu, size_t number)
{
	return menu->items[number].items[0]->benchmark;
}

static const char *group_of(const struct benchmark *benchmark)
{
	return benchmark->groups.count ? benchmark->groups.items[0] : "";
}

static int by_group(const void *first, const void *second)
{
	const struct benchmark *one = ((const struct cases *)first)->items[0]->benchmark;
	const struct benchmark *other = ((const struct cases *)second)->items[0]->benchmark;
	int order = strcmp(group_of(one), group_of(other));
	return order ? order : (one->number > other->number) - (one->number < other->number);
}

void menu_init(struct menu *menu, const struct cases *cases)
{
	*menu = (struct menu){0};
	for (size_t i = 0; i < cases->count; i++) {
		if (!i || cases->items[i]->benchmark != cases->items[i - 1]->benchmark)
			APPEND(*menu, (struct cases){0});
		APPEND(menu->items[menu->count - 1], cases->items[i]);
	}
	if (menu->count)
		qsort(menu->items, menu->count, sizeof *menu->items, by_group);
}

void menu_release(struct menu *menu)
{
	for (size_t i = 0; i < menu->count; i++)
		cases_release(&menu->items[i]);
	free(menu->items);
	*menu = (struct menu){0};
}

/* For the caller to free, or NULL. */
static char *value_of(const struct bench_case *bench_case, const char *name)
{
	char *value = message_string(bench_case->parameters, name);
	return !value && bench_case->data_set && strcmp(name, DATA_SET) == 0 ? message_text(bench_case->data_set)
									     : value;
}

static void add_values(struct buffer *line, const struct cases *cases, const char *name, size_t columns)
{
	struct strings values = {0};
	buffer_printf(line, "  %s=", name);
	for (size_t i = 0; i < cases->count && line->length <= columns; i++) {
		char *value = value_of(cases->items[i], name);
		if (value && !strings_contain(&values, value)) {
			buffer_printf(line, "%s%s", values.count ? "," : "", value);
			strings_add(&values, value);
		}
		free(value);
	}
	strings_release(&values);
}

static void write_entry(const struct menu *menu, size_t number, struct buffer *out, size_t columns)
{
	const struct cases *cases = &menu->items[number];
	const struct benchmark *benchmark = benchmark_of(menu, number);
	struct buffer line = {0};
	struct buffer shown = {0};
	const char *name;
	json_t *value;
	buffer_printf(&line, "%4zu  %s%s", number, benchmark->name, benchmark->skip_reason ? " (skipped)" : "");
	size_t room = MAX(columns - 1, line.length + 20);
	json_object_foreach (cases->items[0]->parameters, name, value)
		add_values(&line, cases, name, room);
	if (cases->items[0]->data_set && !json_object_size(cases->items[0]->parameters))
		add_values(&line, cases, DATA_SET, room);
	text_escape(&shown, line.bytes, line.length, TEXT_LINE);
	text_shorten(&shown, room);
	buffer_printf(out, "%s\n", shown.bytes);
	buffer_release(&shown);
	buffer_release(&line);
}

void menu_write(const struct menu *menu, struct buffer *out, size_t columns)
{
	for (size_t i = 0; i < menu->count; i++) {
		const char *group = group_of(benchmark_of(menu, i));
		if (strcmp(group, i ? group_of(benchmark_of(menu, i - 1)) : "") != 0) {
			text_escape(out, group, strlen(group), TEXT_LINE);
			buffer_add(out, "\n");
		}
		write_entry(menu, i, out, columns);
	}
	buffer_add(out,
		"\nType numbers (0), ranges (2-4), parts of names (sort) or * for all.\n"
		"After one, n=10,100 picks values. Enter repeats, ? shows this and q quits.\n");
}

bool menu_read_range(const char *word, unsigned long *first, unsigned long *last)
{
	char *end;
	*first = *last = strtoul(word, &end, 10);
	if (*end == '-' && isdigit((unsigned char)end[1]))
		*last = strtoul(end + 1, &end, 10);
	return isdigit((unsigned char)*word) && !*end;
}

static bool add_benchmarks(const struct menu *menu, const char *word, struct cases *cases, struct error *error)
{
	unsigned long first;
	unsigned long last;
	bool is_range = menu_read_range(word, &first, &last);
	size_t before = cases->count;
	if (is_range && (first > last || last >= menu->count))
		return error_set(
			error, "The numbers go up from 0 to %zu, so %s chooses nothing.", menu->count - 1, word);
	for (size_t i = 0; i < menu->count; i++) {
		const struct benchmark *benchmark = benchmark_of(menu, i);
		bool is_chosen = is_range ? i >= first && i <= last
					  : strcmp(word, "*") == 0 || strcasestr(benchmark->name, word) ||
				strings_contain(&benchmark->groups, word);
		for (size_t j = 0; is_chosen && j < menu->items[i].count; j++)
			APPEND(*cases, menu->items[i].items[j]);
	}
	return cases->count > before || error_set(error, "No benchmark has \"%s\" in its name.", word);
}

static bool keep_values(const char *word, struct cases *cases, struct error *error)
{
	char *name = xformat("%.*s", (int)strcspn(word, "="), word);
	struct strings wanted = {0};
	struct strings found = {0};
	size_t kept = 0;
	strings_split(&wanted, strchr(word, '=') + 1, ',');
	for (size_t i = 0; i < cases->count; i++) {
		char *value = value_of(cases->items[i], name);
		if (value && strings_contain(&wanted, value)) {
			cases->items[kept++] = cases->items[i];
			strings_add(&found, value);
		}
		free(value);
	}
	cases->count = kept;
	for (size_t i = 0; i < wanted.count; i++)
		if (!strings_contain(&found, wanted.items[i]))
			error_note(error, "No case of that choice has %s=%s.", name, wanted.items[i]);
	if (!wanted.count)
		error_note(error, "%s needs a value after it.", word);
	strings_release(&found);
	strings_release(&wanted);
	free(name);
	return !error->message;
}

/* Empties `cases`. `ids` is the set of those that the choice has. */
static void move_new_cases(struct cases *cases, struct cases *choice, json_t *ids)
{
	for (size_t i = 0; i < cases->count; i++) {
		if (!json_object_get(ids, cases->items[i]->id))
			APPEND(*choice, cases->items[i]);
		json_object_set_new_nocheck(ids, cases->items[i]->id, json_true());
	}
	cases_release(cases);
}

bool menu_choose(const struct menu *menu, const char *text, struct cases *choice, struct error *error)
{
	struct strings words = {0};
	struct cases chosen = {0};
	struct cases latest = {0};
	json_t *ids = json_object();
	strings_split(&words, text, ' ');
	for (size_t i = 0; i < words.count && !error->message; i++) {
		if (strchr(words.items[i], '=')) {
			if (i || add_benchmarks(menu, "*", &latest, error))
				keep_values(words.items[i], &latest, error);
			continue;
		}
		struct strings names = {0};
		strings_split(&names, words.items[i], ',');
		move_new_cases(&latest, &chosen, ids);
		for (size_t j = 0; j < names.count; j++)
			add_benchmarks(menu, names.items[j], &latest, error);
		strings_release(&names);
	}
	move_new_cases(&latest, &chosen, ids);
	if (!chosen.count)
		error_note(error, "That chooses nothing.");
	cases_release(error->message ? &chosen : choice);
	if (!error->message)
		*choice = chosen;
	json_decref(ids);
	strings_release(&words);
	return !error->message;
}
