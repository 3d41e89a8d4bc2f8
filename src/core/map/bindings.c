#include "core/map/bindings.h"

#include <math.h>

#include "core/map/edge.h"

// The steps of one notch, and of whatever may follow it in the same touch.
enum { NOTCH_ROOM = 8 };

static const struct screen *screen_of(const struct bindings *bindings) {
	return &bindings->context->facts.screen;
}

static struct point aim_game_px(const struct bindings *bindings) {
	return screen_to_game(screen_of(bindings), bindings->aim_px);
}

/* Where buttons go down and up: the true point, even in the band. */
static struct point click_game_px(const struct bindings *bindings) {
	double margin_px = bindings->context->settings->edge.click_margin_px;
	return rect_clamp(rect_inset(screen_of(bindings)->game_px, margin_px), aim_game_px(bindings));
}

static void push(struct bindings *bindings, struct step step) {
	step.holder = HOLDER_GESTURE;
	step.serial = bindings->serial;
	pacer_push(bindings->pacer, step);
}

static void move_to(struct bindings *bindings, struct point game_px) {
	bindings->mover = MOVED_BY_FINGER;
	push(bindings, (struct step){.kind = STEP_MOVE, .game_px = game_px});
}

static void hover(struct bindings *bindings) {
	move_to(bindings, edge_park(bindings->context, aim_game_px(bindings)));
}

static void press(struct bindings *bindings, const struct chord *chord) {
	if (chord->count > 0) {
		push(bindings, (struct step){.kind = STEP_PRESS, .chord = *chord});
	}
	bindings->held = code_is_held(chord->codes[0]) ? *chord : (struct chord){0};
}

/* `placed` takes the release to the true point, even in the band. */
static void release(struct bindings *bindings, bool placed) {
	if (bindings->held.count > 0) {
		int min_hold_ms = bindings->context->settings->pan.min_hold_ms;
		push(bindings,
			(struct step){.kind = STEP_RELEASE,
				.chord = bindings->held,
				.placed = placed,
				.game_px = click_game_px(bindings),
				.min_hold_ms = bindings_is_panning(bindings) ? min_hold_ms : 0});
	}
	bindings->held = (struct chord){0};
}

/* Aiming */

/* A trackpad carries on from where it aimed, even into the band, unless the pointer has left. */
static void aim_at(struct bindings *bindings, struct point output_px) {
	struct point pointer_px = pacer_destination(bindings->pacer);
	bindings->finger_px = output_px;
	if (context_mode(bindings->context) != MODE_TRACKPAD) {
		bindings->aim_px = output_px;
	} else if (!point_equal(edge_park(bindings->context, aim_game_px(bindings)), pointer_px)) {
		bindings->aim_px = screen_to_output(screen_of(bindings), pointer_px);
	}
}

static double pan_sign(const struct bindings *bindings) {
	return bindings_is_panning(bindings) && bindings->context->settings->pan.invert ? -1 : 1;
}

static void aim_along(struct bindings *bindings, struct point output_px) {
	const struct context *context = bindings->context;
	struct point travel_px = point_sub(output_px, bindings->finger_px);
	bindings->finger_px = output_px;
	if (context_mode(context) == MODE_TRACKPAD) {
		double gain = bindings_is_panning(bindings) ? pan_sign(bindings)
													: context->settings->touch.trackpad_gain;
		bindings->aim_px = rect_clamp(screen_of(bindings)->picture_px,
			point_add(bindings->aim_px, point_scale(travel_px, gain)));
	} else if (pan_sign(bindings) < 0) {
		bindings->aim_px = point_sub(bindings->aim_px, travel_px);
	} else {
		bindings->aim_px = output_px;
	}
}

/* Gestures */

static void land(struct bindings *bindings, struct point output_px) {
	enum mode mode = context_mode(bindings->context);
	camera_stop(&bindings->camera); // what the finger aims at must not slide away
	aim_at(bindings, output_px);
	bindings->swipe = (struct swipe){.origin_px = output_px};
	if (mode == MODE_POINT || mode == MODE_HOVER) {
		hover(bindings);
	}
}

static void look(struct bindings *bindings, struct point output_px) {
	pacer_send_delta(bindings->pacer, swipe_look(&bindings->swipe, output_px, bindings->context),
		bindings->serial);
}

static void slide(struct bindings *bindings, struct point output_px) {
	enum mode mode = context_mode(bindings->context);
	if (mode == MODE_LOOK) {
		look(bindings, output_px);
	} else if (mode == MODE_HOVER) {
		aim_at(bindings, output_px);
		hover(bindings);
	}
}

static void click(struct bindings *bindings, const struct gesture *gesture) {
	const struct context *context = bindings->context;
	const struct chord *chord = &context->settings->bind[gesture->binding].chord;
	bool notch = gesture->binding >= BIND_PINCH_OUT;
	if (chord->count == 0 || (notch && !pacer_has_room(bindings->pacer, NOTCH_ROOM))) {
		return;
	}
	if (context_mode(context) != MODE_LOOK) {
		aim_at(bindings, gesture->output_px);
		if (code_is_button(chord_last(chord))) {
			move_to(bindings, click_game_px(bindings));
		} else {
			hover(bindings);
		}
	}
	press(bindings, chord);
	release(bindings, false);
}

static void begin(struct bindings *bindings, const struct gesture *gesture) {
	static const enum stroke pan_strokes[] = {[PAN_DRAG] = STROKE_PAN_DRAG,
		[PAN_STEPS] = STROKE_PAN_STEPS,
		[PAN_KEYS] = STROKE_PAN_CAMERA,
		[PAN_EDGES] = STROKE_PAN_CAMERA};
	const struct settings *settings = bindings->context->settings;
	enum mode mode = context_mode(bindings->context);
	if (mode == MODE_LOOK) {
		bindings->stroke = STROKE_LOOK;
		return;
	}
	struct chord chord = {0};
	if (context_binds(bindings->context, gesture->binding)) {
		chord = settings->bind[gesture->binding].chord;
	}
	bindings->stroke = STROKE_DRAG;
	if (chord_last(&chord) == CODE_PAN) {
		bindings->stroke = pan_strokes[settings->pan.style];
		chord =
			bindings->stroke == STROKE_PAN_CAMERA ? (struct chord){0} : settings->pan.button.chord;
	}
	aim_at(bindings, gesture->output_px);
	bindings->swipe = (struct swipe){.origin_px = gesture->output_px};
	bindings->began_exempt = edge_is_exempt(bindings->context, aim_game_px(bindings));
	if (chord.count > 0) {
		move_to(bindings, click_game_px(bindings));
		press(bindings, &chord);
	}
}

static void shove(struct bindings *bindings, struct point output_px) {
	const struct screen *screen = screen_of(bindings);
	struct point game_per_output = {screen->game_px.width / screen->picture_px.width,
		screen->game_px.height / screen->picture_px.height};
	struct point step_px =
		swipe_take(&bindings->swipe, output_px, point_scale(game_per_output, pan_sign(bindings)));
	if (!point_is_zero(step_px)) {
		push(bindings, (struct step){.kind = STEP_SHOVE, .game_px = step_px});
	}
}

/* The map follows the fingers, so the camera goes the other way. */
static void pan_by_camera(struct bindings *bindings, struct point output_px) {
	const struct settings *settings = bindings->context->settings;
	double step_px =
		context_mm_to_px(bindings->context, settings->pan.key_step_mm) / settings->speed.pan;
	struct point *last_px = &bindings->swipe.origin_px;
	// Whole steps from the last one, so that a trembling finger presses nothing.
	struct point steps = {
		trunc((output_px.x - last_px->x) / step_px), trunc((output_px.y - last_px->y) / step_px)};
	*last_px = point_add(*last_px, point_scale(steps, step_px));
	camera_nudge(
		&bindings->camera, point_scale(steps, -pan_sign(bindings) * settings->pan.key_step_ms));
}

static void move(struct bindings *bindings, struct point output_px) {
	switch (bindings->stroke) {
	case STROKE_NONE:
		break;
	case STROKE_DRAG:
	case STROKE_PAN_DRAG:
		aim_along(bindings, output_px); // bindings_advance() takes the pointer there
		break;
	case STROKE_LOOK:
		look(bindings, output_px);
		break;
	case STROKE_PAN_STEPS:
		shove(bindings, output_px);
		break;
	case STROKE_PAN_CAMERA:
		pan_by_camera(bindings, output_px);
		break;
	}
}

static bool carries_pointer(const struct bindings *bindings) {
	return bindings->stroke == STROKE_DRAG || bindings->stroke == STROKE_PAN_DRAG;
}

static void end(struct bindings *bindings, bool completed) {
	bool carried = carries_pointer(bindings);
	// A flick's motion must come before its release; one at an edge is already where it should be.
	if (carried && (completed || bindings->held.count > 0) && !bindings_is_scrolling(bindings, 0)) {
		hover(bindings);
	}
	release(bindings, carried && completed);
	bindings->stroke = STROKE_NONE;
	bindings->began_exempt = false;
	bindings->in_band_since_us = NEVER;
}

static void cancel(struct bindings *bindings) {
	if (pacer_withdraw(bindings->pacer, bindings->serial)) {
		bindings->held = (struct chord){0};
	}
	camera_stop(&bindings->camera);
	end(bindings, false);
}

void bindings_handle(void *data, const struct gesture *gesture) {
	struct bindings *bindings = data;
	bindings->serial = gesture->serial;
	switch (gesture->kind) {
	case GESTURE_LAND:
		land(bindings, gesture->output_px);
		break;
	case GESTURE_SLIDE:
		slide(bindings, gesture->output_px);
		break;
	case GESTURE_CLICK:
		click(bindings, gesture);
		break;
	case GESTURE_BEGIN:
		begin(bindings, gesture);
		break;
	case GESTURE_MOVE:
		move(bindings, gesture->output_px);
		break;
	case GESTURE_END:
		end(bindings, true);
		break;
	case GESTURE_CANCEL:
		cancel(bindings);
		break;
	}
}

/* Edges */

static struct point drag_push(const struct bindings *bindings) {
	const struct context *context = bindings->context;
	struct point at_px = aim_game_px(bindings);
	if (bindings->stroke != STROKE_DRAG || point_equal(edge_park(context, at_px), at_px)) {
		return (struct point){0, 0};
	}
	return edge_push(&context->settings->edge, screen_of(bindings)->game_px, at_px);
}

static uint64_t dwell_end_us(const struct bindings *bindings) {
	const struct edge_settings *edge = &bindings->context->settings->edge;
	if (bindings->in_band_since_us == NEVER || edge->output == EDGE_OFF) {
		return NEVER;
	}
	return bindings->in_band_since_us + ms_to_us(edge->dwell_ms);
}

/* Between strokes the pointer rests outside the band, unless a mouse or a swipe put it there. */
static void rest(struct bindings *bindings) {
	struct point at_px = bindings->mover == MOVED_BY_NOBODY
		? rect_centre(screen_of(bindings)->game_px)
		: edge_park(bindings->context, pacer_destination(bindings->pacer));
	if (bindings->mover != MOVED_BY_OTHER) {
		push(bindings, (struct step){.kind = STEP_MOVE, .game_px = at_px});
	}
}

void bindings_advance(struct bindings *bindings, unsigned suppression) {
	const struct context *context = bindings->context;
	const struct edge_settings *edge = &context->settings->edge;
	struct rect game_px = screen_of(bindings)->game_px;
	struct point pushing = drag_push(bindings);
	bindings->in_band_since_us =
		point_is_zero(pushing) ? NEVER : earlier(bindings->in_band_since_us, context->now_us);

	bool scrolling = bindings_is_scrolling(bindings, suppression);
	if (scrolling && edge->ends_drag) {
		release(bindings, false);
	}
	camera_push(
		&bindings->camera, scrolling && edge->output == EDGE_KEYS ? pushing : (struct point){0, 0});
	camera_advance(&bindings->camera);

	struct point heading = camera_edge_heading(&bindings->camera);
	if (scrolling && edge->output == EDGE_POINTER) {
		move_to(bindings, edge_reach(game_px, aim_game_px(bindings), pushing));
	} else if (carries_pointer(bindings)) {
		hover(bindings);
	} else if (!point_is_zero(heading)) {
		move_to(bindings, edge_reach(game_px, edge_park(context, aim_game_px(bindings)), heading));
	} else if (bindings->held.count == 0 && !rect_empty(game_px)) {
		rest(bindings);
	}
}

void bindings_init(struct bindings *bindings, struct context *context, struct pacer *pacer) {
	*bindings = (struct bindings){
		.context = context, .pacer = pacer, .camera.pacer = pacer, .in_band_since_us = NEVER};
}

uint64_t bindings_deadline(const struct bindings *bindings) {
	uint64_t dwell_us = dwell_end_us(bindings);
	return earlier(camera_deadline(&bindings->camera),
		dwell_us > bindings->context->now_us ? dwell_us : NEVER);
}

bool bindings_is_panning(const struct bindings *bindings) {
	return bindings->stroke >= STROKE_PAN_DRAG;
}

bool bindings_is_scrolling(const struct bindings *bindings, unsigned suppression) {
	return !suppression && bindings->context->now_us >= dwell_end_us(bindings);
}
