/* The lines that this process exchanges with the orchestrator. */
#ifndef TALLY_CHANNEL_H
#define TALLY_CHANNEL_H

#include "php.h"

/* Makes the channel this process's own: not its forks', and not that of programs that it runs. */
void channel_claim(void);

/* What to do before exiting, when a message cannot be sent because the orchestrator is gone. NULL for nothing. */
void channel_on_loss(void (*handler)(void));

/* Whether this is one of Tally's processes, or a fork of one. */
bool channel_is_claimed(void);

/* Whether this process is a fork that the user's code made. */
bool channel_is_inherited(void);

/* Sends nothing from a fork. Ends the process if the orchestrator is gone. */
void channel_send(const char *bytes, size_t length);

/* Sends a message whose other members `format` gives. It allocates nothing. */
void channel_send_message(const char *type, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* The next line, or NULL at the end. The caller owns it. */
zend_string *channel_receive(void);

/* An observer of errors. It reports those that end PHP, when no PHP code can run any more. */
void channel_report_error(int type, zend_string *file, uint32_t line, zend_string *message);

#endif
