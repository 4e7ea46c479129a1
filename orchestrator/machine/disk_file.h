/* The file that fio works on. It has no name, so the kernel frees it however the command ends. */
#ifndef MACHINE_DISK_FILE_H
#define MACHINE_DISK_FILE_H

#include "base/error.h"
#include "model/rating.h"

/*
 * A descriptor that children inherit, for the caller to close. It is -1, and the stage is given up, if there is no
 * room, or if the file system would answer from memory. Notes the file system among the stage's facts.
 */
int disk_file_open(const char *directory, int64_t size, struct rating_stage *stage, struct error *error);

#endif
