#include "session/configuration.h"

#include <malloc.h>
#include <stdlib.h>
#include <string.h>

void configuration_init(struct configuration *configuration, struct config *config,
	const struct config_sources *sources) {
	*configuration = (struct configuration){.current = config, .sources = *sources};
	wl_signal_init(&configuration->changed);
}

void configuration_finish(struct configuration *configuration) {
	config_destroy(configuration->current);
	free(configuration->chosen_profile);
}

bool configuration_adopt(struct configuration *configuration, struct config *config) {
	if (!config) {
		return false;
	}
	config_destroy(configuration->current);
	configuration->current = config;
	wl_signal_emit_mutable(&configuration->changed, NULL);
	malloc_trim(0);
	return true;
}

bool configuration_reload(
	struct configuration *configuration, const char *profile, struct config_error *error) {
	struct config_sources sources = configuration->sources;
	sources.profile = profile ? profile : sources.profile;
	if (!configuration_adopt(configuration, config_load(&sources, error))) {
		return false;
	}
	if (profile) {
		free(configuration->chosen_profile);
		configuration->sources.profile = configuration->chosen_profile = strdup(profile);
	}
	return true;
}
