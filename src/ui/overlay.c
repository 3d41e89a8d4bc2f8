#include "ui/overlay.h"

#include <stdlib.h>
#include <wlr/types/wlr_scene.h>

#include "ui/parts.h"
#include "util/util.h"

struct overlay {
	struct wlr_scene_tree *lower, *upper; // cards cover all else
	struct control_sprites controls;
	struct ring ring;
	struct debug_view debug;
	struct cards cards;
};

struct overlay *overlay_create(struct wlr_scene_tree *parent) {
	struct overlay *overlay = allocate(sizeof *overlay);
	overlay->lower = wlr_scene_tree_create(parent);
	overlay->upper = wlr_scene_tree_create(parent);
	return overlay;
}

void overlay_destroy(struct overlay *overlay) {
	overlay_invalidate(overlay);
	free(overlay);
}

void overlay_invalidate(struct overlay *overlay) {
	control_sprites_clear(&overlay->controls);
	sprite_clear(&overlay->ring.sprite);
	debug_view_clear(&overlay->debug);
	cards_clear(&overlay->cards);
}

uint64_t overlay_update(struct overlay *overlay, const struct overlay_view *view) {
	const struct screen *screen = &filter_facts(view->filter)->screen;
	if (screen->output_px.width == 0) {
		return NEVER;
	}
	struct easel easel = {overlay->lower, view, screen};
	control_sprites_update(&overlay->controls, &easel);
	debug_view_update(&overlay->debug, &easel);
	cards_update(&overlay->cards, &(struct easel){overlay->upper, view, screen});
	return ring_update(&overlay->ring, &easel);
}
