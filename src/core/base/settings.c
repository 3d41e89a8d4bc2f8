#include "core/base/settings.h"

#include <string.h>

const char *const mode_names[] = {"point", "direct", "hover", "trackpad", "look", NULL};
const char *const presence_names[] = {"auto", "show", "hide", NULL};
const char *const anchor_names[] = {"top-left", "top", "top-right", "left", "centre", "right",
	"bottom-left", "bottom", "bottom-right", NULL};
const char *const menu_item_names[] = {"keyboard", "escape", "magnifier", "controls", "mode",
	"settings", "fit", "legend", "restart", "quit", "volume", "brightness", "battery", "auto",
	NULL};

struct point direction_inwards(enum direction side) {
	static const struct point steps[] = {[DIRECTION_LEFT] = {1, 0},
		[DIRECTION_RIGHT] = {-1, 0},
		[DIRECTION_UP] = {0, 1},
		[DIRECTION_DOWN] = {0, -1}};
	return steps[side];
}

static bool mode_allows(enum mode mode, enum binding binding) {
	bool points = mode == MODE_POINT || mode == MODE_TRACKPAD;
	switch (binding) {
	case BIND_TAP:
		return points || mode == MODE_LOOK;
	case BIND_LONG_PRESS:
	case BIND_HOLD_DRAG:
		return points;
	case BIND_DRAG:
		return mode == MODE_POINT || mode == MODE_DIRECT;
	case BIND_TAP_DRAG:
		return mode == MODE_TRACKPAD;
	case BIND_LIFT_ONE_DRAG:
		return mode == MODE_POINT;
	case BIND_TWO_FINGER_DRAG:
	case BIND_THREE_FINGER_DRAG:
		return points || mode == MODE_HOVER;
	case BIND_PEN_TIP:
		return mode != MODE_LOOK;
	case BIND_PEN_ERASER:
	case BIND_PEN_BUTTON1:
	case BIND_PEN_BUTTON2:
		return true;
	default: // the taps of several fingers, pinch, twist and tilt
		return mode != MODE_DIRECT;
	}
}

bool binding_is_live(const struct settings *settings, enum mode mode, enum binding binding) {
	return settings->bind[binding].chord.count > 0 && mode_allows(mode, binding);
}

bool layer_exists(const struct settings *settings, const char *name) {
	for (int i = 0; i < settings->layer_count; i++) {
		if (strcmp(settings->layers[i].name, name) == 0) {
			return true;
		}
	}
	for (int i = 0; i < settings->control_count; i++) {
		if (strcmp(settings->controls[i].layer, name) == 0) {
			return true;
		}
	}
	return strcmp(name, MAIN_LAYER) == 0;
}

bool control_is_on_layer(const struct control_settings *control, const char *layer) {
	return !control->hidden && strcmp(control->layer, layer) == 0;
}

bool control_acts_alike(const struct control_settings *a, const struct control_settings *b) {
	bool alike = strcmp(a->name, b->name) == 0 && a->type == b->type && a->hidden == b->hidden &&
		strcmp(a->layer, b->layer) == 0 && a->gamepad == b->gamepad &&
		chord_equal(&a->action.chord, &b->action.chord);
	for (enum direction direction = 0; direction < DIRECTION_COUNT; direction++) {
		alike = alike && chord_equal(&a->keys[direction].chord, &b->keys[direction].chord);
	}
	return alike;
}
