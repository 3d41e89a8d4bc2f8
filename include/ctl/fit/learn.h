/* The experiments. Each leaves the map about where it found it. */
#pragma once

#include "core/base/settings.h"
#include "ctl/fit/findings.h"
#include "ctl/fit/lab.h"

/* Tries out the finding's settings. */
void learn_try(struct lab *lab, const struct finding *finding);

/* cursor.c */

/* What it finds stays in use, since nothing else can be aimed without it. */
void learn_cursor(struct lab *lab, struct finding *finding);

/* edges.c */

struct edges {
	double band_px[DIRECTION_COUNT]; // of the game; 0 for a side that does not scroll
};

struct edges learn_edges(struct lab *lab);
int edges_count(const struct edges *edges);
void edges_describe(const struct edges *edges, bool keys_scroll, struct finding *finding);

/* zoom.c */

/* Returns whether the wheel moves the map instead. */
bool learn_zoom_by_wheel(struct lab *lab, struct finding *finding);
void learn_zoom_by_keys(struct lab *lab, struct finding *finding);

/* pan.c */

/* One way to move the map, as far as it is known. */
struct way {
	enum pan_style style;
	const char *button; // NULL if it needs none
	bool invert;
	struct point rate; // output pixels of the map for each step, millisecond or pixel sent
	int step_ms;
	struct point centre_px; // as pan.centre_x_px and centre_y_px, but on the output
	bool has_effect;        // on the picture, be it the right one or not
	bool has_moved;         // the map, rightly or not
	double error;           // as a share of a pan; INFINITY if it does not work
};

/* Pans with it until the map follows the fingers, or plainly will not. */
struct way learn_pan(struct lab *lab, enum pan_style style, const char *button);
/* A short pan there and back. Timing keys takes long, and is of no use if a drag works. */
bool learn_whether_keys_move(struct lab *lab);
/* For keys that moved the map, but not steadily while they were held. */
struct way learn_taps(struct lab *lab, const struct way *keys);
/* Pans until the map is about where it was found, as far as that was seen. */
void way_bring_back(struct lab *lab, const struct way *way);
void way_describe(const struct lab *lab, const struct way *way, struct finding *finding);
