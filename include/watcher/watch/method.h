/* One way to move a map, and what is known of its rate. */
#pragma once

#include <json.h>

#include "core/base/settings.h"
#include "watcher/watch/findings.h"

/* What a method presses. */
enum source {
	SOURCE_NONE,
	SOURCE_LEFT,
	SOURCE_MIDDLE,
	SOURCE_RIGHT,
	SOURCE_ARROWS,
	SOURCE_WASD,
	SOURCE_AS_SET, // something else, which the settings name
};

/* Distances are on the output. */
struct method {
	enum pan_style style;
	enum source source;
	bool invert;
	bool is_proven[2];      // on each axis: the wheel moves a map; a click's step has been measured
	struct point rate;      // the map's pixels for each millisecond, pixel or step; 0: unknown
	struct point centre_px; // as pan.centre_x_px and centre_y_px
};

enum { METHODS_MAX = 10 };

struct methods {
	int count;
	struct method items[METHODS_MAX];
};

/* How the settings' units relate to a method's. */
struct units {
	struct point game_per_output;
	double step_ms;
};

bool method_equal(const struct method *a, const struct method *b);
bool method_drags(const struct method *method);
bool method_holds_button(const struct method *method);
/* Whether it sends only what can be taken back, and so may be tried unasked. */
bool method_is_safe(const struct method *method);

/* Such as "drag:button-right". */
void method_name(const struct method *method, char name[NAME_MAX_BYTES]);

/* `reply` is that to `get`. A rate that nobody has set or learnt is unknown. */
struct method method_in_force(const json_object *reply, struct units units);
/* The settings that make the compositor use it. */
void method_select(const struct method *method, struct units units, struct finding *finding);
/* The same with its rate, for pans that no watcher steers. */
void method_describe(const struct method *method, struct units units, struct finding *finding);

/* Returns NULL if none is equal to it. */
struct method *methods_find(struct methods *methods, const struct method *method);
/* Adds it at the end, unless it is there already or there is no room. */
void methods_add(struct methods *methods, struct method method);
/* The one in force, and then those of fit.methods. */
struct methods methods_agreed(const json_object *reply, struct units units);
/* As fit.methods has them. It leaves out the safe ones, and those that the text has no room or no
 * word for. */
void methods_print(const struct methods *methods, char text[TEXT_MAX_BYTES]);
