#include "core/map/edge_scroll.h"

#include "core/map/edge.h"

void edge_scroll_follow(struct edge_scroll *scroll, const struct point *drag_game_px) {
	const struct context *context = scroll->context;
	if (point_is_zero(scroll->push)) {
		scroll->entered_us = context->now_us;
	}
	bool in_band = drag_game_px && !point_equal(edge_park(context, *drag_game_px), *drag_game_px);
	scroll->push = in_band
		? edge_push(&context->settings->edge, context->facts.screen.game_px, *drag_game_px)
		: (struct point){0, 0};
}

static uint64_t dwell_end_us(const struct edge_scroll *scroll) {
	const struct edge_settings *edge = &scroll->context->settings->edge;
	if (point_is_zero(scroll->push) || edge->output == EDGE_OFF) {
		return NEVER;
	}
	return scroll->entered_us + ms_to_us(edge->dwell_ms);
}

bool edge_scroll_is_on(const struct edge_scroll *scroll, unsigned suppression) {
	return !suppression && scroll->context->now_us >= dwell_end_us(scroll);
}

uint64_t edge_scroll_deadline(const struct edge_scroll *scroll) {
	return edge_scroll_is_on(scroll, 0) ? NEVER : dwell_end_us(scroll);
}
