#include "commands/commands.h"
#include "commands/machine/measuring.h"
#include "results/rating_file.h"

static bool check_operands(const struct arguments *arguments, struct error *error)
{
	size_t count = arguments->operands.count;
	if (count + (arguments->compare != NULL) > 2)
		return error_set(error, "\"tally machine\" shows one report, or compares two.");
	for (const struct option_entry *option = option_table; count && option->name; option++)
		if (option_applies(option, COMMAND_MACHINE) && option_is_given(option, arguments) &&
			strcmp(option->name, "format") != 0 && strcmp(option->name, "compare") != 0)
			return error_set(error,
				"With a saved report nothing is measured, so --%s does not go with one. "
				"--compare=<file> compares a new report with it.",
				option->name);
	return true;
}

static enum exit_code show_saved(const char *path, struct machine_output *output, struct error *error)
{
	struct rating rating;
	bool is_read = rating_file_read(path, &rating, error);
	output->report.rating = &rating;
	output->report.name = path;
	if (is_read && !output->is_json) {
		machine_output_start(output, NULL);
		for (enum rating_part part = 0; part < RATING_PART_COUNT; part++)
			machine_output_stage(output, part, NULL);
		machine_output_end(output, NULL);
	}
	enum exit_code code = EXIT_INVALID;
	if (is_read && machine_output_finish(output, error))
		code = rating_is_complete(&rating) ? EXIT_PASSED : EXIT_FAILED;
	output->report.rating = NULL;
	rating_release(&rating);
	return code;
}

enum exit_code command_machine(struct project *project, struct error *error)
{
	const struct arguments *arguments = project->arguments;
	const struct strings *files = &arguments->operands;
	const char *before_name = files->count == 2 ? files->items[0] : arguments->compare;
	struct rating before = {0};
	struct machine_output output = machine_output_open(arguments);
	output.report = (struct rating_report){.before = before_name ? &before : NULL, .before_name = before_name};
	enum exit_code code = EXIT_INVALID;
	if (check_operands(arguments, error) && (!before_name || rating_file_read(before_name, &before, error)))
		code = files->count ? show_saved(files->items[files->count - 1], &output, error)
				    : machine_measure(project, &output, error);
	machine_output_release(&output);
	rating_release(&before);
	return code;
}
