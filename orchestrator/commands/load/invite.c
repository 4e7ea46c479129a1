#include "commands/load/invite.h"

#include "cli/help.h"
#include "cli/parse.h"
#include "load/pair_targets.h"

enum {
	USUAL_SECONDS = 600,
	LONGEST_SECONDS = 24 * 3600
};

static bool read_expiry(struct invite *invite, const char *text, struct error *error)
{
	invite->seconds = text ? arguments_nanoseconds(text) / 1e9 : USUAL_SECONDS;
	return (invite->seconds > 0 && invite->seconds <= LONGEST_SECONDS) ||
		error_set(error, "--expire takes a time of up to a day, like 90s or 30min, not \"%s\".", text);
}

static void replace_host(struct pair_address *address, char *host)
{
	free(address->host);
	address->host = host;
}

static bool read_address(struct invite *invite, const char *text, struct error *error)
{
	struct pair_address *address = &invite->invitation.address;
	if (text && !pair_address_parse(address, text))
		return error_set(error,
			"--listen takes an address, a port or both, like 192.0.2.7, :7000 or [2001:db8::7]:7000, not "
			"\"%s\".",
			text);
	/* Otherwise "7000" would be the IP address 0.0.27.88. */
	if (text && !text[strspn(text, "0123456789")])
		return error_set(error, "A port of --listen comes after a colon: --listen=:%s.", text);
	invite->listens_everywhere = text && pair_host_is_wildcard(address->host);
	if (!text || !*address->host || invite->listens_everywhere)
		replace_host(address, pair_host_default());
	else if (strcmp(address->host, "localhost") == 0)
		replace_host(address, xstrdup("127.0.0.1"));
	if (!address->host)
		return error_set(error, "This machine has no address but loopback, so no other can reach it.");
	invite->is_forwarded = !pair_host_is_own(address->host);
	invite->listens_everywhere |= invite->is_forwarded;
	return true;
}

bool invite_read(struct invite *invite, const struct arguments *arguments, bool needs_own_server, struct error *error)
{
	*invite = (struct invite){0};
	if (!arguments->pair)
		return (!arguments->listen && !arguments->expire) ||
			error_set(error, "--%s needs --pair.", arguments->listen ? "listen" : "expire");
	if (!read_expiry(invite, arguments->expire, error) || !read_address(invite, arguments->listen, error))
		return false;
	return !needs_own_server || !invite->is_forwarded ||
		error_set(error,
			"Tally's own server needs an IP address of this machine, and %s is none. Give --listen one, or "
			"name a server with a URL or --app.",
			invite->invitation.address.host);
}

/* With an invitation to loopback, the joiner may well be this machine. It checks that itself. */
static bool can_be_reached(const struct invite *invite, const struct load_plan *plan, struct error *error)
{
	char *origin = pair_host_is_loopback(invite->invitation.address.host) ? NULL : pair_targets_name_loopback(plan);
	if (origin)
		error_note(error,
			"Another machine cannot reach %s: there, that means itself. Have the server listen at an address "
			"that others can reach, like %s, and put that in the URL.",
			origin, invite->invitation.address.host);
	free(origin);
	return !origin;
}

static void add_advice(struct buffer *out, const struct invite *invite)
{
	const struct pair_address *address = &invite->invitation.address;
	buffer_add(out,
		"That machine needs Tally " TALLY_VERSION
		" but no project: in an empty folder, install tally/tally with\n"
		"Composer, as the README says.\n");
	if (invite->is_forwarded)
		buffer_printf(out,
			"%s is no IP address of this machine, which listens at port %u of all that it has.\n",
			address->host, address->port);
	else if (pair_host_is_loopback(address->host))
		buffer_add(out, "Only this machine can reach that address, unless you forward the port.\n");
	else
		buffer_printf(out,
			"It must reach TCP port %u here. Behind a firewall or NAT, open or forward a port, and start again\n"
			"with --listen=<the address from outside>:<that port>.\n",
			address->port);
}

static void print_invitation(const struct invite *invite)
{
	struct buffer out = {0};
	char *invitation = pair_invitation_text(&invite->invitation);
	const char *quote = *invitation == '[' ? "'" : ""; /* nothing else in it means anything to a shell */
	bool is_in_minutes = invite->seconds >= 120;
	buffer_printf(&out, "Run this on the machine that is to make the load. It works once, within %.4g %s:\n\n",
		is_in_minutes ? invite->seconds / 60 : invite->seconds, is_in_minutes ? "minutes" : "s");
	buffer_printf(&out, "  vendor/bin/tally load --join=%s%s%s\n\n", quote, invitation, quote);
	add_advice(&out, invite);
	fprintf(stderr, "%sWaiting for it.\n", out.bytes);
	free(invitation);
	buffer_release(&out);
}

static void tell_of_wrong_token(const char *address)
{
	fprintf(stderr, "%s tried a wrong token. The right one still works.\n", address);
}

bool invite_measure(struct invite *invite, const struct installation *installation, const struct load_plan *plan,
	const struct load_observer *observer, struct load_run *run, struct error *error)
{
	struct pair_peer peer = {0};
	struct pair_invitation *invitation = &invite->invitation;
	*run = (struct load_run){0};
	bool is_going = can_be_reached(invite, plan, error) && pairing_check_plan(plan, error) &&
		generator_start(&peer.tunnel, installation, error) &&
		pair_invitation_issue(invitation, invite->seconds, error) &&
		pair_peer_listen(&peer, invitation, invite->listens_everywhere ? NULL : invitation->address.host,
			invite->seconds, error);
	if (is_going)
		print_invitation(invite);
	is_going = is_going && pair_peer_admit(&peer, tell_of_wrong_token, error);
	if (is_going)
		fprintf(stderr, "%s has joined.\n", peer.address);
	is_going = is_going && pairing_measure(&peer, plan, observer, run, error);
	pair_peer_close(&peer, error);
	return is_going;
}

void invite_release(struct invite *invite)
{
	free(invite->invitation.address.host);
	*invite = (struct invite){0};
}
