/* Whether the game moves a cursor of its own by distances, and how far for each count. */
#include "watcher/sight/cursor.h"

#include <math.h>

#include "util/clock.h"
#include "watcher/fit/learn.h"

enum { IMAGE_SIDE_PX = 700 };

enum sighting { CURSOR_UNSEEN, CURSOR_AT_POINTER, CURSOR_SCALED };

static enum sighting take_tour(struct lab *lab, struct point *gain) {
	// Near the top left, so that a cursor three times as fast stays in the picture.
	static const struct point fractions[CURSOR_PLACES] = {{0.12, 0.14}, {0.24, 0.2}, {0.3, 0.3}};
	struct rect picture_px = lab->watch.area_px;
	int shrink = (int)ceil(fmax(picture_px.width, picture_px.height) / IMAGE_SIDE_PX);
	struct cursor_tour tour = {0};
	for (int visit = 0; visit < CURSOR_VISITS; visit++) {
		struct point fraction = fractions[visit % CURSOR_PLACES];
		struct point offset_px = {
			round(fraction.x * picture_px.width), round(fraction.y * picture_px.height)};
		tour.places_px[visit % CURSOR_PLACES] = point_scale(offset_px, 1.0 / shrink);
		lab_hover(lab, point_add((struct point){picture_px.x, picture_px.y}, offset_px));
		tour.pictures[visit] = lab_look(lab, shrink);
	}
	enum sighting sighting = CURSOR_UNSEEN;
	if (!lab_is_stopped(lab) && cursor_find_gain(&tour, gain)) {
		sighting = fabs(gain->x - 1) < 0.04 && fabs(gain->y - 1) < 0.04 ? CURSOR_AT_POINTER
																		: CURSOR_SCALED;
	} else if (!lab_is_stopped(lab) && cursor_follows(&tour)) {
		*gain = (struct point){1, 1};
		sighting = CURSOR_AT_POINTER;
	}
	for (int visit = 0; visit < CURSOR_VISITS; visit++) {
		image_free(&tour.pictures[visit]);
	}
	return sighting;
}

/* A mouse's speed is nearly always set in simple steps, and a small error would add up. */
static double tidy(double gain) {
	double simple = round(gain * 4) / 4;
	return fabs(gain - simple) < 0.025 * fmax(1, gain) && simple > 0 ? simple : gain;
}

static bool has_time_for_tour(const struct lab *lab) {
	double tour_ms = CURSOR_VISITS * 4 * lab->watch.course.frame_ms;
	return lab_goes_on(lab) && (double)(lab->until_us - clock_now_us()) / 1e3 > tour_ms;
}

void learn_cursor(struct lab *lab, struct finding *finding) {
	struct point gain = {1, 1};
	if (!has_time_for_tour(lab)) {
		return;
	}
	if (take_tour(lab, &gain) == CURSOR_AT_POINTER) {
		finding_tell(finding, "The game's cursor comes to the finger as it is.");
		return;
	}
	finding_tell(finding, "Not found: a cursor that moves by distances. Few games have one.");
	if (!has_time_for_tour(lab)) {
		return;
	}
	lab_do(lab, "try relative.enabled true");
	lab_do(lab, "try relative.gain_x 1");
	lab_do(lab, "try relative.gain_y 1");
	enum sighting by_distances = take_tour(lab, &gain);
	lab_start_afresh(lab);
	// An ordinary cursor follows distances one to one as well, and may just have been missed.
	if (by_distances == CURSOR_SCALED ||
		(by_distances == CURSOR_AT_POINTER && has_time_for_tour(lab) &&
			take_tour(lab, &(struct point){0, 0}) != CURSOR_AT_POINTER)) {
		finding_tell(
			finding, "The game moves a cursor of its own, this far for each count of the mouse.");
		finding_set(finding, "relative.enabled", "true");
		finding_set(finding, "relative.gain_x", "%.3g", tidy(gain.x));
		finding_set(finding, "relative.gain_y", "%.3g", tidy(gain.y));
	}
}
