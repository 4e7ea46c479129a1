/* The socket to the orchestrator. docs/development.md lists the messages. */
#ifndef GENERATOR_CHANNEL_H
#define GENERATOR_CHANNEL_H

#include <jansson.h>

/* Waits for the next message, for the caller to drop. NULL once the orchestrator is gone. */
json_t *channel_receive(void);

/* Takes the members. It ends the program if the orchestrator is gone. */
void channel_send(const char *type, json_t *members);

/* For what only a bug or a lack of resources can cause. The orchestrator shows the words. */
_Noreturn void channel_give_up(const char *cause);

#endif
