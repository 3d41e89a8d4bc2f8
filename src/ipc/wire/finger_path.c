#include "ipc/wire/finger_path.h"

#include <math.h>

enum {
	TAP_MS = 60,
	MOVE_MS = 300,
	LONG_PRESS_MARGIN_MS = 100,
	REPORT_US = 8000, // a common panel's
	MOVES_MIN = 8,
	PAN_HALF_SPAN_MM = 10,
};

/* How far a point on one axis is from the nearer of the first and last pixel. */
static double room_px(double position, double start, double length) {
	return fmax(0, fmin(position - start, start + length - 1 - position));
}

/* Side by side; or one above the other, or closer together, where the picture ends. */
static struct point pan_offset(const struct screen *screen, struct point from, struct point to) {
	struct rect area = screen->picture_px;
	double wanted = round(PAN_HALF_SPAN_MM * screen->px_per_mm);
	double across = fmin(room_px(from.x, area.x, area.width), room_px(to.x, area.x, area.width));
	double along = fmin(room_px(from.y, area.y, area.height), room_px(to.y, area.y, area.height));
	return across >= fmin(wanted, along) ? (struct point){fmin(wanted, across), 0}
										 : (struct point){0, fmin(wanted, along)};
}

static void place_pair(struct point fingers[2], struct point centre, struct point offset) {
	fingers[0] = point_sub(centre, offset);
	fingers[1] = point_add(centre, offset);
}

bool finger_path_init(struct finger_path *path, const struct command *command,
	const struct screen *screen, int long_press_ms) {
	const double *pixels = command->pixels;
	struct point from = {pixels[0], pixels[1]};
	struct point to = {pixels[2], pixels[3]};
	enum verb verb = command->verb;
	*path = (struct finger_path){.finger_count = 1, .from_px = {from}, .to_px = {to}};
	if (verb == VERB_PAN) {
		struct point offset = pan_offset(screen, from, to);
		place_pair(path->from_px, from, offset);
		place_pair(path->to_px, to, offset);
		path->finger_count = 2;
	} else if (verb == VERB_PINCH) {
		place_pair(path->from_px, from, (struct point){pixels[2] / 2, 0});
		place_pair(path->to_px, from, (struct point){pixels[3] / 2, 0});
		path->finger_count = 2;
	}

	if (verb == VERB_DRAG || path->finger_count == 2) {
		path->duration_us = command_duration_us(command, MOVE_MS);
		path->move_count = (int)later(MOVES_MIN, path->duration_us / REPORT_US);
	} else {
		path->duration_us = command_duration_us(
			command, verb == VERB_LONG_PRESS ? long_press_ms + LONG_PRESS_MARGIN_MS : TAP_MS);
	}
	path->frame_count = (path->move_count + 2) * (verb == VERB_DOUBLE_TAP ? 2 : 1);

	double half_span_px = fmax(pixels[2], pixels[3]) / 2;
	return verb != VERB_PINCH ||
		(from.x >= half_span_px && from.x + half_span_px < screen->output_px.width);
}

struct finger_path_frame finger_path_frame(const struct finger_path *path, int index) {
	int moves = path->move_count;
	int step = index % (moves + 2);
	enum touch_phase phase = TOUCH_MOVE;
	struct finger_path_frame frame = {0};
	if (step == 0) {
		phase = TOUCH_DOWN;
		frame.gap_us = index ? path->duration_us : 0;
	} else if (step > moves) {
		phase = TOUCH_UP;
		frame.gap_us = moves ? 0 : path->duration_us;
	} else {
		frame.gap_us = path->duration_us / (uint64_t)moves;
	}
	for (int i = 0; i < path->finger_count; i++) {
		struct point travel = point_sub(path->to_px[i], path->from_px[i]);
		double progress = moves ? (double)step / moves : 0;
		frame.changes[i] = (struct touch){
			.phase = phase,
			.id = -1 - i,
			.trusted = true,
			.output_px = point_add(path->from_px[i], point_scale(travel, progress)),
		};
	}
	return frame;
}
