/* All that tapbooth draws over the game. With nothing to show it has no buffer and no timer. */
#pragma once

#include "config/legend.h"
#include "core/view.h"

struct wlr_scene_tree;

struct overlay_view {
	const struct settings *settings;
	const struct filter *filter;
	double output_scale;
	bool can_quit;
	const char *notice_title; // NULL for no notice
	const char *notice_detail;
	uint64_t now_us;
};

struct overlay *overlay_create(struct wlr_scene_tree *parent);
void overlay_destroy(struct overlay *overlay);
/* Forgets all that is drawn, after the settings or the screen have changed. */
void overlay_invalidate(struct overlay *overlay);
/* Redraws what has changed. Returns when to call again, or NEVER. */
uint64_t overlay_update(struct overlay *overlay, const struct overlay_view *view);
