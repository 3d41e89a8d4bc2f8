/* What zooms, and by how much. */
#include <math.h>
#include <string.h>

#include "ctl/fit/learn.h"
#include "ctl/sight/gauge.h"

struct zoomer {
	const char *in, *out; // as is usual; a game may have them the other way round
};

static struct effect press(struct lab *lab, const char *action) {
	lab_do(lab, "key %s", action);
	return lab_watch_zoom(lab);
}

/* Presses one and then the other, which leaves most things as they were. Returns what they did. */
static struct effect try_zoomer(struct lab *lab, struct zoomer zoomer, struct finding *finding) {
	struct effect in = press(lab, zoomer.in);
	struct effect out = press(lab, zoomer.out);
	if (in.kind == EFFECT_NONE && out.kind != EFFECT_NONE) {
		in = press(lab, zoomer.in); // it was at the end of its range
		if (in.kind == EFFECT_NONE && strcmp(zoomer.in, "plus") == 0) {
			zoomer.in = "equal"; // the same key without Shift
			in = press(lab, zoomer.in);
		}
	} else if (in.kind == EFFECT_ZOOM && out.kind == EFFECT_NONE) {
		out = press(lab, zoomer.out);
	}
	if (in.kind == EFFECT_ZOOM && out.kind == EFFECT_ZOOM && (in.scale > 1) != (out.scale > 1)) {
		double factor = exp(fabs(log(in.scale / out.scale)) / 2);
		const char *grower = in.scale > 1 ? zoomer.in : zoomer.out;
		finding_tell(finding, "Each %s makes the picture %.2f times as large.", grower, factor);
		finding_set(finding, "bind.pinch_out", "%s", grower);
		finding_set(finding, "bind.pinch_in", "%s", in.scale > 1 ? zoomer.out : zoomer.in);
		finding_set(finding, "touch.pinch_step_percent", "%.3g", gauge_pinch_percent(factor));
		finding_set(finding, "speed.zoom", "1");
	}
	return in;
}

bool learn_zoom_by_wheel(struct lab *lab, struct finding *finding) {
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
