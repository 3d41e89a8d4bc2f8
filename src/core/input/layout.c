#include "core/input/layout.h"

#include <math.h>
#include <string.h>

static double length_px(struct length length, double side_px, const struct screen *screen) {
	return length.value * (length.percent ? side_px / 100 : screen->px_per_mm);
}

enum side { SIDE_NEAR, SIDE_MIDDLE, SIDE_FAR };

static const struct {
	enum side across, down;
} ANCHOR_SIDES[] = {
	[ANCHOR_TOP_LEFT] = {SIDE_NEAR, SIDE_NEAR},
	[ANCHOR_TOP] = {SIDE_MIDDLE, SIDE_NEAR},
	[ANCHOR_TOP_RIGHT] = {SIDE_FAR, SIDE_NEAR},
	[ANCHOR_LEFT] = {SIDE_NEAR, SIDE_MIDDLE},
	[ANCHOR_CENTRE] = {SIDE_MIDDLE, SIDE_MIDDLE},
	[ANCHOR_RIGHT] = {SIDE_FAR, SIDE_MIDDLE},
	[ANCHOR_BOTTOM_LEFT] = {SIDE_NEAR, SIDE_FAR},
	[ANCHOR_BOTTOM] = {SIDE_MIDDLE, SIDE_FAR},
	[ANCHOR_BOTTOM_RIGHT] = {SIDE_FAR, SIDE_FAR},
};

static double start_px(enum side side, double offset_px, double size_px, double side_px) {
	if (side == SIDE_FAR) {
		return side_px - size_px - offset_px;
	}
	return side == SIDE_MIDDLE ? (side_px - size_px) / 2 + offset_px : offset_px;
}

struct rect layout_control(const struct control_settings *control, const struct screen *screen) {
	struct size side = screen->output_px;
	double width = length_px(control->width, side.width, screen);
	double height = length_px(control->height, side.height, screen);
	double x = start_px(ANCHOR_SIDES[control->anchor].across,
		length_px(control->x, side.width, screen), width, side.width);
	double y = start_px(ANCHOR_SIDES[control->anchor].down,
		length_px(control->y, side.height, screen), height, side.height);
	// Rounding both edges, with a nudge off exact halves, keeps neighbours from overlapping.
	const double nudge = 1e-3;
	double left = round(x + nudge);
	double top = round(y + nudge);
	return (struct rect){
		left, top, round(x + width + nudge) - left, round(y + height + nudge) - top};
}

enum layout_fault layout_check(const struct settings *settings, int index,
	const struct screen *screen, const struct control_settings **other) {
	const struct control_settings *control = &settings->controls[index];
	struct rect rect = layout_control(control, screen);
	struct rect output = {0, 0, screen->output_px.width, screen->output_px.height};
	if (!rect_equal(rect_union(output, rect), output)) {
		return LAYOUT_OFF_SCREEN;
	}
	if (fmin(rect.width, rect.height) + 1 < CONTROL_MIN_MM * screen->px_per_mm) {
		return LAYOUT_TOO_SMALL;
	}
	for (*other = settings->controls; *other < control; ++*other) {
		if (control_is_pad(*other) == control_is_pad(control) &&
			strcmp((*other)->layer, control->layer) == 0 &&
			rect_overlaps(layout_control(*other, screen), rect)) {
			return LAYOUT_OVERLAP;
		}
	}
	return LAYOUT_FINE;
}
