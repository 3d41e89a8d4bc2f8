/* Line icons, which need no font. */
#pragma once

#include "panel/base/paint.h"

enum icon {
	ICON_NONE,
	ICON_ADD,
	ICON_ADVENTURE,
	ICON_AIM,
	ICON_ARROW_DOWN,
	ICON_ARROW_LEFT,
	ICON_ARROW_RIGHT,
	ICON_ARROW_UP,
	ICON_BACKSPACE,
	ICON_BUTTONS,
	ICON_CARDS,
	ICON_CASTLE,
	ICON_CLOSE,
	ICON_CURSOR,
	ICON_DELETE,
	ICON_DOCK,
	ICON_DONE,
	ICON_DPAD,
	ICON_EDGES,
	ICON_EDIT,
	ICON_ENTER,
	ICON_ESCAPE,
	ICON_FINGER,
	ICON_FLOAT,
	ICON_GAMEPAD,
	ICON_GLOBE,
	ICON_HELP,
	ICON_HIDE,
	ICON_KEYBOARD,
	ICON_KEYS_ARROWS,
	ICON_KEYS_WASD,
	ICON_LABEL,
	ICON_LARGER,
	ICON_LATER,
	ICON_LEARNT,
	ICON_LOUPE,
	ICON_MAGNIFIER,
	ICON_MAP,
	ICON_MARBLE,
	ICON_MOUSE_LEFT,
	ICON_MOUSE_MIDDLE,
	ICON_MOUSE_RIGHT,
	ICON_NEXT,
	ICON_PICTURE,
	ICON_PLATFORMS,
	ICON_POWER,
	ICON_PREVIOUS,
	ICON_RADIAL,
	ICON_REPEAT,
	ICON_RESTART,
	ICON_SEQUENCE,
	ICON_SETTINGS,
	ICON_SHIFT,
	ICON_SMALLER,
	ICON_STICK,
	ICON_SUBTRACT,
	ICON_TRACKPAD,
	ICON_TWIST,
	ICON_UNDO,
};

void paint_icon(
	cairo_t *cairo, enum icon icon, struct point centre, double size_px, struct colour colour);
/* Adds strokes to the path, in the notation that icon.c describes. */
void trace_strokes(cairo_t *cairo, const char *strokes);
/* The one that points the other way, if it points along the line of reading. */
enum icon icon_mirrored(enum icon icon);
