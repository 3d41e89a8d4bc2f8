/* The three shapes that must not wait for the panel, or start it: they have no text. */
#pragma once

#include "core/filter.h"

struct mark_image {
	struct wlr_scene_buffer *node; // NULL while it does not show
	struct rect area_px;
	double amount;
};

struct marks {
	struct wlr_scene_tree *tree;
	struct mark_image ring;    // fills under a resting finger
	struct mark_image handle;  // shows, at the start, where the menu comes from
	struct mark_image restart; // stands in for the panel's button
	uint64_t handle_began_us;  // 0 until there is a game to see
	uint64_t handle_stays_us;  // until then at least, while a message points at it
	bool has_found_menu;
};

/* `restart_px` may be empty. Returns when they next change, or NEVER. */
uint64_t marks_update(struct marks *marks, const struct filter *filter, struct rect restart_px,
	double output_scale, uint64_t now_us);
