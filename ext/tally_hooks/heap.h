/*
 * What an allocation costs depends on the holes that earlier ones left, so a comment added to a file
 * could move a small case by a tenth. These give every case the same heaps to start from.
 */
#ifndef TALLY_HEAP_H
#define TALLY_HEAP_H

/* Once, in the server. */
void heap_prepare(void);

/* Fills every hole for good, so that later allocations come from memory that was never used. */
void heap_settle(void);

#endif
