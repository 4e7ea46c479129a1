#include "commands/machine/output.h"

#include "base/text.h"
#include "report/json.h"

struct machine_output machine_output_open(const struct arguments *arguments)
{
	bool is_json = arguments->format && strcmp(arguments->format, "json") == 0;
	return (struct machine_output){.is_json = is_json, .terminal = terminal_open(is_json ? stderr : stdout)};
}

/* Releases the document. */
static void print(struct machine_output *output, const char *gap, struct document *document, const char *note)
{
	struct buffer out = {0};
	if (note)
		document_add(document, BLOCK_TEXT, TONE_PLAIN, "%s", note);
	buffer_add(&out, gap);
	terminal_render(&output->terminal, &out, document);
	terminal_write(&output->terminal, &out, &output->failure);
	document_release(document);
}

void machine_output_start(struct machine_output *output, const char *note)
{
	struct document document = {0};
	rating_report_add_start(&document, &output->report);
	print(output, "", &document, note);
}

void machine_output_stage(struct machine_output *output, enum rating_part part, const char *detail)
{
	if (output->report.rating->stages[part].status == RATING_SKIPPED)
		return;
	struct document document = {0};
	rating_report_add_stage(&document, &output->report, part);
	print(output, "\n", &document, NULL);
	struct buffer out = {0};
	if (detail)
		text_indent(&out, "  ", detail);
	fputs(buffer_text(&out), stderr);
	buffer_release(&out);
}

void machine_output_end(struct machine_output *output, const char *note)
{
	struct document document = {0};
	rating_report_add_end(&document, &output->report);
	print(output, "\n", &document, note);
}

bool machine_output_finish(struct machine_output *output, struct error *error)
{
	if (output->is_json) {
		struct terminal terminal = terminal_open(stdout);
		struct buffer out = {0};
		json_append(&out, rating_report_to_json(&output->report));
		terminal_write(&terminal, &out, &output->failure);
	}
	return !output->failure.message || error_set(error, "%s", output->failure.message);
}

void machine_output_release(struct machine_output *output)
{
	error_release(&output->failure);
}
