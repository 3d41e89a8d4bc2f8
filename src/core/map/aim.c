#include "core/map/aim.h"

#include "core/map/edge.h"

// A trackpad's acceleration grows from nothing to all of it between these speeds.
static const double SLOW_MM_PER_S = 40;
static const double FAST_MM_PER_S = 250;

static const struct screen *screen_of(const struct aim *aim) {
	return &aim->pacer->context->facts.screen;
}

static bool is_trackpad(const struct aim *aim) {
	return context_mode(aim->pacer->context) == MODE_TRACKPAD && !aim->by_pen;
}

/* A trackpad carries on from where it aimed, even into the band, unless the pointer has left. */
void aim_begin(struct aim *aim, struct point output_px) {
	struct point pointer_px = pacer_destination(aim->pacer);
	aim->finger_px = output_px;
	if (!is_trackpad(aim)) {
		aim->meant_px = output_px;
	} else if (!point_equal(aim_hover_game_px(aim), pointer_px)) {
		aim->meant_px = screen_to_output(screen_of(aim), pointer_px);
	}
}

void aim_follow(struct aim *aim, struct point output_px, struct point gain) {
	struct point travel_px = point_sub(output_px, aim->finger_px);
	struct point moved_px =
		point_add(aim->meant_px, (struct point){travel_px.x * gain.x, travel_px.y * gain.y});
	aim->finger_px = output_px;
	if (is_trackpad(aim)) {
		aim->meant_px = rect_clamp(screen_of(aim)->picture_px, moved_px);
	} else {
		aim->meant_px = gain.x == 1 && gain.y == 1 ? output_px : moved_px;
	}
}

void aim_follow_picture(struct aim *aim, struct rect old_picture_px) {
	struct rect picture_px = screen_of(aim)->picture_px;
	if (is_trackpad(aim) && !rect_equal(old_picture_px, picture_px)) {
		aim->meant_px = rect_map(old_picture_px, picture_px, aim->meant_px);
	}
}

double aim_drag_gain(const struct aim *aim, double speed_mm_per_s) {
	const struct touch_settings *touch = &aim->pacer->context->settings->touch;
	double haste = clamp((speed_mm_per_s - SLOW_MM_PER_S) / (FAST_MM_PER_S - SLOW_MM_PER_S), 0, 1);
	return is_trackpad(aim) ? touch->trackpad_gain * (1 + touch->trackpad_acceleration * haste) : 1;
}

struct point aim_game_px(const struct aim *aim) {
	return screen_to_game(screen_of(aim), edge_snap(aim->pacer->context, aim->meant_px));
}

struct point aim_click_game_px(const struct aim *aim) {
	double margin_px = aim->pacer->context->settings->edge.click_margin_px;
	return rect_clamp(rect_inset(screen_of(aim)->game_px, margin_px), aim_game_px(aim));
}

struct point aim_hover_game_px(const struct aim *aim) {
	return edge_park(aim->pacer->context, aim_game_px(aim));
}
