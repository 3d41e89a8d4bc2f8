#include "core/map/edge.h"

#include <math.h>

double edge_band_px(const struct edge_settings *edge) {
	return round(
		fmax(edge->min_band_px, edge->band_px * edge->sensitivity * edge->interface_scale));
}

struct rect edge_place_region(struct rect region_px, struct rect game_px) {
	region_px.x += game_px.x + (region_px.x < 0 ? game_px.width : 0);
	region_px.y += game_px.y + (region_px.y < 0 ? game_px.height : 0);
	return region_px;
}

bool edge_is_exempt(const struct context *context, struct point game_px) {
	const struct settings *settings = context->settings;
	struct rect game = context->facts.screen.game_px;
	for (int i = 0; i < settings->region_count; i++) {
		if (rect_contains(edge_place_region(settings->regions[i].game_px, game), game_px)) {
			return true;
		}
	}
	for (int i = 0; i < context->hints.region_count; i++) {
		if (rect_contains(context->hints.regions_game_px[i], game_px)) {
			return true;
		}
	}
	return false;
}

struct point edge_park(const struct context *context, struct point game_px) {
	struct rect game = context->facts.screen.game_px;
	struct point inside =
		rect_clamp(rect_inset(game, edge_band_px(&context->settings->edge)), game_px);
	bool may_stay = point_equal(inside, game_px) ||
		(rect_contains(game, game_px) && edge_is_exempt(context, game_px));
	return may_stay ? game_px : inside;
}

static double axis_push(double past_line_px, double band_px, double entry_push) {
	if (past_line_px == 0) {
		return 0;
	}
	double depth = fmin(1, fabs(past_line_px) / band_px);
	return copysign(entry_push + (1 - entry_push) * depth * depth, past_line_px);
}

struct point edge_push(const struct edge_settings *edge, struct rect game_px, struct point at_px) {
	double band_px = edge_band_px(edge);
	if (!rect_contains(game_px, at_px) || band_px == 0) {
		return (struct point){0, 0};
	}
	struct point past_px = point_sub(at_px, rect_clamp(rect_inset(game_px, band_px), at_px));
	struct point push = {axis_push(past_px.x, band_px, edge->entry_push),
		axis_push(past_px.y, band_px, edge->entry_push)};
	return point_scale(push, 1 / fmax(1, hypot(push.x, push.y)));
}

struct point edge_reach(struct rect game_px, struct point at_px, struct point push) {
	return rect_clamp(game_px,
		(struct point){push.x == 0 ? at_px.x : copysign(INFINITY, push.x),
			push.y == 0 ? at_px.y : copysign(INFINITY, push.y)});
}
