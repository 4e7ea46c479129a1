/* Messages to and from PHP. Every string in one is percent-encoded, since it may hold any bytes. */
#ifndef PROCESS_MESSAGE_H
#define PROCESS_MESSAGE_H

#include <jansson.h>

#include "base/buffer.h"
#include "base/strings.h"

/* A message of this type, with the members of an object that json_pack() made. It takes the object. */
json_t *message_new(const char *type, json_t *members);

/* NULL unless the line is a message of this version. */
json_t *message_parse(const char *line, size_t length);

bool message_is(const json_t *message, const char *type);

/* NULL becomes JSON's null. */
json_t *message_encode(const char *text);
json_t *message_encode_bytes(const char *bytes, size_t length);
json_t *message_encode_all(const struct strings *texts);

/* Appends the string's bytes. */
void message_decode(struct buffer *out, const json_t *string);

/* The string for the caller to free. A NUL in it is spelled out. */
char *message_text(const json_t *string);

/* The same of a member, or NULL if it is no string. */
char *message_string(const json_t *object, const char *key);
void message_strings(const json_t *object, const char *key, struct strings *out);

/* Whether it is an integer from 0 to `most`. */
bool message_is_count(const json_t *number, json_int_t most);

/* 0 if it is no integer. */
json_int_t message_integer(const json_t *object, const char *key);

/* "file:line", from those two members; NULL if there is no file. The caller frees it. */
char *message_location(const json_t *object);

#endif
