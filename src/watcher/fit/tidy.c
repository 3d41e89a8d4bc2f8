#include "watcher/fit/tidy.h"

#include <math.h>

enum { IMAGE_SIDE_PX = 384 };

static const double LEAST_DIALOG = 0.01; // of the picture

/* With the pointer always in one place, no tip or highlight seems to have opened. */
struct image tidy_note(struct experiment *experiment) {
	experiment_hover(experiment, rect_centre(experiment->watch.picture_px));
	return experiment_look(experiment, IMAGE_SIDE_PX);
}

/* The share of the picture that has changed since then, beyond what changes by itself. */
static double lasting_change(struct experiment *experiment, const struct image *before) {
	struct image first = tidy_note(experiment);
	struct image second = experiment_look(experiment, IMAGE_SIDE_PX);
	int count = 0;
	bool are_alike = image_same_size(before, &first) && image_same_size(&first, &second);
	for (int y = 0; are_alike && y < first.height; y++) {
		for (int x = 0; x < first.width; x++) {
			count += image_differs(before, &first, x, y) - 3 * image_differs(&first, &second, x, y);
		}
	}
	double share = count > 0 ? (double)count / (first.width * first.height) : 0;
	image_free(&first);
	image_free(&second);
	return share;
}

static struct motion motion_between(const struct image *before, const struct image *after) {
	struct point middle_px = {after->width / 2.0, after->height / 2.0};
	if (!after->grey || !image_same_size(before, after)) {
		return (struct motion){.kind = MOTION_LOST};
	}
	// A zoom is sought only once the map has changed, or a dialog could pass for one.
	struct motion plain = motion_measure(before, after, middle_px, false);
	return plain.kind == MOTION_STILL ? plain : motion_measure(before, after, middle_px, true);
}

/* Where there was nothing to close, Esc may open a menu of its own, and then it closes that. */
double tidy_up(struct experiment *experiment, const struct image *before) {
	double change = lasting_change(experiment, before);
	struct image unpressed = tidy_note(experiment);
	struct motion motion = motion_between(before, &unpressed);
	// Around a dialog the map stands. Esc may end a game, so it is pressed for no other change.
	if (change >= LEAST_DIALOG && motion.kind == MOTION_STILL) {
		experiment_do(experiment, "key Escape");
		if (lasting_change(experiment, before) > change - LEAST_DIALOG &&
			lasting_change(experiment, &unpressed) > LEAST_DIALOG) {
			experiment_do(experiment, "key Escape");
		}
	}
	image_free(&unpressed);
	// In perspective a map also grows as it comes nearer.
	return 4 * point_length(motion.shift_px) < before->width * fabs(motion.growth) ? motion.growth
																				   : 0;
}
