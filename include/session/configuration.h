/* The configuration in force. A change builds and checks a whole new one, then swaps it in. */
#pragma once

#include <wayland-server-core.h>

#include "config/config.h"

struct configuration {
	struct config *current;
	struct config_sources sources;
	char *chosen_profile; // through the socket, in place of the command line's
	struct wl_signal changed;
};

/* Takes `config` over. `game` is the executable, which picks the player's layer. */
void configuration_init(struct configuration *configuration, struct config *config,
	const struct config_sources *sources, const char *game);
void configuration_finish(struct configuration *configuration);

/* Takes `config` over and applies it. Returns false, changing nothing, for NULL. */
bool configuration_adopt(struct configuration *configuration, struct config *config);
/* Reads the files again, for another profile unless that is NULL. Fills `error` on failure. */
bool configuration_reload(
	struct configuration *configuration, const char *profile, struct config_error *error);
