/* The configuration in force. A change builds and checks a whole new one, then swaps it in. */
#pragma once

#include <wayland-server-core.h>

#include "config/config.h"
#include "session/knowledge.h"

enum { UNDO_STEPS_MAX = 32 };

struct configuration {
	struct config *current;
	struct config_sources sources;
	char *chosen_profile; // through the socket, in place of the command line's
	struct knowledge known;
	int launch_word; // the word of the game's command that [launch] arguments follow
	char started_profile[GAME_NAME_MAX]; // the one that was matched before the game started
	struct wl_array set_keys; // of char[FIELD_KEY_MAX]: set since the files were read or saved
	struct wl_signal changed;
	// Before each of the player's changes, oldest first. Anyone else's change ends them.
	struct config *earlier[UNDO_STEPS_MAX];
	int earlier_count;
	bool is_without_player; // because their file did not load
	bool has_unsaved;       // a save has failed, and the next one makes up for it
};

/* Takes `config` over. `argv` is the game's command, which picks a profile and the player's layer.
 */
void configuration_init(struct configuration *configuration, struct config *config,
	const struct config_sources *sources, char *const *argv);
void configuration_finish(struct configuration *configuration);

/* Takes `config` over and applies it. Returns false, changing nothing, for NULL. */
bool configuration_adopt(struct configuration *configuration, struct config *config);
/* Changes one setting. It outlasts a change of game, but not a reload. Fills `error` on failure. */
bool configuration_set(struct configuration *configuration, const char *key, const char *value,
	struct config_error *error);
/* Takes up the profile and the player's layer of the game that owns the main window. */
void configuration_follow_window(
	struct configuration *configuration, const char *executable, const char *window_class);
/* Whether a profile or settings of the player's are in use. */
bool configuration_knows_game(const struct configuration *configuration);
/* Whether the matched profile came too late for its [launch] section. */
bool configuration_missed_launch(const struct configuration *configuration);
/* Reads the files again, for another profile unless that is NULL. Fills `error` on failure. */
bool configuration_reload(
	struct configuration *configuration, const char *profile, struct config_error *error);

/* These three save the player's layer. If that fails they fill `error`, and the change stands. */

/* Saves all that differs from the files. */
bool configuration_save(struct configuration *configuration, struct config_error *error);
/* Takes `config` over and applies it, as the player's own change. */
bool configuration_change(
	struct configuration *configuration, struct config *config, struct config_error *error);
/* Takes back the player's last change. There must be one. */
bool configuration_undo(struct configuration *configuration, struct config_error *error);

static inline bool configuration_can_undo(const struct configuration *configuration) {
	return configuration->earlier_count > 0;
}
