#include "core/output/order.h"

static unsigned code_effect(uint16_t code) {
	if (code_is_button(code) || code_is_wheel(code)) {
		return EFFECT_TRIGGER;
	}
	if (code_is_modifier(code)) {
		return EFFECT_MODIFIER;
	}
	return code_is_builtin(code) ? 0 : EFFECT_KEY;
}

unsigned order_effects(const struct step *step, enum mode mode) {
	if (step->kind == STEP_MOVE || step->kind == STEP_SHOVE) {
		return EFFECT_MOTION;
	}
	if (step->holder == HOLDER_STICK || step->holder == HOLDER_CAMERA) {
		return EFFECT_STEERING;
	}
	unsigned effects = 0;
	for (int i = 0; i < step->chord.count; i++) {
		effects |= code_effect(step->chord.codes[i]);
	}
	if (step->holder == HOLDER_GESTURE) {
		effects |= mode == MODE_LOOK ? EFFECT_TRIGGER : EFFECT_AIMED;
	}
	return effects;
}

unsigned order_waits_for(const struct step *step, enum mode mode) {
	const unsigned placed = EFFECT_MOTION | EFFECT_AIMED;
	// In a shooter nothing is selected and then acted on, so keys and the mouse are independent.
	bool points = mode != MODE_LOOK;
	bool presses = step->kind == STEP_PRESS;
	unsigned effects = order_effects(step, mode);
	unsigned waits_for = 0;
	if (effects & EFFECT_MOTION) {
		waits_for |= placed | EFFECT_TRIGGER;
	}
	if (effects & (EFFECT_AIMED | EFFECT_TRIGGER)) {
		waits_for |=
			placed | EFFECT_TRIGGER | EFFECT_MODIFIER | (points ? EFFECT_KEY | EFFECT_STEERING : 0);
	}
	if (effects & EFFECT_MODIFIER) {
		waits_for |= placed | EFFECT_TRIGGER | EFFECT_MODIFIER | EFFECT_KEY;
	}
	if (effects & EFFECT_KEY) {
		waits_for |=
			(points ? placed | EFFECT_TRIGGER : 0) | (presses ? EFFECT_MODIFIER | EFFECT_KEY : 0);
	}
	// Moving the map would take a click's target away. Stopping it waits for nothing.
	if (effects & EFFECT_STEERING && presses) {
		waits_for |= EFFECT_STEERING | (points ? placed : 0);
	}
	return waits_for;
}
