#include "ui/ring.h"

#include <math.h>

#include "ui/paint.h"

// It stays away for the first steps, so that ordinary taps draw nothing.
enum { STEP_COUNT = 36, FIRST_STEP = 12 };

static const double RADIUS_MM = 9; // wide enough to show around a fingertip
static const double LINE_MM = 0.9;

static void draw(struct ring *ring, const struct easel *easel, struct point centre, double filled) {
	double radius = easel_px(easel, RADIUS_MM);
	double line = easel_px(easel, LINE_MM);
	cairo_t *cairo = sprite_begin(easel, square_around(centre, radius + 2 * line));
	cairo_arc(cairo, centre.x, centre.y, radius, 0, 2 * M_PI);
	paint_line(cairo, faded(INK, 0.35), line / 2);
	cairo_arc(cairo, centre.x, centre.y, radius, -M_PI_2, -M_PI_2 + 2 * M_PI * filled);
	paint_line(cairo, filled < 1 ? INK : ACCENT, line);
	sprite_show(&ring->sprite, easel, cairo, 0.9);
}

uint64_t ring_update(struct ring *ring, const struct easel *easel) {
	struct ring_view finger = filter_ring(easel->filter);
	if (!finger.active || !easel->settings->feedback.ring) {
		sprite_clear(&ring->sprite);
		return NEVER;
	}
	uint64_t step_us = ms_to_us(easel->settings->touch.long_press_ms) / STEP_COUNT;
	int step = (int)earlier(STEP_COUNT, (easel->now_us - finger.landed_us) / step_us);
	if (step < FIRST_STEP) {
		sprite_clear(&ring->sprite);
		return finger.landed_us + FIRST_STEP * step_us;
	}
	if (!ring->sprite.node || step != ring->drawn_step) {
		ring->drawn_step = step;
		draw(
			ring, easel, finger.output_px, (double)(step - FIRST_STEP) / (STEP_COUNT - FIRST_STEP));
	}
	return step < STEP_COUNT ? finger.landed_us + (uint64_t)(step + 1) * step_us : NEVER;
}
