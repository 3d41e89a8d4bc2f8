#include "core/input/edge_swipe.h"

enum { SWIPE_WITHIN_MS = 500 };

static const double SWIPE_MM = 4;
static const double MOST_SLANT = 1.2; // along the edge, for each step inwards: a thumb arcs

bool edge_swipe_can_begin(const struct context *context, struct point output_px) {
	const struct menu_settings *menu = &context->settings->menu;
	struct size output = context->facts.screen.output_px;
	const double depths_px[DIRECTION_COUNT] = {[DIRECTION_LEFT] = output_px.x,
		[DIRECTION_RIGHT] = output.width - 1 - output_px.x,
		[DIRECTION_UP] = output_px.y,
		[DIRECTION_DOWN] = output.height - 1 - output_px.y};
	return context->facts.own.has_menu && menu->gesture != MENU_BY_NOTHING &&
		depths_px[menu->side] < context_mm_to_px(context, menu->edge_mm);
}

/* Never later than a long press, so that the game's comes on time. */
uint64_t edge_swipe_deadline(const struct edge_swipe *swipe, const struct context *context) {
	uint64_t rest_us = ms_to_us(context->settings->touch.long_press_ms);
	bool by_hold = context->settings->menu.gesture == MENU_BY_HOLD;
	return swipe->landed_us + (by_hold ? rest_us : earlier(rest_us, ms_to_us(SWIPE_WITHIN_MS)));
}

enum edge_verdict edge_swipe_judge(
	const struct edge_swipe *swipe, const struct context *context, struct point output_px) {
	const struct menu_settings *menu = &context->settings->menu;
	struct point travel_px = point_sub(output_px, swipe->landing_px);
	struct point inwards = direction_inwards(menu->side);
	double depth_px = point_dot(travel_px, inwards);
	double slant_px = point_length(point_sub(travel_px, point_scale(inwards, depth_px)));
	bool has_left = point_length(travel_px) >= context_mm_to_px(context, SWIPE_MM);
	if (!has_left && context->now_us < edge_swipe_deadline(swipe, context)) {
		return EDGE_UNDECIDED;
	}
	bool calls =
		menu->gesture == MENU_BY_HOLD ? !has_left : has_left && slant_px <= MOST_SLANT * depth_px;
	return calls ? EDGE_CALLS_MENU : EDGE_IS_GAMES;
}
