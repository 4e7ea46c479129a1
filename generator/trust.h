/* Where the system keeps the authorities that it trusts. */
#ifndef TRUST_H
#define TRUST_H

/* The file of their certificates. NULL if there is none, or libcurl was built to look in a directory instead. */
const char *trust_system_file(void);

#endif
