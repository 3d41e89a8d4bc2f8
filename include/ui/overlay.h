/* All that tapbooth draws over the game. With nothing to show it has no buffer and no timer. */
#pragma once

#include "ui/controls.h"
#include "ui/debug.h"
#include "ui/handle.h"
#include "ui/menu.h"
#include "ui/notice.h"
#include "ui/ring.h"

struct overlay {
	const struct filter *filter;
	// Bottom first. `lens` is for the picture in the loupe, which is not ours to draw.
	struct wlr_scene_tree *lower, *bar, *lens, *shade, *page, *upper;
	struct control_sprites controls;
	struct ring ring;
	struct debug_view debug;
	struct handle handle;
	struct notice_screen notice;
	struct sprite loupe;
	struct wlr_scene_rect *dimmer; // NULL unless a page is modal
	struct menu menu;
	struct legend_screen legend;
};

/* Adds its screens to the filter. It brings its own legend to the subjects. */
struct overlay *overlay_create(struct wlr_scene_tree *parent, struct menu_subjects subjects);
void overlay_destroy(struct overlay *overlay);
/* Forgets all that is drawn, after the settings or the screen have changed. */
void overlay_invalidate(struct overlay *overlay);
/* Redraws what has changed. Returns when to call again, or NEVER. */
uint64_t overlay_draw(struct overlay *overlay, double output_scale, uint64_t now_us);
/* Visits all that a finger can reach, the controls included. */
void overlay_each_target(const struct overlay *overlay, widget_visitor *visit, void *data);
