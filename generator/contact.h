/* Finds a server's address and the round trip to it, by connecting without a request. */
#ifndef GENERATOR_CONTACT_H
#define GENERATOR_CONTACT_H

#include <jansson.h>

/* Replies with "contacted". */
void contact_serve(const json_t *order);

#endif
