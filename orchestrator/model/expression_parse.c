/* Recursive descent over the grammar in expression.h. */
#include <ctype.h>
#include <math.h>

#include "base/buffer.h"
#include "base/suggest.h"
#include "model/expression.h"

static const char DIGITS[] = "0123456789";

static const char *const function_names[] = {"log", "sqrt", "exp", "factorial"};
static struct wide (*const functions[])(struct wide) = {wide_log, wide_sqrt, wide_exp, wide_factorial};

struct parser {
	struct expression *expression;
	const struct expression_scope *scope;
	struct error *error;
	const char *token; /* the one to be read next; empty at the end */
	size_t length;
	const char *read_up_to; /* the end of the one before it */
	unsigned level;
};

/* As in PHP. */
static bool starts_name(char byte)
{
	return isalpha((unsigned char)byte) || byte == '_' || (unsigned char)byte >= 0x80;
}

static size_t name_length(const char *text)
{
	size_t length = 0;
	while (starts_name(text[length]) || isdigit((unsigned char)text[length]))
		length++;
	return length;
}

static size_t number_length(const char *text)
{
	size_t length = strspn(text, DIGITS);
	if (text[length] == '.' && isdigit((unsigned char)text[length + 1]))
		length += 1 + strspn(text + length + 1, DIGITS);
	if (tolower((unsigned char)text[length]) != 'e')
		return length;
	size_t power = length + 1 + (text[length + 1] == '-' || text[length + 1] == '+');
	return isdigit((unsigned char)text[power]) ? power + strspn(text + power, DIGITS) : length;
}

static bool is_quote(char byte)
{
	return byte == '\'' || byte == '"';
}

static bool is_escape(const char *text, char quote)
{
	return *text == '\\' && (text[1] == quote || text[1] == '\\');
}

/* A string that is not closed is just its quote. */
static size_t string_length(const char *text)
{
	size_t length = 1;
	while (text[length] && text[length] != *text)
		length += is_escape(text + length, *text) ? 2 : 1;
	return text[length] ? length + 1 : 1;
}

static size_t token_length(const char *text)
{
	if (isdigit((unsigned char)*text))
		return number_length(text);
	if (is_quote(*text))
		return string_length(text);
	return starts_name(*text) ? name_length(text) : *text != '\0';
}

static void advance(struct parser *parser)
{
	parser->read_up_to = parser->token + parser->length;
	for (parser->token = parser->read_up_to; isspace((unsigned char)*parser->token);)
		parser->token++;
	parser->length = token_length(parser->token);
}

static bool take(struct parser *parser, char symbol)
{
	if (*parser->token != symbol)
		return false;
	advance(parser);
	return true;
}

static char *token_text(const struct parser *parser)
{
	return xformat("%.*s", (int)parser->length, parser->token);
}

/* Blames the next token. Takes the problem. */
static bool refuse(const struct parser *parser, char *problem)
{
	size_t start = (size_t)(parser->token - parser->expression->text);
	expression_blame(parser->expression, start, start + parser->length, problem, parser->error);
	free(problem);
	return false;
}

static bool refuse_token(const struct parser *parser, const char *expected)
{
	if (!parser->length)
		return refuse(parser, xformat("Unexpected end. Expected %s.", expected));
	return refuse(
		parser, xformat("Unexpected \"%.*s\". Expected %s.", (int)parser->length, parser->token, expected));
}

static bool refuse_name(const struct parser *parser, const char *kind, const char *const *known, size_t count)
{
	char *name = token_text(parser);
	struct suggestion suggestion = {.typed = name};
	struct buffer list = {0};
	for (size_t i = 0; i < count; i++) {
		suggestion_consider(&suggestion, known[i]);
		buffer_printf(&list, "%s\"%s\"", i ? ", " : "", known[i]);
	}
	char *hint = suggestion.best ? suggestion_sentence(&suggestion, "")
		: count		     ? xformat(" The %ss are %s.", kind, list.bytes)
				     : xformat(" There are no %ss.", kind);
	refuse(parser, xformat("Unknown %s \"%s\".%s", kind, name, hint));
	free(hint);
	buffer_release(&list);
	free(name);
	return false;
}

/* `count` if the next token is none of them. */
static size_t find_name(const struct parser *parser, const char *const *names, size_t count)
{
	size_t i = 0;
	while (i < count &&
		(strlen(names[i]) != parser->length || memcmp(names[i], parser->token, parser->length) != 0))
		i++;
	return i;
}

static bool emit(struct parser *parser, struct expression_step step)
{
	APPEND(parser->expression->steps, step);
	return true;
}

static bool parse_number(struct parser *parser)
{
	char *digits = token_text(parser);
	double number = strtod(digits, NULL);
	free(digits);
	if (!isfinite(number))
		return refuse(parser, xstrdup("The number is too large."));
	advance(parser);
	return emit(parser, (struct expression_step){.number = number});
}

static char *unquoted(const struct parser *parser)
{
	struct buffer key = {0};
	for (size_t i = 1; i + 1 < parser->length; i++) {
		i += is_escape(parser->token + i, *parser->token);
		buffer_append(&key, parser->token + i, 1);
	}
	return buffer_detach(&key);
}

static bool parse_index(struct parser *parser, struct strings *path)
{
	if (is_quote(*parser->token) && parser->length == 1)
		return refuse(parser, xstrdup("The string is not closed."));
	if (is_quote(*parser->token))
		strings_take(path, unquoted(parser));
	else if (parser->length && strspn(parser->token, DIGITS) == parser->length)
		strings_take(path, token_text(parser));
	else
		return refuse_token(parser, "a whole number or a quoted string");
	advance(parser);
	return take(parser, ']') || refuse_token(parser, "\"]\"");
}

static bool parse_key(struct parser *parser, struct strings *path)
{
	if (!starts_name(*parser->token))
		return refuse_token(parser, "the name of a key");
	strings_take(path, token_text(parser));
	advance(parser);
	return true;
}

static bool parse_variable(struct parser *parser)
{
	const struct expression_scope *scope = parser->scope;
	struct expression *expression = parser->expression;
	if (find_name(parser, scope->variables, scope->count) == scope->count)
		return refuse_name(parser, "variable", scope->variables, scope->count);
	struct expression_input input = {.start = (size_t)(parser->token - expression->text)};
	bool parsed = parse_key(parser, &input.path);
	while (parsed && scope->has_paths) {
		if (take(parser, '.'))
			parsed = parse_key(parser, &input.path);
		else if (take(parser, '['))
			parsed = parse_index(parser, &input.path);
		else
			break;
	}
	input.end = (size_t)(parser->read_up_to - expression->text);
	APPEND(expression->inputs, input);
	return parsed && emit(parser, (struct expression_step){.takes_input = true});
}

static bool parse_sum(struct parser *parser);

static bool parse_group(struct parser *parser)
{
	return (take(parser, '(') || refuse_token(parser, "\"(\"")) && parse_sum(parser) &&
		(take(parser, ')') || refuse_token(parser, "an operator or \")\""));
}

/* A parameter may be named like a function, so the parenthesis decides. */
static bool parse_name(struct parser *parser)
{
	struct parser ahead = *parser;
	advance(&ahead);
	const struct expression_scope *scope = parser->scope;
	size_t function = find_name(parser, function_names, COUNT_OF(functions));
	bool is_function = function < COUNT_OF(functions);
	bool is_variable = find_name(parser, scope->variables, scope->count) < scope->count;
	if (is_function && (*ahead.token == '(' || !is_variable)) {
		advance(parser);
		return parse_group(parser) && emit(parser, (struct expression_step){.unary = functions[function]});
	}
	if (*ahead.token == '(' && !is_variable)
		return refuse_name(parser, "function", function_names, COUNT_OF(functions));
	return parse_variable(parser);
}

static bool parse_operand(struct parser *parser)
{
	if (isdigit((unsigned char)*parser->token))
		return parse_number(parser);
	if (starts_name(*parser->token))
		return parse_name(parser);
	if (*parser->token == '$')
		return refuse(parser, xstrdup("Write a variable without \"$\"."));
	return *parser->token == '(' ? parse_group(parser) : refuse_token(parser, "a number, a name or \"(\"");
}

/* All recursion passes through here. */
static bool parse_signed(struct parser *parser)
{
	if (parser->level > EXPRESSION_MOST_LEVELS)
		return refuse(
			parser, xformat("It is nested deeper than the limit of %d levels.", EXPRESSION_MOST_LEVELS));
	bool parsed;
	parser->level++;
	if (take(parser, '-'))
		parsed = parse_signed(parser) && emit(parser, (struct expression_step){.unary = wide_negate});
	else if ((parsed = parse_operand(parser)) && take(parser, '^'))
		parsed = parse_signed(parser) && emit(parser, (struct expression_step){.binary = wide_power});
	parser->level--;
	return parsed;
}

static bool parse_product(struct parser *parser)
{
	bool parsed = parse_signed(parser);
	while (parsed && (*parser->token == '*' || *parser->token == '/')) {
		struct expression_step step = {.binary = *parser->token == '*' ? wide_multiply : wide_divide};
		advance(parser);
		parsed = parse_signed(parser) && emit(parser, step);
	}
	return parsed;
}

static bool parse_sum(struct parser *parser)
{
	bool parsed = parse_product(parser);
	while (parsed && (*parser->token == '+' || *parser->token == '-')) {
		struct expression_step step = {.binary = *parser->token == '+' ? wide_add : wide_subtract};
		advance(parser);
		parsed = parse_product(parser) && emit(parser, step);
	}
	return parsed;
}

bool expression_parse(
	struct expression *expression, const char *text, const struct expression_scope *scope, struct error *error)
{
	*expression = (struct expression){.text = xstrdup(text)};
	if (strlen(text) > EXPRESSION_MOST_BYTES)
		return error_set(error, "It is longer than the limit of %d bytes.", EXPRESSION_MOST_BYTES);
	struct parser parser = {expression, scope, error, .token = expression->text};
	advance(&parser);
	return parse_sum(&parser) && (!parser.length || refuse_token(&parser, "an operator"));
}
