/* How a profiled function is written for people. Results are the caller's to free. */
#ifndef MODEL_FUNCTION_NAME_H
#define MODEL_FUNCTION_NAME_H

#include "model/call_profile.h"

/* Whether many functions share its name: it is a closure, top-level code or a method of an anonymous class. */
bool function_is_anonymous(const struct profiled_function *function);

/* Like App\Parser::parse. One that is anonymous has its place too, like {closure} src/Parser.php:12. */
char *function_display_name(const struct profiled_function *function);

/* Like src/Parser.php:12, or only the file; "" if it has none. */
char *function_place(const struct profiled_function *function);

#endif
