#include "commands/load/join.h"

#include "base/text.h"
#include "commands/load/progress.h"
#include "load/pair_targets.h"
#include "load/pairing.h"
#include "report/load_report.h"

/* A limit that was passed over in silence would look like one that is met. */
static bool stands_alone(const struct arguments *arguments, struct error *error)
{
	const char *other = arguments->operands.count ? "URL" : NULL;
	for (const struct option_entry *option = option_table; !other && option->name; option++)
		if (option_applies(option, COMMAND_LOAD) && strcmp(option->name, "join") != 0 &&
			option_is_given(option, arguments))
			other = option->name;
	return !other ||
		error_set(error, "--join takes no %s%s. The machine that invites says what to load, and how.",
			arguments->operands.count ? "" : "--", other);
}

static void announce(const struct load_plan *plan)
{
	struct strings targets = {0};
	pair_targets_list(plan, &targets);
	fprintf(stderr, "About to load %zu route%s, with up to %u connections:\n", plan->routes.count,
		text_plural(plan->routes.count),
		plan->most_connections ? plan->most_connections : LOAD_MOST_CONNECTIONS);
	for (size_t i = 0; i < targets.count; i++)
		fprintf(stderr, "  %s\n", targets.items[i]);
	strings_release(&targets);
}

static bool serve(struct pair_peer *peer, struct generator *generator, struct load_run *run, struct error *error)
{
	struct load_plan plan;
	bool is_served = pairing_take_plan(peer, generator, &plan, error);
	if (is_served) {
		struct load_progress progress;
		struct load_observer observer = load_progress_begin(&progress, &plan);
		progress.shows_reach = true;
		announce(&plan);
		is_served = pairing_serve(peer, generator, &plan, &observer, run, error);
		load_progress_end(&progress);
	}
	load_plan_release(&plan);
	return is_served;
}

static enum exit_code show(const struct load_run *run, struct error *error)
{
	struct terminal terminal = terminal_open(stdout);
	struct document document = {0};
	struct buffer out = {0};
	load_report_add_summary(&document, run);
	document_add(&document, BLOCK_TEXT, TONE_PLAIN, "The inviting machine has the result, and gives the verdict.");
	terminal_render(&terminal, &out, &document);
	document_release(&document);
	if (!terminal_write(&terminal, &out, error))
		return EXIT_INVALID;
	return load_report_passes(&(struct load_report){.run = run}) ? EXIT_PASSED : EXIT_FAILED;
}

/* Both generators start first, so that a machine that cannot run them does not use up the invitation. */
enum exit_code load_join(struct project *project, struct error *error)
{
	struct pair_invitation invitation = {0};
	struct pair_peer peer = {0};
	struct generator generator = {0};
	struct load_run run = {0};
	struct installation *installation = &project->installation;
	bool is_served = stands_alone(project->arguments, error) &&
		pair_invitation_parse(&invitation, project->arguments->join, error) &&
		installation_read(installation, error) && generator_start(&generator, installation, error) &&
		generator_start(&peer.tunnel, installation, error) && pair_peer_join(&peer, &invitation, error) &&
		serve(&peer, &generator, &run, error);
	generator_stop(&generator);
	pair_peer_close(&peer, error);
	enum exit_code code = is_served ? show(&run, error) : EXIT_INVALID;
	load_run_release(&run);
	free(invitation.address.host);
	return code;
}
