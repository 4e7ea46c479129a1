#include "model/footprint.h"

void footprint_release(struct footprint *footprint)
{
	strings_release(&footprint->loaded);
	strings_release(&footprint->read);
	strings_release(&footprint->listed);
	strings_release(&footprint->matched);
	strings_release(&footprint->written);
	*footprint = (struct footprint){0};
}
