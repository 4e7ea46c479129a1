/* The file in which a native worker or the suite process lists the files that it uses. protocol.h has its format. */
#ifndef PROCESS_FOOTPRINT_FILE_H
#define PROCESS_FOOTPRINT_FILE_H

#include <sys/types.h>

#include "model/footprint.h"
#include "process/child.h"
#include "process/workspace.h"

/* Makes the suite process, or the workers of a native server, write such files. */
void footprint_file_request(struct recipe *recipe, const struct workspace *workspace);

/* Replaces the footprint with that of a process so far, which is unknown if its file is missing or damaged. */
void footprint_file_read(struct footprint *footprint, const struct workspace *workspace, pid_t pid);

void footprint_file_remove(const struct workspace *workspace, pid_t pid);

/* Fills an unknown footprint, or leaves it so. */
void footprint_parse(struct footprint *footprint, const char *bytes, size_t length);

#endif
