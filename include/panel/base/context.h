/* All that a page may read. It changes any of it only through the outcome that it returns. */
#pragma once

#include "core/input/controls.h"
#include "overlay/wire/shared.h"

struct page_context {
	const struct panel_state *state;
	const struct screen *screen;
	const struct settings *settings;
	const char *learnt; // as in struct panel_shared
};

static inline struct page_context context_of(const struct panel_shared *shared) {
	return (struct page_context){.state = &shared->state,
		.screen = &shared->state.screen,
		.settings = &shared->settings,
		.learnt = shared->learnt};
}

static inline struct rect context_output_px(const struct page_context *context) {
	return (struct rect){0, 0, context->screen->output_px.width, context->screen->output_px.height};
}

/* A millimetre, or somewhat more on a large screen, which is seen from further away. */
static inline double context_unit_px(const struct page_context *context) {
	struct size output = context->screen->output_px;
	double side_px = output.width < output.height ? output.width : output.height;
	return clamp(side_px / 110, context->screen->px_per_mm, 2 * context->screen->px_per_mm);
}
