#include "session/configuration.h"

#include <malloc.h>
#include <stdlib.h>
#include <string.h>

#include "config/player.h"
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
	// A game that a file names was not known when the files were read, or its layer failed then.
	struct config_error error;
	if (!sources->game && player_has_file(game) &&
		!configuration_reload(configuration, NULL, &error)) {
		say("%s", error.text);
		configuration->is_without_player = true;
	}
}

static void forget_earlier(struct configuration *configuration) {
	while (configuration->earlier_count > 0) {
		config_destroy(configuration->earlier[--configuration->earlier_count]);
	}
}

void configuration_finish(struct configuration *configuration) {
	struct config_error error;
	if (configuration->has_unsaved && !configuration_save(configuration, &error)) {
		say("still not saved: %s", error.text);
	}
	forget_earlier(configuration);
	config_destroy(configuration->current);
	free(configuration->chosen_profile);
}

/* Returns the one that it replaces. */
static struct config *apply(struct configuration *configuration, struct config *config) {
	struct config *old = configuration->current;
	warn(config, old);
	configuration->current = config;
	wl_signal_emit_mutable(&configuration->changed, NULL);
	return old;
}

bool configuration_adopt(struct configuration *configuration, struct config *config) {
	if (!config) {
		return false;
	}
	forget_earlier(configuration);
	config_destroy(apply(configuration, config));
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

/* The player's changes */

static bool save_since(
	struct configuration *configuration, const struct config *before, struct config_error *error) {
	bool saved = player_save(&configuration->sources, configuration->has_unsaved ? NULL : before,
		configuration->current, error);
	configuration->has_unsaved = !saved;
	malloc_trim(0);
	return saved;
}

bool configuration_save(struct configuration *configuration, struct config_error *error) {
	return save_since(configuration, NULL, error);
}

bool configuration_change(
	struct configuration *configuration, struct config *config, struct config_error *error) {
	struct config **earlier = configuration->earlier;
	if (configuration->earlier_count == UNDO_STEPS_MAX) {
		config_destroy(earlier[0]);
		configuration->earlier_count--;
		for (int i = 0; i < configuration->earlier_count; i++) {
			earlier[i] = earlier[i + 1];
		}
	}
	struct config *before = apply(configuration, config);
	earlier[configuration->earlier_count++] = before;
	return save_since(configuration, before, error);
}

bool configuration_undo(struct configuration *configuration, struct config_error *error) {
	struct config *undone =
		apply(configuration, configuration->earlier[--configuration->earlier_count]);
	bool saved = save_since(configuration, undone, error);
	config_destroy(undone);
	return saved;
}
