/* What the engine must know of this PHP to charge costs to its functions. */
#ifndef TALLY_LAYOUT_H
#define TALLY_LAYOUT_H

/* Allocates nothing, and does the same whether or not a profile is wanted. */
void layout_describe(void);

#endif
