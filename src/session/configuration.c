#include "session/configuration.h"

#include <stdio.h>
#include <string.h>

#include "core/base/event.h"
#include "storage/store.h"
#include "storage/vet.h"
#include "util/clock.h"
#include "util/log.h"

bool configuration_adopt(struct configuration *configuration, struct config *config) {
	if (!config) {
		return false;
	}
	struct config *old = configuration->config;
	if (old && config->warning.text[0] && strcmp(old->warning.text, config->warning.text) != 0) {
		say("%s", config->warning.text);
	}
	configuration->config = config;
	configuration->settings = &config->settings;
	wl_signal_emit_mutable(&configuration->changed, NULL);
	config_destroy(old);
	return true;
}

void configuration_remark(
	struct configuration *configuration, const char *title, const char *detail) {
	wl_signal_emit_mutable(&configuration->remarked, &(struct remark){title, detail});
}

/* Facts */

bool configuration_missed_launch(const struct configuration *configuration) {
	const struct loaded *loaded = configuration->loaded;
	const struct launch_settings *launch = &configuration->settings->launch;
	return loaded->match_state == MATCH_MATCHED &&
		strcmp(loaded->match.profile, configuration->started_profile) != 0 &&
		(launch->environment[0] || launch->arguments[0]);
}

bool configuration_has_own_controls(const struct configuration *configuration) {
	const struct config *config = configuration->config;
	for (int i = config->first_own_control; i < config->end_own_control; i++) {
		if (!config->settings.controls[i].hidden) {
			return true;
		}
	}
	return false;
}

/* Life */

bool configuration_init(struct configuration *configuration, const struct sources *sources,
	struct config_error *error) {
	struct loaded *loaded = loaded_create(sources);
	*configuration = (struct configuration){.loaded = loaded};
	wl_list_init(&configuration->trials);
	wl_signal_init(&configuration->changed);
	wl_signal_init(&configuration->settled);
	wl_signal_init(&configuration->remarked);
	if (!load_machine(loaded, true, error)) {
		return false;
	}
	wordexp_t *words = &configuration->command_words;
	if (!sources->command && loaded_command(loaded) &&
		wordexp(loaded_command(loaded), words, WRDE_NOCMD) == 0 && words->we_wordc > 0) {
		loaded->sources.command = words->we_wordv;
	}
	if ((loaded->sources.command && !load_game(loaded, error)) ||
		!configuration_adopt(configuration, vet(loaded, NULL, error))) {
		return false;
	}
	undo_copy_stored(&configuration->undo, &loaded->undo);
	if (loaded->match_state == MATCH_MATCHED) {
		memcpy(configuration->started_profile, loaded->match.profile, GAME_NAME_MAX);
	}
	return true;
}

bool configuration_start(struct configuration *configuration, struct wl_event_loop *loop) {
	if (configuration->config->warning.text[0]) {
		say("%s", configuration->config->warning.text);
	}
	store_sweep();
	return reader_start(configuration, loop) && writer_start(configuration, loop);
}

bool configuration_stop(struct configuration *configuration) {
	uint64_t until_us = clock_now_us() + ms_to_us(WRITE_LIMIT_MS);
	bool has_written = writer_stop(configuration, until_us);
	return reader_stop(configuration, until_us) && has_written;
}

void configuration_finish(struct configuration *configuration) {
	undo_clear(&configuration->undo);
	layer_drop(&configuration->early_edit);
	config_destroy(configuration->config);
	loaded_destroy(configuration->loaded);
	wordfree(&configuration->command_words);
}
