/* What zooms, and by how much. */
#include <math.h>
#include <string.h>

#include "watcher/fit/learn.h"

struct zoomer {
	const char *in, *out; // as is usual; a game may have them the other way round
};

static struct effect press(struct lab *lab, const char *action) {
	lab_do(lab, "key %s", action);
	return lab_watch_zoom(lab);
}

/* Whether the picture is that much larger than at the start, or nearer to that than to the same. */
static bool is_still_zoomed(const struct lab *lab, const struct image *start, double scale) {
	struct motion motion =
		lab_is_stopped(lab) ? (struct motion){0} : motion_measure_zoom(start, &lab->before);
	return motion.is_known && log(motion.scale) / log(scale) > 0.5;
}

/* Presses one and then the other, which leaves most things as they were. Returns what they did. */
static struct effect try_zoomer(struct lab *lab, struct zoomer zoomer, struct finding *finding) {
	struct image start = image_copy(&lab->before);
	struct effect in = press(lab, zoomer.in);
	struct effect out = press(lab, zoomer.out);
	// Weather can hide what one press did, so the whole is looked at before another is added.
	if (in.kind == EFFECT_NONE && out.kind != EFFECT_NONE &&
		(out.kind != EFFECT_ZOOM || is_still_zoomed(lab, &start, out.scale))) {
		in = press(lab, zoomer.in); // it was at the end of its range
		if (in.kind == EFFECT_NONE && strcmp(zoomer.in, "plus") == 0) {
			zoomer.in = "equal"; // the same key without Shift
			in = press(lab, zoomer.in);
		}
	} else if (in.kind == EFFECT_ZOOM && out.kind == EFFECT_NONE) {
		out = is_still_zoomed(lab, &start, in.scale)
			? press(lab, zoomer.out)
			: (struct effect){.kind = EFFECT_ZOOM, .scale = 1 / in.scale};
	}
	image_free(&start);
	if (in.kind == EFFECT_ZOOM && out.kind == EFFECT_ZOOM && (in.scale > 1) != (out.scale > 1)) {
		finding_of_zoom(finding, zoomer.in, zoomer.out, sqrt(in.scale / out.scale));
	}
	return in;
}

bool learn_zoom_by_wheel(struct lab *lab, struct finding *finding) {
	lab_watch(lab); // with the pointer in the middle, which is what a zoom keeps in place
	return try_zoomer(lab, (struct zoomer){"wheel-up", "wheel-down"}, finding).kind == EFFECT_SHIFT;
}

void learn_zoom_by_keys(struct lab *lab, struct finding *finding) {
	static const struct zoomer usual[] = {
		{"KP_Add", "KP_Subtract"}, {"Prior", "Next"}, {"plus", "minus"}};
	for (size_t i = 0; i < sizeof usual / sizeof *usual && !finding->count && lab_goes_on(lab);
		i++) {
		try_zoomer(lab, usual[i], finding);
	}
}
