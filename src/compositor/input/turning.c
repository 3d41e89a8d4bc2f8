#include "compositor/input/turning.h"

static bool is_allowed(const struct outputs *outputs, int transform) {
	enum turns turns = outputs->settings->output.turns;
	bool is_sideways = transform % 2 == 1;
	bool is_landscape = (outputs->chosen->width >= outputs->chosen->height) != is_sideways;
	return turns == TURNS_ANY || is_landscape == (turns == TURNS_LANDSCAPE);
}

static int wanted_transform(const struct outputs *outputs, int sensed) {
	int present = (int)outputs->chosen->transform;
	if (sensed != TRANSFORM_AUTO && is_allowed(outputs, sensed)) {
		return sensed;
	}
	return is_allowed(outputs, present) ? present : (present + 1) % 4;
}

void turning_follow(struct outputs *outputs, const struct filter *filter, int sensed) {
	// Turning under a finger would throw it across the game.
	if (outputs->settings->output.transform != TRANSFORM_SENSOR || !outputs->chosen ||
		outputs->blank || !filter_idle(filter)) {
		return;
	}
	int wanted = wanted_transform(outputs, sensed);
	if (wanted != outputs->sensor_transform) {
		outputs->sensor_transform = wanted;
		outputs_apply(outputs);
	}
}
