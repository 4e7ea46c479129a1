#include "load/pair_invitation.h"

#include <inttypes.h>
#include <time.h>
#include <uv.h>

#include "base/buffer.h"

enum {
	KEY_DIGITS = 2 * PAIR_KEY_BYTES,
	TOKEN_DIGITS = KEY_DIGITS + 8
};

bool pair_invitation_issue(struct pair_invitation *invitation, double seconds, struct error *error)
{
	int status = uv_random(NULL, NULL, invitation->key, sizeof invitation->key, 0, NULL);
	invitation->expires_at = (uint32_t)(time(NULL) + (time_t)seconds);
	return !status || error_set(error, "Cannot make a token: %s.", uv_strerror(status));
}

char *pair_invitation_text(const struct pair_invitation *invitation)
{
	struct buffer text = {0};
	char *address = pair_address_text(&invitation->address);
	buffer_printf(&text, "%s/", address);
	free(address);
	for (size_t i = 0; i < PAIR_KEY_BYTES; i++)
		buffer_printf(&text, "%02x", invitation->key[i]);
	buffer_printf(&text, "%08" PRIx32, invitation->expires_at);
	return buffer_detach(&text);
}

static bool read_token(struct pair_invitation *invitation, const char *token, struct error *error)
{
	size_t digits = strspn(token, "0123456789abcdefABCDEF");
	if (!token[digits] && digits < TOKEN_DIGITS)
		return error_set(error,
			"The invitation is cut off: its token has %zu of %d characters. Copy all of it.", digits,
			TOKEN_DIGITS);
	if (token[digits] || digits > TOKEN_DIGITS)
		return error_set(error, "The invitation does not end in a token of %d digits and letters from a to f.",
			TOKEN_DIGITS);
	for (size_t i = 0; i < PAIR_KEY_BYTES; i++)
		invitation->key[i] = (unsigned char)strtoul((char[]){token[2 * i], token[2 * i + 1], '\0'}, NULL, 16);
	invitation->expires_at = (uint32_t)strtoul(token + KEY_DIGITS, NULL, 16);
	return true;
}

bool pair_invitation_parse(struct pair_invitation *invitation, const char *text, struct error *error)
{
	*invitation = (struct pair_invitation){0};
	size_t length = strcspn(text, "/");
	char *place = xformat("%.*s", (int)length, text);
	struct pair_address *address = &invitation->address;
	bool has_address = pair_address_parse(address, place) && *address->host && address->port;
	free(place);
	if (!has_address)
		return error_set(
			error, "--join takes what \"tally load --pair\" prints, like 192.0.2.7:40123/<token>.");
	return read_token(invitation, text + length + (text[length] == '/'), error);
}
