#include "session/configuration.h"

#include <malloc.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "util/log.h"

static void warn(const struct config *config, const struct config *old) {
	if (config->warning.text[0] && (!old || strcmp(old->warning.text, config->warning.text) != 0)) {
		say("%s", config->warning.text);
	}
}

void configuration_init(struct configuration *configuration, struct config *config,
	const struct config_sources *sources, const char *game) {
	*configuration = (struct configuration){.current = config, .sources = *sources};
	wl_signal_init(&configuration->changed);
	configuration->sources.must_not_wait = true;
	configuration->sources.game = game;
	warn(config, NULL);
	// A game that a file names was not known when the files were read.
	char path[PATH_MAX];
	struct config_error error;
	if (!sources->game && config_player_path(game, path) && access(path, F_OK) == 0 &&
		!configuration_reload(configuration, NULL, &error)) {
		say("%s", error.text);
	}
}

void configuration_finish(struct configuration *configuration) {
	config_destroy(configuration->current);
	free(configuration->chosen_profile);
}

bool configuration_adopt(struct configuration *configuration, struct config *config) {
	if (!config) {
		return false;
	}
	warn(config, configuration->current);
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
	sources.previous = configuration->current;
	struct config *config = profile ? config_with_profile(configuration->current, &sources, error)
									: config_load(&sources, error);
	if (!configuration_adopt(configuration, config)) {
		return false;
	}
	if (profile) {
		free(configuration->chosen_profile);
		configuration->sources.profile = configuration->chosen_profile = strdup(profile);
	}
	return true;
}
