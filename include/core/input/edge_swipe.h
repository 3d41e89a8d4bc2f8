/*
 * Tells whether a finger that lands at the very edge of the glass calls the menu. Until that is
 * known the game hears nothing of it; if it does not, the game gets the whole touch.
 */
#pragma once

#include "core/base/context.h"

enum edge_verdict { EDGE_UNDECIDED, EDGE_CALLS_MENU, EDGE_IS_GAMES };

struct edge_swipe {
	struct point landing_px;
	uint64_t landed_us;
};

/* Whether a finger that lands there could call the menu. */
bool edge_swipe_can_begin(const struct context *context, struct point output_px);
enum edge_verdict edge_swipe_judge(
	const struct edge_swipe *swipe, const struct context *context, struct point output_px);
/* When a finger that stays where it is gets its verdict. */
uint64_t edge_swipe_deadline(const struct edge_swipe *swipe, const struct context *context);
