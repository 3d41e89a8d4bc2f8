#include "core/base/settings.h"

#include <string.h>

const char *const transform_names[] = {"normal", "90", "180", "270", "flipped", "flipped-90",
	"flipped-180", "flipped-270", "auto", "sensor", NULL};
const char *const mode_names[] = {"point", "direct", "hover", "trackpad", "look", NULL};
const char *const presence_names[] = {"auto", "show", "hide", NULL};
const char *const anchor_names[] = {"top-left", "top", "top-right", "left", "centre", "right",
	"bottom-left", "bottom", "bottom-right", NULL};
const char *const control_type_names[] = {
	"button", "latch", "aim", "stick", "look", "dpad", "repeat", "sequence", "radial", NULL};
const char *const menu_item_names[] = {"keyboard", "escape", "magnifier", "controls", "mode",
	"kind", "settings", "fit", "legend", "restart", "quit", "fullscreen", "minimise", "volume",
	"brightness", "battery", "auto", NULL};

struct point direction_inwards(enum direction side) {
	static const struct point steps[] = {[DIRECTION_LEFT] = {1, 0},
		[DIRECTION_RIGHT] = {-1, 0},
		[DIRECTION_UP] = {0, 1},
		[DIRECTION_DOWN] = {0, -1}};
	return steps[side];
}

bool mode_has_gesture(enum mode mode, enum binding binding) {
	bool points = mode == MODE_POINT || mode == MODE_TRACKPAD;
	switch (binding) {
	case BIND_TAP:
		return points || mode == MODE_LOOK;
	case BIND_LONG_PRESS:
	case BIND_HOLD_DRAG:
	case BIND_CANCEL_DRAG:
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
	return settings->bind[binding].chord.count > 0 && mode_has_gesture(mode, binding);
}

bool layer_is_keyboard(const struct settings *settings, const char *name) {
	bool is_keyboard = strcmp(name, "keyboard") == 0;
	for (int i = 0; i < settings->control_count && is_keyboard; i++) {
		is_keyboard = !control_is_on_layer(&settings->controls[i], name);
	}
	return is_keyboard;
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
	return strcmp(name, MAIN_LAYER) == 0 || layer_is_keyboard(settings, name);
}

bool control_is_on_layer(const struct control_settings *control, const char *layer) {
	return !control->hidden && strcmp(control->layer, layer) == 0;
}

int control_item_count(const struct control_settings *control) {
	int count = ITEMS_MAX;
	while (count > 0 && control->items[count - 1].chord.count == 0) {
		count--;
	}
	return count;
}

bool control_acts_alike(const struct control_settings *a, const struct control_settings *b) {
	bool alike = strcmp(a->name, b->name) == 0 && a->type == b->type && a->hidden == b->hidden &&
		strcmp(a->layer, b->layer) == 0 && a->gamepad == b->gamepad &&
		chord_equal(&a->action.chord, &b->action.chord);
	for (enum direction direction = 0; direction < DIRECTION_COUNT; direction++) {
		alike = alike && chord_equal(&a->keys[direction].chord, &b->keys[direction].chord);
	}
	for (int i = 0; i < ITEMS_MAX; i++) {
		alike = alike && chord_equal(&a->items[i].chord, &b->items[i].chord);
	}
	return alike;
}

const struct device_settings *device_settings_for(
	const struct settings *settings, const char *name) {
	static const struct device_settings defaults = {.calibration = {1, 0, 0, 0, 1, 0}};
	for (int i = 0; i < settings->device_count; i++) {
		if (strcasestr(name, settings->devices[i].name)) {
			return &settings->devices[i];
		}
	}
	return &defaults;
}

int output_rank(const struct settings *settings, const char *name) {
	if (settings->output.name[0]) {
		return strcasecmp(settings->output.name, name) == 0;
	}
	bool built_in = strncmp(name, "eDP", 3) == 0 || strncmp(name, "LVDS", 4) == 0 ||
		strncmp(name, "DSI", 3) == 0 || strncmp(name, "DPI", 3) == 0;
	return built_in ? 2 : 1;
}
