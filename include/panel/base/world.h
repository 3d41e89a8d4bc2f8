/* All that a page may read. It changes any of it only through the outcome that it returns. */
#pragma once

#include "core/input/controls.h"
#include "overlay/wire/shared.h"

struct world {
	const struct panel_state *state;
	const struct screen *screen;
	const struct settings *settings;
	const char *learnt; // as in struct panel_shared
};

static inline struct world world_of(const struct panel_shared *shared) {
	return (struct world){.state = &shared->state,
		.screen = &shared->state.screen,
		.settings = &shared->settings,
		.learnt = shared->learnt};
}

static inline struct rect world_output_px(const struct world *world) {
	return (struct rect){0, 0, world->screen->output_px.width, world->screen->output_px.height};
}

/* A millimetre, or somewhat more on a large screen, which is seen from further away. */
static inline double world_unit_px(const struct world *world) {
	struct size output = world->screen->output_px;
	double side_px = output.width < output.height ? output.width : output.height;
	return clamp(side_px / 110, world->screen->px_per_mm, 2 * world->screen->px_per_mm);
}
