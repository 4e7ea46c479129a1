/* Descendants whose parents have ended. They become the orchestrator's children, so that none outlives the command. */
#ifndef PROCESS_ORPHANS_H
#define PROCESS_ORPHANS_H

/* Call it before the first child is started. */
void orphans_adopt(void);

/* Reaps those that have ended, since others may be waiting to see them gone. */
void orphans_reap(void);

/* Kills all descendants, and waits for them. */
void orphans_end(void);

#endif
