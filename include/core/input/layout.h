/* Where on-screen controls lie on an output. */
#pragma once

#include "core/base/settings.h"

enum { CONTROL_MIN_MM = 9 };

/* Sticks and look pads are large areas that buttons may lie on top of. */
static inline bool control_is_pad(const struct control_settings *control) {
	return control->type == CONTROL_STICK || control->type == CONTROL_LOOK;
}

/* In whole output pixels. */
struct rect layout_control(const struct control_settings *control, const struct screen *screen);
/* The reverse: sets the control's place, from the anchor that is nearest. */
void layout_place(
	struct control_settings *control, struct rect area_px, const struct screen *screen);
/* What the buttons of a layer leave of the output. The whole of it, if that would be too little. */
struct rect layout_room(
	const struct settings *settings, const char *layer, const struct screen *screen);

/* The item of a radial menu that lies that way, clockwise from the top; -1 near its middle. */
int layout_radial_item(
	const struct control_settings *control, const struct screen *screen, struct point travel_px);

enum layout_fault { LAYOUT_FINE, LAYOUT_OFF_SCREEN, LAYOUT_TOO_SMALL, LAYOUT_OVERLAP };

/* What is wrong with one control. For an overlap, `other` is the earlier control under it. */
enum layout_fault layout_check(const struct settings *settings, int index,
	const struct screen *screen, const struct control_settings **other);
