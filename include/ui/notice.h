/* The notice that stands in for a game that has ended, with its Restart button. */
#pragma once

#include "session/game.h"
#include "ui/sprite.h"

struct notice_screen {
	struct own_screen input;
	const struct filter *filter;
	struct game *game;
	enum notice shown;
	uint64_t deaf_until_us; // a tap meant for the game's last moment must not restart it
	struct sprite sprite;
	char drawn_fate[sizeof((struct game){0}.fate)];
};

void notice_screen_init(
	struct notice_screen *notice, const struct filter *filter, struct game *game);
/* Comes and goes with the game's state. */
void notice_screen_follow_game(struct notice_screen *notice, uint64_t now_us);
struct rect notice_button_px(const struct notice_screen *notice);
void notice_screen_draw(struct notice_screen *notice, const struct easel *easel);
