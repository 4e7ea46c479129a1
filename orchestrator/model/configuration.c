#include "model/configuration.h"

void configuration_release(struct configuration *configuration)
{
	free(configuration->file);
	free(configuration->directory);
	free(configuration->autoload);
	free(configuration->bootstrap);
	strings_release(&configuration->paths);
	strings_release(&configuration->ini_entries);
	strings_release(&configuration->environment_variables);
	strings_release(&configuration->stripped_extensions);
	*configuration = (struct configuration){0};
}
