#include "core/base/settings.h"

#include <string.h>

const char *const mode_names[] = {"point", "direct", "hover", "trackpad", "look", NULL};
const char *const presence_names[] = {"auto", "show", "hide", NULL};

static bool mode_allows(enum mode mode, enum binding binding) {
	bool one_finger = binding == BIND_TAP || binding == BIND_LONG_PRESS || binding == BIND_DRAG ||
		binding == BIND_HOLD_DRAG;
	switch (mode) {
	case MODE_POINT:
		return true;
	case MODE_DIRECT:
		return binding == BIND_DRAG;
	case MODE_HOVER:
		return !one_finger;
	case MODE_TRACKPAD:
		return binding != BIND_DRAG;
	case MODE_LOOK:
		return binding == BIND_TAP || (!one_finger && binding != BIND_TWO_FINGER_DRAG);
	}
	return false;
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

bool control_acts_alike(const struct control_settings *a, const struct control_settings *b) {
	bool alike = strcmp(a->name, b->name) == 0 && a->type == b->type &&
		strcmp(a->layer, b->layer) == 0 && chord_equal(&a->action.chord, &b->action.chord);
	for (enum direction direction = 0; direction < DIRECTION_COUNT; direction++) {
		alike = alike && chord_equal(&a->keys[direction].chord, &b->keys[direction].chord);
	}
	return alike;
}
