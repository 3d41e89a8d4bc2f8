/* One way to move a map, as far as it is known, and what a pan teaches of it. */
#pragma once

#include <json.h>

#include "core/base/settings.h"
#include "watcher/sight/helm.h"
#include "watcher/watch/findings.h"

struct means {
	enum pan_style style;
	char button[32];
	const char *const *keys; // left, right, up and down; NULL for those that are set
	bool invert;
	struct point
		rate; // output pixels of the map for each step, millisecond or pixel sent; 0: unknown
	int step_ms;
	struct point centre_px; // as pan.centre_x_px and centre_y_px, but on the output
	bool is_surely_dragged; // it has been tried as a joystick and in steps already
};

// A drag's first guess is short, so that a map that is much faster than its pointer stays in sight.
enum { FIRST_DRAG_RATIO = 2 };

extern const char *const ARROW_KEYS[], *const WASD_KEYS[];

/* From the `settings` of a reply to `get`. */
struct means means_in_force(
	const json_object *settings, struct point game_per_output, double px_per_mm);
bool means_holds_button(const struct means *means);
/* The setting that holds its rate across. */
const char *means_rate_key(const struct means *means);
/* Its settings, without a rate that is unknown. */
void means_describe(
	const struct means *means, struct point game_per_output, struct finding *finding);
struct helm means_helm(const struct means *means);

enum lesson {
	LESSON_NONE,      // the pan showed nothing that could be used
	LESSON_RESTYLED,  // the button is to be used in another style, whose rate is unknown
	LESSON_CORRECTED, // the rate or the direction
	LESSON_FOLLOWED,  // the map followed the fingers, and the rate is refined
};

enum lesson means_refine(struct means *means, const struct reading *reading);
