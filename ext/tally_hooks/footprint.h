/* Notes the files that a native worker or the suite process uses. A counted worker never does: no number moves. */
#ifndef TALLY_FOOTPRINT_H
#define TALLY_FOOTPRINT_H

/* While the process still has the environment that it started with. */
void footprint_prepare(void);

/* Before any of the user's code runs. It does nothing unless the environment asked for footprints. */
void footprint_begin(void);

#endif
