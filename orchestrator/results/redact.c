#include "results/redact.h"

#include "base/buffer.h"
#include "base/text.h"
#include "base/variable.h"

/* Shorter values, like "1" and "true", are in any text by chance. */
enum {
	SHORTEST_VALUE = 6
};

struct secret {
	const char *name; /* it ends at any "=" */
	char *value;
};

struct secrets {
	struct secret *items;
	size_t count;
};

/* The longest, since one value may start with another. */
static const struct secret *secret_at(const char *text, const struct secrets *secrets)
{
	const struct secret *found = NULL;
	for (size_t i = 0; i < secrets->count; i++) {
		const struct secret *secret = &secrets->items[i];
		if (*text == *secret->value && text_starts_with(text, secret->value) &&
			(!found || strlen(secret->value) > strlen(found->value)))
			found = secret;
	}
	return found;
}

static char *redact(const char *text, const struct secrets *secrets)
{
	if (!text)
		return NULL;
	struct buffer out = {0};
	while (*text) {
		const struct secret *secret = secret_at(text, secrets);
		if (secret)
			buffer_printf(&out, "${%.*s}", (int)strcspn(secret->name, "="), secret->name);
		else
			buffer_append(&out, text, 1);
		text += secret ? strlen(secret->value) : 1;
	}
	return out.bytes ? buffer_detach(&out) : xstrdup("");
}

/* As json_encode() writes a path or a URL. */
static char *with_escaped_slashes(const char *value)
{
	struct buffer out = {0};
	for (; *value; value++) {
		buffer_repeat(&out, '\\', *value == '/');
		buffer_append(&out, value, 1);
	}
	return buffer_detach(&out);
}

static struct secrets secrets_of(const struct strings *variables)
{
	struct secrets secrets = {0};
	for (size_t i = 0; i < variables->count; i++) {
		const char *given = strchr(variables->items[i], '=');
		const char *value = given ? given + 1 : variable_value(variables->items[i]);
		if (!value || strlen(value) < SHORTEST_VALUE)
			continue;
		APPEND(secrets, ((struct secret){variables->items[i], xstrdup(value)}));
		/* What a case printed is escaped already. */
		APPEND(secrets, ((struct secret){variables->items[i], text_escaped(value, TEXT_LINES)}));
		APPEND(secrets, ((struct secret){variables->items[i], with_escaped_slashes(value)}));
	}
	return secrets;
}

static void secrets_release(struct secrets *secrets)
{
	for (size_t i = 0; i < secrets->count; i++)
		free(secrets->items[i].value);
	free(secrets->items);
}

char *redact_text(const char *text, const struct strings *variables)
{
	struct secrets secrets = secrets_of(variables);
	char *redacted = redact(text, &secrets);
	secrets_release(&secrets);
	return redacted;
}

void redact_cases(struct cases *copies, const struct cases *cases, const struct strings *variables)
{
	struct secrets secrets = secrets_of(variables);
	for (size_t i = 0; i < cases->count; i++) {
		struct bench_case *copy = xcalloc(1, sizeof *copy);
		*copy = *cases->items[i];
		copy->output = copy->failure ? redact(copy->output, &secrets) : NULL;
		copy->failure = redact(copy->failure, &secrets);
		APPEND(*copies, copy);
	}
	secrets_release(&secrets);
}

void redact_release(struct cases *copies)
{
	for (size_t i = 0; i < copies->count; i++) {
		free(copies->items[i]->failure);
		free(copies->items[i]->output);
		free(copies->items[i]);
	}
	cases_release(copies);
}
