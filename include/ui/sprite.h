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

/* Starts a picture of that part of the output. Drawing is in output pixels, with the font set. */
cairo_t *sprite_begin(const struct easel *easel, struct rect area_px);
/* Shows it in place of the last, and frees `cairo`. */
void sprite_show(struct sprite *sprite, const struct easel *easel, cairo_t *cairo, double opacity);
void sprite_centre_on(struct sprite *sprite, const struct easel *easel, struct point output_px);
void sprite_clear(struct sprite *sprite);
