/* A picture drawn with cairo, shown in the scene pixel for pixel. */
#pragma once

#include <cairo.h>

#include "core/view.h"

/* A zeroed sprite shows nothing. */
struct sprite {
	struct wlr_scene_buffer *node;
};

/* What every part of the overlay draws with. */
struct easel {
	struct wlr_scene_tree *tree;
	const struct filter *filter;
	const struct settings *settings;
	const struct screen *screen;
	double output_scale;
	uint64_t now_us;
};

static inline double easel_px(const struct easel *easel, double mm) {
	return mm * easel->screen->px_per_mm;
}

/* From 0 to 1 through an animation. */
static inline double easel_progress(const struct easel *easel, uint64_t began_us, int duration_ms) {
	return clamp(((double)easel->now_us - (double)began_us) / (1000.0 * duration_ms), 0, 1);
}

static inline uint64_t easel_next_frame_us(const struct easel *easel) {
	return easel->now_us + ms_to_us(16);
}

/* A thing may be far larger than the output, and its picture need not be. */
static inline struct rect easel_visible_part(const struct easel *easel, struct rect area_px) {
	struct size output = easel->screen->output_px;
	return rect_intersection((struct rect){0, 0, output.width, output.height}, area_px);
}

/* Starts a picture of that part of the output. Drawing is in output pixels, with the font set. */
cairo_t *sprite_begin(const struct easel *easel, struct rect area_px);
/* Shows it in place of the last, and frees `cairo`. */
void sprite_show(struct sprite *sprite, const struct easel *easel, cairo_t *cairo, double opacity);
void sprite_centre_on(struct sprite *sprite, const struct easel *easel, struct point output_px);
void sprite_set_opacity(struct sprite *sprite, double opacity);
void sprite_clear(struct sprite *sprite);
