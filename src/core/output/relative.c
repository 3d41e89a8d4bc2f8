#include "core/output/relative.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

// A gain that is a little off adds up, so after this many widths of travel it is found again.
static const double TRUSTED_WIDTHS = 20;
// A sweep goes this many times as far as it needs to, in case the gain is set too high.
static const double SWEEP_MARGIN = 2;

static struct gain_settings gain_now(const struct context *context) {
	const struct settings *settings = context->settings;
	const struct rect *game_px = &context->facts.screen.game_px;
	for (int i = 0; i < settings->gain_count; i++) {
		char size[NAME_MAX_BYTES];
		snprintf(size, sizeof size, "%.0fx%.0f", game_px->width, game_px->height);
		if (strcmp(settings->gains[i].name, size) == 0) {
			return settings->gains[i];
		}
	}
	return (struct gain_settings){.gain = settings->relative.gain};
}

bool relative_is_trusted(const struct relative_cursor *cursor) {
	const struct context *context = cursor->context;
	double still_s = (double)(context->now_us - cursor->moved_us) / 1e6;
	// However short the trust, it outlasts the wait between a move and its click.
	double trust_s = fmax(context->settings->relative.trust_s, 1);
	return cursor->state == CURSOR_KNOWN && still_s < trust_s &&
		rect_equal(cursor->game_px, context->facts.screen.game_px) &&
		point_equal(cursor->gain, gain_now(context).gain) &&
		cursor->travel_px < TRUSTED_WIDTHS * cursor->game_px.width;
}

/* A game that has no lock takes its distances from the pointer's position, which follows the
 * counts. */
static struct pointer_frame frame_for(
	struct relative_cursor *cursor, struct point counts, struct point delta) {
	struct rect game_px = cursor->context->facts.screen.game_px;
	struct point at_px =
		rect_clamp(game_px, point_add((struct point){game_px.x, game_px.y}, counts));
	cursor->counts = counts;
	cursor->moved_us = cursor->context->now_us;
	return (struct pointer_frame){.at_px = at_px,
		.believed_px = at_px,
		.is_repeat = point_is_zero(delta),
		.sends_delta = true,
		.delta = delta,
		.unaccelerated_delta = delta};
}

struct pointer_frame relative_sweep(struct relative_cursor *cursor) {
	cursor->game_px = cursor->context->facts.screen.game_px;
	cursor->gain = gain_now(cursor->context).gain;
	cursor->travel_px = 0;
	struct point across = {ceil(SWEEP_MARGIN * cursor->game_px.width / fmin(1, cursor->gain.x)),
		ceil(SWEEP_MARGIN * cursor->game_px.height / fmin(1, cursor->gain.y))};
	if (cursor->state == CURSOR_IN_FAR_CORNER) {
		cursor->state = CURSOR_IN_NEAR_CORNER;
		return frame_for(cursor, (struct point){0, 0}, point_scale(across, -1));
	}
	cursor->state = CURSOR_IN_FAR_CORNER;
	return frame_for(cursor, across, across);
}

struct pointer_frame relative_move(struct relative_cursor *cursor, struct point game_px) {
	// From the corner each time, so that rounding never adds up. The cursor cannot pass the corner.
	struct point corner_px = point_add(
		(struct point){cursor->game_px.x, cursor->game_px.y}, gain_now(cursor->context).offset_px);
	struct point counts = {round(fmax(0, game_px.x - corner_px.x) / cursor->gain.x),
		round(fmax(0, game_px.y - corner_px.y) / cursor->gain.y)};
	struct point delta = point_sub(counts, cursor->counts);
	cursor->travel_px += hypot(delta.x * cursor->gain.x, delta.y * cursor->gain.y);
	cursor->state = CURSOR_KNOWN;
	return frame_for(cursor, counts, delta);
}
