#include "core/input/layout.h"

#include <math.h>

static const double LEAST_ROOM_SHARE = 0.25; // of each side
static const double RADIAL_MIDDLE_MM = 5;

static double length_px(struct length length, double side_px, const struct screen *screen) {
	return length.value * (length.percent ? side_px / 100 : screen->px_per_mm);
}

enum side { SIDE_NEAR, SIDE_MIDDLE, SIDE_FAR, SIDE_COUNT };

/* Anchors are listed row by row. */
static enum side anchor_across(enum anchor anchor) {
	return (enum side)(anchor % SIDE_COUNT);
}

static enum side anchor_down(enum anchor anchor) {
	return (enum side)(anchor / SIDE_COUNT);
}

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
	double x = start_px(anchor_across(control->anchor), length_px(control->x, side.width, screen),
		width, side.width);
	double y = start_px(anchor_down(control->anchor), length_px(control->y, side.height, screen),
		height, side.height);
	// Rounding both edges, with a nudge off exact halves, keeps neighbours from overlapping.
	const double nudge = 1e-3;
	double left = round(x + nudge);
	double top = round(y + nudge);
	return (struct rect){
		left, top, round(x + width + nudge) - left, round(y + height + nudge) - top};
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
		enum side across = anchor_across(control->anchor);
		enum side down = anchor_down(control->anchor);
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

int layout_radial_item(
	const struct control_settings *control, const struct screen *screen, struct point travel_px) {
	int count = control_item_count(control);
	if (count == 0 || point_length(travel_px) < RADIAL_MIDDLE_MM * screen->px_per_mm) {
		return -1;
	}
	double turns = 1 + atan2(travel_px.x, -travel_px.y) / (2 * M_PI);
	return (int)lround(turns * count) % count;
}
