#include "schedule.h"

#include <math.h>

void schedule_begin(struct schedule *schedule, uint64_t now, double seconds, double rate, double timeout)
{
	schedule->rate = rate;
	schedule->start = now;
	schedule->end = now + (uint64_t)(seconds * 1e9);
	schedule->stop = rate ? schedule->end + (uint64_t)(timeout * 1e9) : SCHEDULE_NEVER;
	schedule->total = (uint64_t)ceil(rate * seconds);
	schedule->taken = 0;
}

uint64_t schedule_due(const struct schedule *schedule, uint64_t number)
{
	return schedule->start + (uint64_t)((double)number * 1e9 / schedule->rate);
}

static uint64_t moment_of(const struct schedule *schedule, uint64_t number, uint64_t now)
{
	if (!schedule->rate)
		return now < schedule->end ? now : SCHEDULE_NEVER;
	return number < schedule->total && now < schedule->stop ? schedule_due(schedule, number) : SCHEDULE_NEVER;
}

uint64_t schedule_next(const struct schedule *schedule, uint64_t now)
{
	return moment_of(schedule, schedule->taken, now);
}

bool schedule_take(struct schedule *schedule, uint64_t now, uint64_t *due)
{
	uint64_t number = schedule->taken;
	do
		*due = moment_of(schedule, number, now);
	while (*due <= now && schedule->rate && !atomic_compare_exchange_weak(&schedule->taken, &number, number + 1));
	return *due <= now;
}
