#include "ui/notice.h"

#include <math.h>
#include <string.h>

#include "core/input/layout.h"
#include "ui/paint.h"

struct rect notice_button_px(const struct notice_screen *notice) {
	static const struct control_settings button = {
		.anchor = ANCHOR_CENTRE, .width = {.value = 48}, .height = {.value = 16}};
	return layout_control(&button, &filter_facts(notice->filter)->screen);
}

void notice_screen_follow_game(struct notice_screen *notice, uint64_t now_us) {
	bool is_windowless = filter_facts(notice->filter)->focus_loss & FOCUS_LOST_WINDOW;
	enum notice wanted = is_windowless ? game_notice(notice->game) : NOTICE_NONE;
	if (notice->shown == NOTICE_NONE) {
		notice->deaf_until_us = now_us + ms_to_us(notice->game->settings->game.restart_guard_ms);
	}
	if (wanted != notice->shown) {
		sprite_clear(&notice->sprite);
	}
	notice->shown = wanted;
}

/* Input */

static bool listens(const struct notice_screen *notice, uint64_t now_us) {
	return notice->shown != NOTICE_NONE && now_us >= notice->deaf_until_us &&
		!(filter_facts(notice->filter)->focus_loss & FOCUS_LOST_BLANK);
}

static bool takes_finger(struct own_screen *input, struct point output_px, uint64_t now_us) {
	const struct notice_screen *notice = wl_container_of(input, notice, input);
	return listens(notice, now_us) && rect_contains(notice_button_px(notice), output_px);
}

static void follow_finger(struct own_screen *input, const struct touch *touch, uint64_t now_us) {
	struct notice_screen *notice = wl_container_of(input, notice, input);
	if (touch->phase == TOUCH_UP && takes_finger(input, touch->output_px, now_us)) {
		game_restart(notice->game);
	}
}

static bool takes_press(struct own_screen *input, uint16_t code, uint64_t now_us) {
	struct notice_screen *notice = wl_container_of(input, notice, input);
	bool restarts = listens(notice, now_us) && (code == BTN_LEFT || code == KEY_ENTER);
	if (restarts) {
		game_restart(notice->game);
	}
	return restarts;
}

void notice_screen_init(
	struct notice_screen *notice, const struct filter *filter, struct game *game) {
	*notice = (struct notice_screen){
		.input = {.name = "restart",
			.takes_finger = takes_finger,
			.touch = follow_finger,
			.takes_press = takes_press},
		.filter = filter,
		.game = game,
	};
}

/* Drawing */

void notice_screen_draw(struct notice_screen *notice, const struct easel *easel) {
	const char *fate = notice->game->fate;
	if (notice->shown == NOTICE_NONE ||
		(notice->sprite.node && strcmp(fate, notice->drawn_fate) == 0)) {
		return;
	}
	memcpy(notice->drawn_fate, fate, sizeof notice->drawn_fate);
	const char *title =
		notice->shown == NOTICE_FAILURE ? "The game keeps failing" : "The game has ended";
	struct rect button = notice_button_px(notice);
	double unit = button.height / 4;
	struct rect line = {
		unit, button.y - 8 * unit, easel->screen->output_px.width - 2 * unit, 3 * unit};
	cairo_t *cairo = sprite_begin(easel, rect_union(line, button));
	paint_outline(cairo, button, INFINITY);
	paint_colour(cairo, ACCENT);
	cairo_fill(cairo);
	paint_text(cairo, "Restart", button, 1.4 * unit, ALIGN_CENTRE, DARK_INK);
	paint_text(cairo, title, line, 1.9 * unit, ALIGN_CENTRE, INK);
	line.y += 3 * unit;
	paint_text(cairo, fate, line, 0.9 * unit, ALIGN_CENTRE, FAINT_INK);
	sprite_show(&notice->sprite, easel, cairo, 1);
}
