/* Fixed work that tells how fast the machine is just now. */
#ifndef TIMING_REFERENCE_H
#define TIMING_REFERENCE_H

/* The time of one piece of that work, over about as many nanoseconds as are given. */
double reference_time(double duration);

#endif
