#include "core/map/edge.h"

#include <math.h>

double edge_band_px(const struct edge_settings *edge) {
	if (edge->output == EDGE_NONE) {
		return 0;
	}
	double scaled_px = edge->band_px * edge->sensitivity * edge->interface_scale;
	return round(clamp(scaled_px, edge->min_band_px, INFINITY));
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

static double side_px(const struct edge_settings *edge, enum direction side) {
	return round(edge_band_px(edge) * edge->side_share[side]);
}

struct rect edge_inside(const struct edge_settings *edge, struct rect game_px) {
	double band_px = edge_band_px(edge);
	const double *share = edge->side_share;
	struct rect left = rect_inset(game_px, round(band_px * share[DIRECTION_LEFT]));
	struct rect right = rect_inset(game_px, round(band_px * share[DIRECTION_RIGHT]));
	struct rect top = rect_inset(game_px, round(band_px * share[DIRECTION_UP]));
	struct rect bottom = rect_inset(game_px, round(band_px * share[DIRECTION_DOWN]));
	return (struct rect){
		left.x, top.y, right.x + right.width - left.x, bottom.y + bottom.height - top.y};
}

struct point edge_park(const struct context *context, struct point game_px) {
	struct rect game = context->facts.screen.game_px;
	struct point inside = rect_clamp(edge_inside(&context->settings->edge, game), game_px);
	bool may_stay = point_equal(inside, game_px) ||
		(rect_contains(game, game_px) && edge_is_exempt(context, game_px));
	return may_stay ? game_px : inside;
}

struct point edge_snap(const struct context *context, struct point output_px) {
	const struct edge_settings *edge = &context->settings->edge;
	if (edge->snap_mm == 0) {
		return output_px;
	}
	struct rect picture = context->facts.screen.picture_px;
	struct rect unsnapped = rect_inset(picture, context_mm_to_px(context, edge->snap_mm));
	struct point past_px = point_sub(output_px, rect_clamp(unsnapped, output_px));
	bool open_across = side_px(edge, past_px.x < 0 ? DIRECTION_LEFT : DIRECTION_RIGHT) == 0;
	bool open_down = side_px(edge, past_px.y < 0 ? DIRECTION_UP : DIRECTION_DOWN) == 0;
	return edge_reach(
		picture, output_px, (struct point){open_across ? past_px.x : 0, open_down ? past_px.y : 0});
}

static double axis_push(double past_line_px, double band_px, double entry_push) {
	if (past_line_px == 0 || band_px == 0) {
		return 0;
	}
	double depth = fmin(1, fabs(past_line_px) / band_px);
	return copysign(entry_push + (1 - entry_push) * depth * depth, past_line_px);
}

struct point edge_push(const struct edge_settings *edge, struct rect game_px, struct point at_px) {
	if (!rect_contains(game_px, at_px)) {
		return (struct point){0, 0};
	}
	struct point past_px = point_sub(at_px, rect_clamp(edge_inside(edge, game_px), at_px));
	double across_px = side_px(edge, past_px.x < 0 ? DIRECTION_LEFT : DIRECTION_RIGHT);
	double down_px = side_px(edge, past_px.y < 0 ? DIRECTION_UP : DIRECTION_DOWN);
	struct point push = {axis_push(past_px.x, across_px, edge->entry_push),
		axis_push(past_px.y, down_px, edge->entry_push)};
	return point_scale(push, 1 / fmax(1, hypot(push.x, push.y)));
}

struct point edge_reach(struct rect game_px, struct point at_px, struct point push) {
	return rect_clamp(game_px,
		(struct point){push.x == 0 ? at_px.x : copysign(INFINITY, push.x),
			push.y == 0 ? at_px.y : copysign(INFINITY, push.y)});
}
