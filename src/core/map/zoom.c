#include "core/map/zoom.h"

#include <math.h>

static const struct rect WHOLE = {0, 0, 1, 1};
static const double REVEAL_MARGIN_SHARE = 0.12; // of the room's height

/* The screen's own picture lags, since one touch can change the zoom several times. */
static struct rect picture_px(const struct zoom *zoom, const struct context *context) {
	const struct settings *settings = context->settings;
	struct framing framing = context->facts.framing;
	framing.zoom = zoom->factor;
	framing.focus = zoom->focus;
	return framing_place(&framing, settings->picture.scaling,
		shape_size_px(settings->picture.shape, context->facts.screen.game_px));
}

/* What would be in the room's middle, if the picture moved by that much. */
static struct point focus_after(
	const struct zoom *zoom, const struct context *context, struct point by_px) {
	struct point middle_px =
		rect_map(WHOLE, context->facts.framing.room_px, (struct point){0.5, 0.5});
	return rect_map(picture_px(zoom, context), WHOLE, point_sub(middle_px, by_px));
}

void zoom_move(struct zoom *zoom, const struct context *context, struct point by_px) {
	if (zoom->factor > 1 && !point_is_zero(by_px)) {
		zoom->focus = focus_after(zoom, context, by_px);
	}
}

void zoom_scale(
	struct zoom *zoom, const struct context *context, double times, struct point at_px) {
	struct point fixed = rect_map(picture_px(zoom, context), WHOLE, at_px);
	struct point to_focus = point_sub(focus_after(zoom, context, (struct point){0, 0}), fixed);
	double factor = clamp(zoom->factor * times, 1, MAGNIFIER_MOST);
	zoom->focus = point_add(fixed, point_scale(to_focus, zoom->factor / factor));
	zoom->factor = factor < 1.001 ? 1 : factor; // equal steps in and out need not cancel exactly
}

void zoom_reveal(struct zoom *zoom, const struct context *context, struct point game_px) {
	struct rect clear_px = context->facts.framing.room_px;
	clear_px.height -= context->facts.framing.covered_px;
	clear_px = rect_inset(clear_px, round(REVEAL_MARGIN_SHARE * clear_px.height));
	struct point at_px =
		rect_map(context->facts.screen.game_px, picture_px(zoom, context), game_px);
	zoom_move(zoom, context, point_sub(rect_clamp(clear_px, at_px), at_px));
}
