/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "regions.h"

enum {
	MOST_REGIONS = 2048
};

static struct region {
	Addr start;
	Addr end;
	Bool is_file;
} regions[MOST_REGIONS];

static UInt region_count;

void regions_add(Addr start, Addr end, Bool is_file)
{
	for (UInt i = 0; i < region_count; i++)
		if (regions[i].start <= start && end <= regions[i].end && regions[i].is_file == is_file)
			return;
	regions[region_count++] = (struct region){start, end, is_file};
}

Bool regions_overlap(Addr start, Addr end, Bool is_file)
{
	for (UInt i = 0; i < region_count; i++)
		if (regions[i].start < end && start < regions[i].end && regions[i].is_file == is_file)
			return True;
	return False;
}

Bool regions_are_full(void)
{
	return region_count == MOST_REGIONS;
}

void regions_clear(void)
{
	region_count = 0;
}
