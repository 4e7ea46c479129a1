#include "commands/load/settings.h"

#include <math.h>

#include "base/files.h"
#include "base/text.h"
#include "cli/parse.h"
#include "load/standard_routes.h"

#define USUAL_TIMEOUT 30
#define SHORTEST_TIMEOUT 0.001
#define SHORTEST_PHASE 0.01

enum {
	LONGEST_AUTHORITIES = 4 << 20
};

double load_seconds_with_unit(const char *text)
{
	return text_ends_with(text, "s") || text_ends_with(text, "m") || text_ends_with(text, "min")
		? arguments_nanoseconds(text) / 1e9
		: NAN;
}

static bool read_pace(struct load_pace *pace, const struct arguments *arguments, struct error *error)
{
	*pace = arguments->is_quick ? LOAD_QUICK_PACE : LOAD_STANDARD_PACE;
	if (!arguments->phase)
		return true;
	double level = arguments_nanoseconds(arguments->phase) / 1e9;
	*pace = (struct load_pace){level / 2, level, 2 * level};
	/* The other stages of "tally machine" still go by --quick. */
	if (arguments->is_quick && arguments->command == COMMAND_LOAD)
		return error_set(error, "--phase sets the length of the phases, so it does not go with --quick.");
	return (level >= SHORTEST_PHASE && pace->steady <= LOAD_LONGEST_SECONDS) ||
		error_set(error, "--phase takes a time from 10ms to 30min, like 2s, not \"%s\".", arguments->phase);
}

static bool read_io_delay(int *delay, const char *text, struct error *error)
{
	double milliseconds = text ? load_seconds_with_unit(text) * 1000 : LOAD_STANDARD_IO_DELAY;
	if (!(milliseconds <= LONGEST_IO_DELAY && fabs(milliseconds - round(milliseconds)) < 1e-6))
		return error_set(error,
			"--io-delay takes whole milliseconds up to 10s, with the unit, like 50ms, not \"%s\".", text);
	*delay = (int)lround(milliseconds);
	return true;
}

/* The file may hold a private key too, which must not travel to a paired machine. */
static char *certificates_in(const char *text)
{
	static const char *const labels[] = {"CERTIFICATE", "TRUSTED CERTIFICATE", "X509 CERTIFICATE"};
	struct buffer out = {0};
	for (const char *begin = text; (begin = strstr(begin, "-----BEGIN ")); begin++) {
		for (size_t i = 0; i < COUNT_OF(labels); i++) {
			char *first = xformat("-----BEGIN %s-----", labels[i]);
			char *last = xformat("-----END %s-----", labels[i]);
			const char *end = text_starts_with(begin, first) ? strchr(begin + strlen(first), '-') : NULL;
			if (end && text_starts_with(end, last))
				buffer_printf(&out, "%.*s%s\n", (int)(end - begin), begin, last);
			free(last);
			free(first);
		}
	}
	return out.length ? buffer_detach(&out) : NULL;
}

static bool read_authorities(struct transport *transport, const char *path, struct error *error)
{
	struct buffer text = {0};
	if (file_read(path, LONGEST_AUTHORITIES, &text, error))
		transport->authorities = certificates_in(buffer_text(&text));
	buffer_release(&text);
	return transport->authorities ||
		error_set(error, "--ca-file takes certificates as PEM text in UTF-8, and %s has no whole one.", path);
}

static bool read_transport(struct transport *transport, const struct arguments *arguments, struct error *error)
{
	*transport = (struct transport){
		.version = !arguments->http		    ? HTTP_ANY
			: strcmp(arguments->http, "2") == 0 ? HTTP_2
							    : HTTP_1_1,
		.is_insecure = arguments->insecure,
		.timeout = arguments->timeout ? arguments_nanoseconds(arguments->timeout) / 1e9 : USUAL_TIMEOUT,
	};
	if (!(transport->timeout >= SHORTEST_TIMEOUT && transport->timeout <= LOAD_LONGEST_SECONDS))
		return error_set(
			error, "--timeout takes a time from 1ms to 60min, like 5s, not \"%s\".", arguments->timeout);
	if (arguments->insecure && arguments->ca_file)
		return error_set(error, "--insecure verifies no certificate, so it does not go with --ca-file.");
	return !arguments->ca_file || read_authorities(transport, arguments->ca_file, error);
}

bool load_settings_read(struct load_plan *plan, int *io_delay, const struct arguments *arguments, struct error *error)
{
	return read_pace(&plan->pace, arguments, error) && read_transport(&plan->transport, arguments, error) &&
		read_io_delay(io_delay, arguments->io_delay, error) &&
		(!arguments->workers ||
			arguments_read_count(
				"--workers", arguments->workers, LOAD_MOST_WORKERS, &plan->workers, error)) &&
		(!arguments->max_connections ||
			arguments_read_count("--max-connections", arguments->max_connections, LOAD_MOST_CONNECTIONS,
				&plan->most_connections, error));
}
