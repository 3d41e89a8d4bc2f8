/* What only an editor of controls needs, so the compositor does not link it. */
#include <math.h>

#include "core/input/layout.h"

/* 0, 1 or 2: the third of that side which holds the middle of the span. */
static int third_of(double start_px, double size_px, double side_px) {
	double middle = (start_px + size_px / 2) / side_px;
	return (middle >= 1.0 / 3) + (middle > 2.0 / 3);
}

/* An offset from the far side counts backwards. */
static double offset_px(int third, double at_px, double size_px, double side_px) {
	double anchored_px = third * (side_px - size_px) / 2;
	return third == 2 ? anchored_px - at_px : at_px - anchored_px;
}

/* In the unit that it has. */
static void set_length(
	struct length *length, double px, double side_px, const struct screen *screen) {
	length->value = px / (length->percent ? side_px / 100 : screen->px_per_mm);
}

void layout_place(
	struct control_settings *control, struct rect area_px, const struct screen *screen) {
	struct size side = screen->output_px;
	int across = third_of(area_px.x, area_px.width, side.width);
	int down = third_of(area_px.y, area_px.height, side.height);
	control->anchor = (enum anchor)(3 * down + across); // anchors are listed row by row
	set_length(
		&control->x, offset_px(across, area_px.x, area_px.width, side.width), side.width, screen);
	set_length(
		&control->y, offset_px(down, area_px.y, area_px.height, side.height), side.height, screen);
	set_length(&control->width, area_px.width, side.width, screen);
	set_length(&control->height, area_px.height, side.height, screen);
}

enum layout_fault layout_check(const struct settings *settings, int index,
	const struct screen *screen, const struct control_settings **other) {
	const struct control_settings *control = &settings->controls[index];
	struct rect rect = layout_control(control, screen);
	struct rect output = {0, 0, screen->output_px.width, screen->output_px.height};
	if (control->hidden) {
		return LAYOUT_FINE;
	}
	if (!rect_equal(rect_union(output, rect), output)) {
		return LAYOUT_OFF_SCREEN;
	}
	if (fmin(rect.width, rect.height) + 1 < CONTROL_MIN_MM * screen->px_per_mm) {
		return LAYOUT_TOO_SMALL;
	}
	for (*other = settings->controls; *other < control; ++*other) {
		if (control_is_pad(*other) == control_is_pad(control) &&
			control_is_on_layer(*other, control->layer) &&
			rect_overlaps(layout_control(*other, screen), rect)) {
			return LAYOUT_OVERLAP;
		}
	}
	return LAYOUT_FINE;
}
