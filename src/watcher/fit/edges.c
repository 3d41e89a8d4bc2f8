/* How far in from its edges the map scrolls. */
#include <math.h>

#include "watcher/fit/learn.h"

enum { DWELL_MS = 150 };

// The widths that a band is given, in the game's pixels: the first at which the map stands still.
static const double BANDS_PX[] = {26, 60, 120, 200};

/* In two opposite corners, since the map may end in one, and so that it comes back. */
static bool scrolls_at(struct lab *lab, double depth_game_px) {
	struct rect area_px = lab->watch.area_px;
	struct point scale = lab->watch.game_per_output;
	struct point reach_px = {area_px.width / 2 - 1 - depth_game_px / scale.x,
		area_px.height / 2 - 1 - depth_game_px / scale.y};
	bool scrolls = false;
	for (int sign = -1; sign <= 1; sign += 2) {
		lab_hover(lab, point_add(rect_centre(area_px), point_scale(reach_px, sign)));
		lab_do(lab, "sleep %.0f", fmax(DWELL_MS, 1.5 * lab->watch.course.frame_ms));
		struct effect effect = lab_watch(lab);
		scrolls |= effect.kind == EFFECT_SHIFT && point_dot(effect.shift_px, reach_px) * sign < 0;
	}
	return scrolls;
}

void learn_band(struct lab *lab, struct finding *finding) {
	double band_px = lab_setting(lab, "edge.band_px");
	double needed_px = band_px;
	for (size_t i = 0; i < sizeof BANDS_PX / sizeof *BANDS_PX && lab_goes_on(lab); i++) {
		if (BANDS_PX[i] > needed_px) {
			if (!scrolls_at(lab, needed_px)) {
				break;
			}
			needed_px = BANDS_PX[i];
		}
	}
	if (needed_px > band_px) {
		finding_tell(finding, "The edges scroll, none further in than %g pixels.", needed_px);
		finding_set(finding, "edge.band_px", "%g", needed_px);
	}
}
