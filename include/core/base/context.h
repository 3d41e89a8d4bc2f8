/* What every stage of the filter reads, and the way out that they share. */
#pragma once

#include "core/base/event.h"
#include "core/base/facts.h"
#include "core/base/stats.h"

struct context {
	const struct settings *settings;
	struct facts facts;
	struct hints hints;
	bool is_pointer_locked;
	enum watcher_presence watcher;
	struct chord latched_button; // takes the place of a tap's or a drag's action; may be empty
	uint64_t now_us;
	struct sink sink;
	struct filter_stats stats;
};

/* Under the loupe one finger aims, as it hovers, and several keep their gestures. */
static inline enum mode context_mode(const struct context *context) {
	if (context->facts.own.has_loupe) {
		return MODE_HOVER;
	}
	if (context->hints.has_mode) {
		return context->hints.mode;
	}
	const struct settings *settings = context->settings;
	bool is_in_menus = settings->look.needs_lock && !context->is_pointer_locked;
	return settings->touch.mode == MODE_LOOK && is_in_menus ? MODE_POINT : settings->touch.mode;
}

/* Whether a pinch sends its binding only for as long as the game is seen to zoom by it. */
static inline bool context_checks_pinch(const struct context *context) {
	uint16_t code = chord_last(&context->settings->bind[BIND_PINCH_OUT].chord);
	return context->settings->touch.check_pinch && code != 0 && !code_is_builtin(code) &&
		context_mode(context) != MODE_LOOK;
}

/* Once a pinch has enlarged the picture, two fingers move it, whatever else they are bound to. */
static inline bool context_moves_picture(const struct context *context, enum binding binding) {
	return binding == BIND_TWO_FINGER_DRAG && context->facts.framing.zoom > 1 &&
		(code_zooms(chord_last(&context->settings->bind[BIND_PINCH_OUT].chord)) ||
			context_checks_pinch(context));
}

static inline bool context_binds(const struct context *context, enum binding binding) {
	return binding_is_live(context->settings, context_mode(context), binding) ||
		context_moves_picture(context, binding);
}

static inline const struct chord *context_chord(
	const struct context *context, enum binding binding) {
	bool is_primary = binding == BIND_TAP || binding == BIND_DRAG || binding == BIND_HOLD_DRAG ||
		binding == BIND_TAP_DRAG || binding == BIND_PEN_TIP;
	return is_primary && context->latched_button.count > 0
		? &context->latched_button
		: &context->settings->bind[binding].chord;
}

static inline double context_mm_to_px(const struct context *context, double mm) {
	return mm * context->facts.screen.px_per_mm;
}

static inline double context_threshold_px(const struct context *context) {
	const struct touch_settings *touch = &context->settings->touch;
	double px = context_mm_to_px(context, touch->threshold_mm);
	return px > touch->threshold_min_px ? px : touch->threshold_min_px;
}

static inline bool context_game_listens(const struct context *context) {
	return facts_game_listens(&context->facts);
}

static inline void context_emit(const struct context *context, struct event event) {
	event.time_us = context->now_us;
	context->sink.emit(context->sink.data, &event);
}
