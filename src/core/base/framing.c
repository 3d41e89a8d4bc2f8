#include "core/base/framing.h"

#include <math.h>

static const double LENS_SIDE_MM = 28;
static const double FINGERTIP_MM = 11; // from its middle to the lens

bool framing_equal(const struct framing *a, const struct framing *b) {
	return rect_equal(a->room_px, b->room_px) && a->zoom == b->zoom &&
		point_equal(a->focus, b->focus) && a->covered_px == b->covered_px;
}

static bool is_dos_mode(struct rect game_px) {
	bool has_width = game_px.width == 320 || game_px.width == 640 || game_px.width == 720;
	return has_width && (game_px.height == 200 || game_px.height == 350 || game_px.height == 400);
}

struct size shape_size_px(enum shape shape, struct rect game_px) {
	static const double widths_per_height[] = {[SHAPE_DOS] = 4.0 / 3,
		[SHAPE_4_3] = 4.0 / 3,
		[SHAPE_5_4] = 5.0 / 4,
		[SHAPE_16_10] = 16.0 / 10,
		[SHAPE_16_9] = 16.0 / 9};
	bool is_own = shape == SHAPE_AUTO || (shape == SHAPE_DOS && !is_dos_mode(game_px));
	return (struct size){
		game_px.width, is_own ? game_px.height : game_px.width / widths_per_height[shape]};
}

/* Where a side of the picture starts in a side of the room. It leaves no gap that it could fill. */
static double zoomed_start(double side, double room, double covered, double focus) {
	double clear = room - covered;
	return round(
		side <= clear ? (clear - side) / 2 : clamp(room / 2 - focus * side, clear - side, 0));
}

struct framing framing_rescale(struct framing framing, struct size from_px, struct size to_px) {
	struct rect room = rect_map_rect((struct rect){0, 0, from_px.width, from_px.height},
		(struct rect){0, 0, to_px.width, to_px.height}, framing.room_px);
	framing.room_px =
		(struct rect){round(room.x), round(room.y), round(room.width), round(room.height)};
	framing.covered_px *= from_px.height > 0 ? to_px.height / from_px.height : 0;
	return framing;
}

struct rect framing_place(
	const struct framing *framing, enum scaling scaling, struct size game_px) {
	struct rect room = framing->room_px;
	struct rect picture = fit_picture(scaling, game_px, (struct size){room.width, room.height});
	if (framing->zoom > 1) {
		picture.width = round(picture.width * framing->zoom);
		picture.height = round(picture.height * framing->zoom);
		picture.x = zoomed_start(picture.width, room.width, 0, framing->focus.x);
		picture.y =
			zoomed_start(picture.height, room.height, framing->covered_px, framing->focus.y);
	}
	picture.x += room.x;
	picture.y += room.y;
	return picture;
}

struct lens lens_place(
	const struct screen *screen, struct point finger_px, struct point aim_px, double factor) {
	struct size output = screen->output_px;
	double side = 2 * round(LENS_SIDE_MM / 2 * screen->px_per_mm);
	double gap = FINGERTIP_MM * screen->px_per_mm;
	struct point corner = {finger_px.x - side / 2, finger_px.y - gap - side};
	// It swings round the fingertip as the top of the screen comes near.
	double swing = clamp(-4 * corner.y, 0, gap + side / 2);
	corner.x += finger_px.x < output.width / 2 ? swing : -swing;
	double seen = side / factor;
	return (struct lens){.from_px = {aim_px.x - seen / 2, aim_px.y - seen / 2, seen, seen},
		.to_px = {
			round(clamp(corner.x, 0, output.width - side)), round(fmax(0, corner.y)), side, side}};
}
