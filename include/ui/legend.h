/* The legend: a card that lists the live bindings, and closes at a tap. */
#pragma once

#include "config/legend.h"
#include "session/game.h"
#include "ui/sprite.h"

struct legend_screen {
	struct own_screen input;
	const struct filter *filter;
	const struct game *game;
	bool wanted; // it is open only while the game has a window as well
	struct sprite sprite;
	struct legend *drawn;
};

/* A kiosk starts with it wanted, until it has been closed once. */
void legend_screen_init(
	struct legend_screen *legend, const struct filter *filter, const struct game *game);
void legend_screen_show(struct legend_screen *legend, bool show);
/* The rows that it shows. */
void legend_screen_read(const struct legend_screen *legend, struct legend *rows);
void legend_screen_draw(struct legend_screen *legend, const struct easel *easel);
void legend_screen_clear(struct legend_screen *legend);
