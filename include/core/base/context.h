/* What every stage of the filter reads, and the way out that they share. */
#pragma once

#include "core/base/event.h"
#include "core/base/facts.h"
#include "core/base/stats.h"

struct context {
	const struct settings *settings;
	struct facts facts;
	struct hints hints;
	uint64_t now_us;
	struct sink sink;
	struct filter_stats stats;
};

/* Under the loupe one finger aims, as it hovers, and several keep their gestures. */
static inline enum mode context_mode(const struct context *context) {
	if (context->facts.own.has_loupe) {
		return MODE_HOVER;
	}
	return context->hints.has_mode ? context->hints.mode : context->settings->touch.mode;
}

static inline bool context_binds(const struct context *context, enum binding binding) {
	return binding_is_live(context->settings, context_mode(context), binding);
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
