/* Notices a game that has stopped reading, so that clicks do not pile up for it. */
#pragma once

#include "compositor/shell/picture.h"
#include "session/game.h"

struct watchdog {
	const struct windows *windows;
	const struct picture *picture;
	const struct filter *filter;
	const struct game *game;
	uint64_t last_ping_us, last_look_us;
	bool owner_is_stopped; // the window's, which under a launcher is no child of the keeper
};

/* Pings a game that has gone silent. Call it when there is input for the game. */
void watchdog_probe(struct watchdog *watchdog);
/* Notes whether the window's process is stopped, at most that often, and sends it nothing. */
void watchdog_look(struct watchdog *watchdog, int interval_ms, uint64_t now_us);
/* Whether the game has stopped reading its input. */
bool watchdog_is_alarmed(const struct watchdog *watchdog);
