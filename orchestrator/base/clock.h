#ifndef BASE_CLOCK_H
#define BASE_CLOCK_H

#include <stdint.h>
#include <uv.h>

/* Since 1970. */
static inline int64_t clock_microseconds(void)
{
	uv_timeval64_t now;
	uv_gettimeofday(&now);
	return now.tv_sec * 1000000 + now.tv_usec;
}

#endif
