#include "core/input/pulses.h"

#include <stddef.h>

enum {
	WHEEL_DELAY_MS = 400, // before a wheel's second notch, so that a tap is one
	BACKLOG_MAX = 2,      // of unsent steps; more would go on after the finger has lifted
};

static struct pulse *pulse_of(struct pulses *pulses, const struct control_settings *control) {
	for (int i = 0; i < PULSES_MAX; i++) {
		if (pulses->running[i].control == control) {
			return &pulses->running[i];
		}
	}
	return NULL;
}

static void take_beat(struct pulses *pulses, struct pulse *pulse) {
	const struct control_settings *control = pulse->control;
	bool is_sequence = control->type == CONTROL_SEQUENCE;
	bool presses = pulse->beat % 2 == 0;
	pulse->due_us = pulses->pacer->context->now_us + ms_to_us(control->interval_ms) / 2;
	if (!is_sequence && presses && pulse->beat > 0 && pulses->pacer->count > BACKLOG_MAX) {
		return;
	}
	if (presses) {
		pulse->held = is_sequence ? control->items[pulse->beat / 2].chord : control->action.chord;
	}
	pacer_switch(pulses->pacer, HOLDER_CONTROL, &pulse->held, presses);
	pulse->beat++;
	if (control->type == CONTROL_BUTTON && pulse->beat == 2) {
		pulse->due_us += ms_to_us(WHEEL_DELAY_MS);
	} else if (is_sequence && !presses && pulse->beat >= 2 * control_item_count(control)) {
		pulse->control = NULL;
	}
}

void pulses_start(struct pulses *pulses, const struct control_settings *control) {
	struct pulse *pulse = pulse_of(pulses, NULL);
	if (pulse && !pulse_of(pulses, control)) {
		*pulse = (struct pulse){.control = control};
		take_beat(pulses, pulse);
	}
}

void pulses_stop(struct pulses *pulses, const struct control_settings *control) {
	struct pulse *pulse = pulse_of(pulses, control);
	if (pulse && pulse->beat % 2 == 1) {
		pacer_switch(pulses->pacer, HOLDER_CONTROL, &pulse->held, false);
	}
	if (pulse) {
		pulse->control = NULL;
	}
}

void pulses_advance(struct pulses *pulses) {
	for (struct pulse *pulse = pulses->running; pulse < pulses->running + PULSES_MAX; pulse++) {
		if (pulse->control && pulse->due_us <= pulses->pacer->context->now_us) {
			take_beat(pulses, pulse);
		}
	}
}

uint64_t pulses_deadline(const struct pulses *pulses) {
	uint64_t due_us = NEVER;
	for (int i = 0; i < PULSES_MAX; i++) {
		due_us = earlier(due_us, pulses->running[i].control ? pulses->running[i].due_us : NEVER);
	}
	return due_us;
}
