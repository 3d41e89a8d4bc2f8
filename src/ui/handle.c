#include "ui/handle.h"

#include <malloc.h>
#include <math.h>

#include "ui/icon.h"

enum { FADE_MS = 500 };

static const double DEPTH_MM = 5.5;
static const double LENGTH_MM = 22;

static void draw(struct handle *handle, const struct easel *easel) {
	struct size output = easel->screen->output_px;
	struct point inwards = direction_inwards(easel->settings->menu.side);
	struct point foot = {output.width * (1 - inwards.x) / 2, output.height * (1 - inwards.y) / 2};
	double depth = easel_px(easel, DEPTH_MM);
	double length = easel_px(easel, LENGTH_MM);
	cairo_t *cairo =
		sprite_begin(easel, easel_visible_part(easel, square_around(foot, length / 2 + 4)));
	cairo_translate(cairo, foot.x, foot.y);
	cairo_rotate(cairo, atan2(inwards.y, inwards.x));
	paint_outline(cairo, (struct rect){-depth, -length / 2, 2 * depth, length}, 0.6 * depth);
	paint_plate(cairo, SLATE, faded(INK, 0.7), fmax(1, easel_px(easel, 0.24)));
	paint_icon(cairo, ICON_NEXT, (struct point){depth * 0.45, 0}, depth, ACCENT);
	sprite_show(&handle->sprite, easel, cairo, 1);
}

uint64_t handle_update(struct handle *handle, const struct easel *easel) {
	const struct facts *facts = filter_facts(easel->filter);
	const struct settings *settings = easel->settings;
	// Its time starts once there is a game to see, and no legend over it.
	if (!handle->has_begun && !rect_empty(facts->screen.game_px) && !facts->legend_open) {
		handle->has_begun = true;
		handle->began_us = easel->now_us;
	}
	handle->is_over = handle->is_over || facts->own.is_modal; // the player has found the menu
	uint64_t fades_us = handle->began_us + ms_to_us(settings->menu.handle_ms);
	bool is_wanted = facts->own.has_menu && !facts->touch_disabled &&
		settings->menu.gesture != MENU_BY_NOTHING && settings->menu.handle_ms > 0;
	if (!is_wanted || !handle->has_begun || handle->is_over ||
		easel->now_us >= fades_us + ms_to_us(FADE_MS)) {
		if (handle->sprite.node) {
			sprite_clear(&handle->sprite);
			malloc_trim(0); // it may be all that is ever drawn
		}
		return NEVER;
	}
	if (!handle->sprite.node) {
		draw(handle, easel);
	}
	if (easel->now_us < fades_us) {
		return fades_us;
	}
	sprite_set_opacity(&handle->sprite, 1 - easel_progress(easel, fades_us, FADE_MS));
	return easel_next_frame_us(easel);
}
