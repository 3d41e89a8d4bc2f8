#include "ui/overlay.h"

#include <wlr/types/wlr_scene.h>

#include "util/memory.h"

struct overlay *overlay_create(
	struct wlr_scene_tree *parent, struct filter *filter, struct game *game) {
	struct overlay *overlay = allocate(sizeof *overlay);
	overlay->filter = filter;
	overlay->lower = wlr_scene_tree_create(parent);
	overlay->upper = wlr_scene_tree_create(parent);
	legend_screen_init(&overlay->legend, filter, game);
	notice_screen_init(&overlay->notice, filter, game);
	filter_add_screen(filter, &overlay->legend.input);
	filter_add_screen(filter, &overlay->notice.input);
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
	legend_screen_clear(&overlay->legend);
	sprite_clear(&overlay->notice.sprite);
}

uint64_t overlay_draw(struct overlay *overlay, double output_scale, uint64_t now_us) {
	struct easel easel = {.tree = overlay->upper,
		.filter = overlay->filter,
		.settings = filter_settings(overlay->filter),
		.screen = &filter_facts(overlay->filter)->screen,
		.output_scale = output_scale,
		.now_us = now_us};
	if (easel.screen->output_px.width == 0) {
		return NEVER;
	}
	legend_screen_draw(&overlay->legend, &easel);
	notice_screen_draw(&overlay->notice, &easel);
	easel.tree = overlay->lower;
	control_sprites_update(&overlay->controls, &easel);
	debug_view_update(&overlay->debug, &easel);
	return ring_update(&overlay->ring, &easel);
}
