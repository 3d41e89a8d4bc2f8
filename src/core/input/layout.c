#include "core/input/layout.h"

#include <math.h>

static const double LEAST_ROOM_SHARE = 0.25; // of each side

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

static enum side nearest_side(double start_px, double size_px, double side_px) {
	double middle = (start_px + size_px / 2) / side_px;
	if (middle < 1.0 / 3) {
		return SIDE_NEAR;
	}
	return middle > 2.0 / 3 ? SIDE_FAR : SIDE_MIDDLE;
}

static double offset_px(enum side side, double at_px, double size_px, double side_px) {
	double from_anchor_px = at_px - start_px(side, 0, size_px, side_px);
	return side == SIDE_FAR ? 0 - from_anchor_px : from_anchor_px;
}

/* In the unit that it has. */
static void set_length(
	struct length *length, double px, double side_px, const struct screen *screen) {
	length->value = px / (length->percent ? side_px / 100 : screen->px_per_mm);
}

void layout_place(
	struct control_settings *control, struct rect area_px, const struct screen *screen) {
	struct size side = screen->output_px;
	enum side across = nearest_side(area_px.x, area_px.width, side.width);
	enum side down = nearest_side(area_px.y, area_px.height, side.height);
	for (enum anchor anchor = 0; anchor <= ANCHOR_BOTTOM_RIGHT; anchor++) {
		if (ANCHOR_SIDES[anchor].across == across && ANCHOR_SIDES[anchor].down == down) {
			control->anchor = anchor;
		}
	}
	set_length(
		&control->x, offset_px(across, area_px.x, area_px.width, side.width), side.width, screen);
	set_length(
		&control->y, offset_px(down, area_px.y, area_px.height, side.height), side.height, screen);
	set_length(&control->width, area_px.width, side.width, screen);
	set_length(&control->height, area_px.height, side.height, screen);
}

/* Each button takes a strip along its anchor's side. One in a corner has two to choose from. */
static struct rect room_left(const struct settings *settings, const char *layer,
	const struct screen *screen, bool corners_take_columns) {
	struct point near = {0, 0};
	struct point far = {screen->output_px.width, screen->output_px.height};
	for (int i = 0; i < settings->control_count; i++) {
		const struct control_settings *control = &settings->controls[i];
		if (!control_is_on_layer(control, layer) || control_is_pad(control)) {
			continue;
		}
		struct rect area = layout_control(control, screen);
		enum side across = ANCHOR_SIDES[control->anchor].across;
		enum side down = ANCHOR_SIDES[control->anchor].down;
		if (across != SIDE_MIDDLE && (down == SIDE_MIDDLE || corners_take_columns)) {
			near.x = across == SIDE_NEAR ? fmax(near.x, area.x + area.width) : near.x;
			far.x = across == SIDE_FAR ? fmin(far.x, area.x) : far.x;
		} else {
			near.y = down == SIDE_NEAR ? fmax(near.y, area.y + area.height) : near.y;
			far.y = down == SIDE_FAR ? fmin(far.y, area.y) : far.y;
		}
	}
	return (struct rect){near.x, near.y, far.x - near.x, far.y - near.y};
}

static double share_of_output(struct rect room, const struct screen *screen) {
	return fmin(room.width / screen->output_px.width, room.height / screen->output_px.height);
}

struct rect layout_room(
	const struct settings *settings, const char *layer, const struct screen *screen) {
	struct rect between_columns = room_left(settings, layer, screen, true);
	struct rect between_rows = room_left(settings, layer, screen, false);
	struct rect room =
		share_of_output(between_columns, screen) >= share_of_output(between_rows, screen)
		? between_columns
		: between_rows;
	return share_of_output(room, screen) >= LEAST_ROOM_SHARE
		? room
		: (struct rect){0, 0, screen->output_px.width, screen->output_px.height};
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
