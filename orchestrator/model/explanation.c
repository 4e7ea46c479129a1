#include "model/explanation.h"

#include "base/memory.h"

void explanation_free(struct explanation *explanation)
{
	for (size_t i = 0; explanation && i < explanation->count; i++) {
		free(explanation->functions[i].name);
		free(explanation->functions[i].file);
	}
	free(explanation);
}
