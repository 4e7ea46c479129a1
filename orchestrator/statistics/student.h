/* Student's t distribution. The degrees of freedom are at least 1, and need not be whole. */
#ifndef STATISTICS_STUDENT_H
#define STATISTICS_STUDENT_H

/* The probability of a value further from 0 than `t`, on either side. */
double student_tails(double t, double freedom);

/* The `t` that has this probability, which lies between 0 and 1. */
double student_bound(double tails, double freedom);

#endif
