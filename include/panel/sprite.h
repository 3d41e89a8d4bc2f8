/* A picture drawn with cairo, shown over the game pixel for pixel, as a subsurface. */
#pragma once

#include <cairo.h>
#include <glib.h>

#include "panel/base/context.h"

/* Bottom first. The loupe's picture and the dimming lie between the two roots. */
enum depth {
	DEPTH_NOTICE,
	DEPTH_DIALOG,
	DEPTH_CONTROLS,
	DEPTH_DEBUG,
	DEPTH_BAR,
	DEPTH_LOUPE, // the lowest on the upper root
	DEPTH_QUESTION,
	DEPTH_PAGE,
	DEPTH_LEGEND,
	DEPTH_COUNTDOWN,
	DEPTH_MESSAGE,
	DEPTH_COUNT,
};

/* What sprites are shown on. */
struct stage {
	struct wl_compositor *compositor;
	struct wl_subcompositor *subcompositor;
	struct wl_shm *shm;
	struct wp_viewporter *viewporter;
	struct root {
		struct wl_surface *surface;
		GList *sprites; // bottom first
		bool is_mapped, has_changed;
	} roots[2];
	struct point shifts_px[DEPTH_COUNT]; // of all that lies at each depth
};

/* A zeroed sprite shows nothing. */
struct sprite {
	struct shown *shown;
};

/* What everything draws with. */
struct easel {
	struct stage *stage;
	enum depth depth;
	const struct page_context *context;
	uint64_t now_us;
};

static inline double easel_px(const struct easel *easel, double mm) {
	return mm * easel->context->screen->px_per_mm;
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
	return rect_intersection(context_output_px(easel->context), area_px);
}

/* Starts a picture of that part of the output. Drawing is in output pixels. */
cairo_t *sprite_begin(const struct easel *easel, struct rect area_px);
/* Shows it in place of the last, and frees `cairo`. */
void sprite_show(struct sprite *sprite, const struct easel *easel, cairo_t *cairo, double opacity);
void sprite_move_by(struct sprite *sprite, struct point by_px);
void sprite_centre_on(struct sprite *sprite, struct point output_px);
void sprite_set_opacity(struct sprite *sprite, double opacity);
void sprite_clear(struct sprite *sprite);

/* Nothing above shows until this, and then all of it at once. */
void stage_commit(struct stage *stage, double output_scale);
