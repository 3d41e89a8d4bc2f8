/* All that tapbooth draws over the game. With nothing to show it has no buffer and no timer. */
#pragma once

#include "ui/controls.h"
#include "ui/debug.h"
#include "ui/legend.h"
#include "ui/notice.h"
#include "ui/ring.h"

struct overlay {
	const struct filter *filter;
	struct wlr_scene_tree *lower, *upper; // screens cover all else
	struct control_sprites controls;
	struct ring ring;
	struct debug_view debug;
	struct legend_screen legend;
	struct notice_screen notice;
};

/* Adds its screens to the filter. */
struct overlay *overlay_create(
	struct wlr_scene_tree *parent, struct filter *filter, struct game *game);
void overlay_destroy(struct overlay *overlay);
/* Forgets all that is drawn, after the settings or the screen have changed. */
void overlay_invalidate(struct overlay *overlay);
/* Redraws what has changed. Returns when to call again, or NEVER. */
uint64_t overlay_draw(struct overlay *overlay, double output_scale, uint64_t now_us);
