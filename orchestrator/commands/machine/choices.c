#include "commands/machine/choices.h"

#include "base/files.h"
#include "base/suggest.h"
#include "base/text.h"
#include "base/variable.h"
#include "commands/load/settings.h"

static const int64_t MEBIBYTE = 1 << 20;
static const int64_t SMALLEST_DISK_FILE = INT64_C(4) << 20;
static const int64_t LARGEST_DISK_FILE = INT64_C(1) << 40;

static const char CLOUDFLARE[] = "https://speed.cloudflare.com";

static bool read_stage(const char *option, const char *name, unsigned *stages, struct error *error)
{
	struct suggestion suggestion = {.typed = name + strspn(name, " ")};
	for (enum rating_part part = 0; part < RATING_PART_COUNT; part++) {
		if (strcmp(suggestion.typed, rating_part_names[part]) == 0) {
			*stages |= 1U << part;
			return true;
		}
		suggestion_consider(&suggestion, rating_part_names[part]);
	}
	char *hint = suggestion_sentence(&suggestion, "");
	error_note(error, "%s takes hardware, cpu, disk, network, php, database and load, not \"%s\".%s", option,
		suggestion.typed, hint);
	free(hint);
	return false;
}

static bool read_stages(const char *option, const struct strings *lists, unsigned *stages, struct error *error)
{
	struct strings names = {0};
	for (size_t i = 0; i < lists->count; i++)
		strings_split(&names, lists->items[i], ',');
	bool are_valid = names.count || !lists->count || read_stage(option, "", stages, error);
	for (size_t i = 0; are_valid && i < names.count; i++)
		are_valid = read_stage(option, names.items[i], stages, error);
	strings_release(&names);
	return are_valid;
}

static bool choose_stages(const char **reasons, const struct arguments *arguments, struct error *error)
{
	unsigned only = 0, skipped = 0;
	if (!read_stages("--only", &arguments->stages, &only, error) ||
		!read_stages("--skip", &arguments->skips, &skipped, error))
		return false;
	if (!arguments->network && only & ~skipped & 1U << RATING_NETWORK)
		return error_set(error, "The stage network needs a server. Name one with --network=<url>.");
	bool has_stage = false;
	for (enum rating_part part = 0; part < RATING_PART_COUNT; part++) {
		if (skipped & 1U << part)
			reasons[part] = "Left out by --skip.";
		else if (only && !(only & 1U << part) && part != RATING_HARDWARE)
			reasons[part] = "Left out by --only.";
		else if (part == RATING_NETWORK && !arguments->network)
			reasons[part] =
				"It needs a server: --network=<url> names yours, and --network=cloudflare Cloudflare's.";
		has_stage |= !reasons[part];
	}
	return has_stage || error_set(error, "--skip leaves no stage to run.");
}

static bool read_disk(struct survey_plan *plan, const struct arguments *arguments, struct error *error)
{
	plan->disk = arguments->disk ? arguments->disk : ".";
	if (!directory_exists(plan->disk))
		return error_set(error, "--disk takes a directory, and \"%s\" is none.", plan->disk);
	struct error ignored = {0};
	bool is_valid = !arguments->disk_size ||
		(metric_parse(METRIC_MEMORY, arguments->disk_size, &plan->disk_size, &ignored) &&
			plan->disk_size >= SMALLEST_DISK_FILE && plan->disk_size <= LARGEST_DISK_FILE);
	error_release(&ignored);
	plan->disk_size -= plan->disk_size % MEBIBYTE;
	return is_valid ||
		error_set(error, "--disk-size takes a size from 4MiB to 1TiB, like 512MiB or 8GiB, not \"%s\".",
			arguments->disk_size);
}

static bool read_network(struct survey_plan *plan, const char *text, struct error *error)
{
	plan->is_cloudflare = text && strcmp(text, "cloudflare") == 0;
	return !text ||
		(url_parse(&plan->network, plan->is_cloudflare ? CLOUDFLARE : text, "The URL of --network", error) &&
			(!plan->network.query ||
				error_set(error,
					"The URL of --network is what precedes /__down, so it takes no query.")));
}

/* The error quotes nothing, since any part of a DSN that is not one may be a password. */
static bool read_dsn(struct survey_plan *plan, const struct arguments *arguments, struct error *error)
{
	const char *dsn = plan->dsn = arguments->dsn ? arguments->dsn : variable_value("TALLY_DSN");
	return !dsn || text_starts_with(dsn, "sqlite:") ||
		((text_starts_with(dsn, "pgsql:") || text_starts_with(dsn, "mysql:")) &&
			!text_starts_with(strchr(dsn, ':'), "://")) ||
		error_set(error,
			"%s takes a DSN of PDO for sqlite, pgsql or mysql, like \"pgsql:host=db;dbname=app;user=me;password=…\".",
			arguments->dsn ? "--dsn" : "TALLY_DSN");
}

bool machine_choices_read(struct machine_choices *choices, const struct arguments *arguments, struct error *error)
{
	struct survey_plan *plan = &choices->plan;
	*choices = (struct machine_choices){.plan.is_quick = arguments->is_quick};
	if (!choose_stages(choices->skip_reasons, arguments, error) ||
		!load_settings_read(&choices->load_settings, &choices->io_delay, arguments, error))
		return false;
	plan->phase = arguments->phase ? choices->load_settings.pace.level : 0;
	plan->transport = &choices->load_settings.transport;
	return read_disk(plan, arguments, error) && read_network(plan, arguments->network, error) &&
		(choices->skip_reasons[RATING_DATABASE] || read_dsn(plan, arguments, error));
}

void machine_choices_release(struct machine_choices *choices)
{
	url_release(&choices->plan.network);
	load_plan_release(&choices->load_settings);
}
