/* Which edges scroll the map, and how far in from each. */
#include <math.h>

#include "ctl/fit/learn.h"

enum { SHORT_DWELL_MS = 150, LONG_DWELL_MS = 400 };

// The widths that a band is given, in the game's pixels: the first at which the map stands still.
static const double BANDS_PX[] = {12, 26, 60, 120, 200};
static const double LEAST_SHIFT_PX = 4;

/* Two sides are tried in one go, since each moves the map along an axis of its own. */
static const enum direction CORNERS[2][2] = {
	{DIRECTION_LEFT, DIRECTION_UP}, {DIRECTION_RIGHT, DIRECTION_DOWN}};

static struct point place_px(const struct lab *lab, enum direction side, double depth_game_px) {
	struct rect picture_px = lab->picture_px;
	struct point inwards = direction_inwards(side);
	struct point edge_px = rect_clamp(picture_px,
		point_sub(
			rect_centre(picture_px), point_scale(inwards, picture_px.width + picture_px.height)));
	return point_add(edge_px,
		(struct point){inwards.x * depth_game_px / lab->game_per_output.x,
			inwards.y * depth_game_px / lab->game_per_output.y});
}

/* Rests the pointer at each side's depth, unless that is NAN. Says which sides scrolled. */
static void try_corner(struct lab *lab, const enum direction sides[2],
	const double depths_px[DIRECTION_COUNT], double dwell_ms, bool scrolled[DIRECTION_COUNT]) {
	if (isnan(depths_px[sides[0]]) && isnan(depths_px[sides[1]])) {
		return;
	}
	for (int i = 0; i < 2; i++) {
		if (!isnan(depths_px[sides[i]])) {
			lab_hover(lab, place_px(lab, sides[i], depths_px[sides[i]]));
			lab_do(lab, "sleep %.0f", fmax(dwell_ms, 1.5 * lab->frame_ms));
		}
	}
	struct effect effect = lab_watch(lab);
	for (int i = 0; i < 2; i++) {
		double inwards_px = point_dot(effect.shift_px, direction_inwards(sides[i]));
		scrolled[sides[i]] |= !isnan(depths_px[sides[i]]) && effect.kind == EFFECT_SHIFT &&
			inwards_px > LEAST_SHIFT_PX;
	}
}

static enum direction opposite(enum direction side) {
	static const enum direction opposites[] = {[DIRECTION_LEFT] = DIRECTION_RIGHT,
		[DIRECTION_RIGHT] = DIRECTION_LEFT,
		[DIRECTION_UP] = DIRECTION_DOWN,
		[DIRECTION_DOWN] = DIRECTION_UP};
	return opposites[side];
}

/* A side that is unlike its opposite gets a second, longer try: the map may have ended there. */
static void try_sides(struct lab *lab, const double depths_px[DIRECTION_COUNT], double dwell_ms,
	bool scrolled[DIRECTION_COUNT]) {
	try_corner(lab, CORNERS[0], depths_px, dwell_ms, scrolled);
	try_corner(lab, CORNERS[1], depths_px, dwell_ms, scrolled);
	double again_px[DIRECTION_COUNT];
	for (enum direction side = 0; side < DIRECTION_COUNT; side++) {
		again_px[side] = !scrolled[side] && scrolled[opposite(side)] ? depths_px[side] : NAN;
	}
	try_corner(lab, CORNERS[0], again_px, LONG_DWELL_MS, scrolled);
	try_corner(lab, CORNERS[1], again_px, LONG_DWELL_MS, scrolled);
}

struct edges learn_edges(struct lab *lab) {
	lab_do(lab, "try edge.band_px 0");
	lab_do(lab, "try edge.min_band_px 0");
	double depths_px[DIRECTION_COUNT] = {0};
	bool scrolls[DIRECTION_COUNT] = {0};
	double dwell_ms = SHORT_DWELL_MS;
	try_sides(lab, depths_px, dwell_ms, scrolls);
	// Some games wait before they scroll.
	for (enum direction side = 0; side < DIRECTION_COUNT; side++) {
		depths_px[side] = scrolls[side] || scrolls[opposite(side)] ? NAN : 0;
		dwell_ms = isnan(depths_px[side]) ? dwell_ms : LONG_DWELL_MS;
	}
	try_sides(lab, depths_px, dwell_ms, scrolls);

	struct edges edges = {0};
	for (size_t i = 0; i < sizeof BANDS_PX / sizeof *BANDS_PX; i++) {
		for (enum direction side = 0; side < DIRECTION_COUNT; side++) {
			depths_px[side] = scrolls[side] ? BANDS_PX[i] : NAN;
			// Out of time, a band is taken to be as wide as is usual.
			edges.band_px[side] =
				scrolls[side] ? BANDS_PX[i == 0 && !lab_goes_on(lab) ? 1 : i] : edges.band_px[side];
			scrolls[side] = false;
		}
		if (lab_goes_on(lab)) {
			try_sides(lab, depths_px, dwell_ms, scrolls);
		}
	}
	struct finding finding;
	edges_describe(&edges, false, &finding);
	learn_try(lab, &finding);
	return edges;
}

int edges_count(const struct edges *edges) {
	int count = 0;
	for (enum direction side = 0; side < DIRECTION_COUNT; side++) {
		count += edges->band_px[side] > 0 ? 1 : 0;
	}
	return count;
}

void edges_describe(const struct edges *edges, bool keys_scroll, struct finding *finding) {
	static const char *const keys[] = {[DIRECTION_LEFT] = "edge.left",
		[DIRECTION_RIGHT] = "edge.right",
		[DIRECTION_UP] = "edge.top",
		[DIRECTION_DOWN] = "edge.bottom"};
	if (edges_count(edges) == 0 && keys_scroll) {
		finding_tell(finding, "No edge scrolls, so a drag that is held at one presses the keys.");
		finding_set(finding, "edge.output", "keys");
		return;
	}
	if (edges_count(edges) == 0) {
		finding_tell(finding, "No edge scrolls, so the pointer may rest anywhere.");
		finding_set(finding, "edge.output", "off");
		finding_set(finding, "edge.band_px", "0");
		finding_set(finding, "edge.min_band_px", "0");
		return;
	}
	double widest_px = 0;
	for (enum direction side = 0; side < DIRECTION_COUNT; side++) {
		widest_px = fmax(widest_px, edges->band_px[side]);
	}
	finding_tell(finding, "%d of the 4 edges scroll, none further in than %g pixels.",
		edges_count(edges), widest_px);
	finding_set(finding, "edge.output", "pointer");
	finding_set(finding, "edge.band_px", "%g", widest_px);
	for (enum direction side = 0; side < DIRECTION_COUNT; side++) {
		finding_set(finding, keys[side], "%.3g", edges->band_px[side] / widest_px);
	}
}
