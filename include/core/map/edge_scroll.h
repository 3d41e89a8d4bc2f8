/* Deliberate edge scrolling: a drag that stays in the band moves the camera. */
#pragma once

#include "core/base/context.h"

/* Bits: deliberate edge scrolling works only while none is set. */
enum suppression {
	SUPPRESSED_BY_PAN = 1 << 0,
	SUPPRESSED_BY_PAN_KEY = 1 << 1,
	SUPPRESSED_BY_FOCUS = 1 << 2,
	SUPPRESSED_BY_LEGEND = 1 << 3,
	SUPPRESSED_BY_MENU = 1 << 4,
	SUPPRESSED_BY_HOLD = 1 << 5,
	SUPPRESSED_BY_LOOK = 1 << 6,
	SUPPRESSED_BY_EXEMPT_DRAG = 1 << 7,
};

struct edge_scroll {
	const struct context *context;
	struct point push; // as edge_push() gives it; zero unless a drag is in the band
	uint64_t entered_us;
};

/* `drag_game_px` is where a drag aims, or NULL while there is none. */
void edge_scroll_follow(struct edge_scroll *scroll, const struct point *drag_game_px);
/* Whether the drag has stayed long enough, and nothing in the mask suppresses scrolling. */
bool edge_scroll_is_on(const struct edge_scroll *scroll, unsigned suppression);
uint64_t edge_scroll_deadline(const struct edge_scroll *scroll);
