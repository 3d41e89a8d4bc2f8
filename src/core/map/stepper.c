#include "core/map/stepper.h"

#include <math.h>

#include "core/map/edge.h"

// A recentring click stays within this share of the picture from the centre, clear of panels.
static const double CLICK_REACH = 0.25;
// Of the picture. A map that went on for longer after a fling would seem to drift.
static const double MOST_OWED = 0.5;

static struct point output_per_game(const struct screen *screen) {
	return (struct point){screen->picture_px.width / screen->game_px.width,
		screen->picture_px.height / screen->game_px.height};
}

static struct point step_game_px(const struct context *context) {
	const struct pan_settings *pan = &context->settings->pan;
	struct point scale = output_per_game(&context->facts.screen);
	double guess_px = context_mm_to_px(context, pan->key_step_mm);
	return (struct point){pan->step_px.x > 0 ? pan->step_px.x : guess_px / scale.x,
		pan->step_px.y > 0 ? pan->step_px.y : guess_px / scale.y};
}

/*
 * A step of known length is taken half-way, which keeps the map nearest to the fingers. Any other,
 * and one that turns back, takes a whole step of travel, so that a trembling finger takes none.
 */
static double whole_steps(double travel, double *heading, bool is_known) {
	double steps = is_known && travel * *heading >= 0 ? round(travel) : trunc(travel);
	*heading = steps == 0 ? *heading : copysign(1, steps);
	return steps;
}

struct point stride_take(
	struct stride *stride, struct point output_px, const struct context *context) {
	const struct settings *settings = context->settings;
	struct point scale = output_per_game(&context->facts.screen);
	struct point step_px = point_scale(step_game_px(context), 1 / settings->speed.pan);
	step_px = (struct point){step_px.x * scale.x, step_px.y * scale.y};
	struct point travel_px = point_sub(output_px, stride->taken_px);
	struct point steps = {
		whole_steps(travel_px.x / step_px.x, &stride->heading.x, settings->pan.step_px.x > 0),
		whole_steps(travel_px.y / step_px.y, &stride->heading.y, settings->pan.step_px.y > 0)};
	stride->taken_px =
		point_add(stride->taken_px, (struct point){steps.x * step_px.x, steps.y * step_px.y});
	// The map follows the fingers, so the camera goes the other way.
	return point_scale(steps, settings->pan.invert ? 1 : -1);
}

/* As many of those steps as fit in that share of the picture, and at least one. */
static struct point limit(const struct context *context, struct point steps, double share) {
	struct rect game_px = context->facts.screen.game_px;
	struct point step_px = step_game_px(context);
	double across = fmax(1, floor(share * game_px.width / step_px.x));
	double down = fmax(1, floor(share * game_px.height / step_px.y));
	return (struct point){clamp(steps.x, -across, across), clamp(steps.y, -down, down)};
}

void stepper_add(struct stepper *stepper, struct point steps, uint32_t serial) {
	stepper->owed = limit(stepper->pacer->context, point_add(stepper->owed, steps), MOST_OWED);
	stepper->serial = serial;
}

static void push(struct stepper *stepper, struct step step) {
	step.holder = HOLDER_GESTURE;
	step.serial = stepper->serial;
	pacer_push(stepper->pacer, step);
}

static void tap(struct stepper *stepper, const struct chord *chord, int hold_ms) {
	if (chord->count > 0) {
		push(stepper,
			(struct step){.kind = STEP_PRESS, .chord = *chord, .is_on_frame = hold_ms > 0});
	}
	if (chord->count > 0 && code_is_held(chord->codes[0])) {
		push(stepper, (struct step){.kind = STEP_RELEASE, .chord = *chord, .min_hold_ms = hold_ms});
	}
}

/* Takes one step off the axis that is further behind. */
static enum direction take_direction(struct point *owed) {
	if (fabs(owed->x) >= fabs(owed->y)) {
		bool is_left = owed->x < 0;
		owed->x += is_left ? 1 : -1;
		return is_left ? DIRECTION_LEFT : DIRECTION_RIGHT;
	}
	bool is_up = owed->y < 0;
	owed->y += is_up ? 1 : -1;
	return is_up ? DIRECTION_UP : DIRECTION_DOWN;
}

/* What is clicked comes to the centre, so one click is worth many steps on both axes. */
static void recentre(struct stepper *stepper) {
	const struct context *context = stepper->pacer->context;
	const struct settings *settings = context->settings;
	struct rect game_px = context->facts.screen.game_px;
	struct point steps = limit(context, stepper->owed, CLICK_REACH);
	struct point step_px = step_game_px(context);
	struct point at_px = point_add(point_add(rect_centre(game_px), settings->pan.centre_px),
		(struct point){round(steps.x * step_px.x), round(steps.y * step_px.y)});
	stepper->owed = point_sub(stepper->owed, steps);
	pointer_note_aim(stepper->pacer->pointer);
	push(stepper,
		(struct step){.kind = STEP_MOVE,
			.game_px = rect_clamp(edge_inside(&settings->edge, game_px), at_px)});
	tap(stepper, &settings->pan.button.chord, 0);
}

void stepper_advance(struct stepper *stepper) {
	static const uint16_t notches[] = {[DIRECTION_LEFT] = CODE_WHEEL_LEFT,
		[DIRECTION_RIGHT] = CODE_WHEEL_RIGHT,
		[DIRECTION_UP] = CODE_WHEEL_UP,
		[DIRECTION_DOWN] = CODE_WHEEL_DOWN};
	const struct pan_settings *pan = &stepper->pacer->context->settings->pan;
	while (!point_is_zero(stepper->owed) && pacer_empty(stepper->pacer)) {
		if (pan->style == PAN_RECENTRE) {
			recentre(stepper);
		} else if (pan->style == PAN_WHEEL) {
			tap(stepper, &(struct chord){{notches[take_direction(&stepper->owed)]}, 1}, 0);
		} else if (pan->style == PAN_TAPS) {
			tap(stepper, &pan->keys[take_direction(&stepper->owed)].chord, pan->key_step_ms);
		} else {
			stepper_stop(stepper); // the style has changed since the fingers lifted
		}
	}
}

void stepper_stop(struct stepper *stepper) {
	stepper->owed = (struct point){0, 0};
}
