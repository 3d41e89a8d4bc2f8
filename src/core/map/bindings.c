#include "core/map/bindings.h"

#include <math.h>
#include <stddef.h>

#include "core/map/edge.h"

// The steps of one notch, and of whatever may follow it in the same touch.
enum { NOTCH_ROOM = 8 };

static const struct screen *screen_of(const struct bindings *bindings) {
	return &bindings->context->facts.screen;
}

static void push(struct bindings *bindings, struct step step) {
	step.holder = HOLDER_GESTURE;
	step.serial = bindings->serial;
	pacer_push(bindings->pacer, step);
}

static void move_to(struct bindings *bindings, struct point game_px) {
	pointer_note_aim(bindings->pacer->pointer);
	push(bindings, (struct step){.kind = STEP_MOVE, .game_px = game_px});
}

static void hover(struct bindings *bindings) {
	move_to(bindings, aim_hover_game_px(&bindings->aim));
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
				.game_px = aim_click_game_px(&bindings->aim),
				.min_hold_ms = bindings_is_panning(bindings) ? min_hold_ms : 0});
	}
	bindings->held = (struct chord){0};
}

static double pan_sign(const struct bindings *bindings) {
	return bindings->context->settings->pan.invert ? -1 : 1;
}

/* Gestures */

static void land(struct bindings *bindings, struct point output_px) {
	enum mode mode = context_mode(bindings->context);
	camera_stop(&bindings->camera); // what the finger aims at must not slide away
	aim_begin(&bindings->aim, output_px);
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
		aim_begin(&bindings->aim, output_px);
		hover(bindings);
	}
}

static bool is_tap(enum binding binding) {
	return binding == BIND_TAP || binding == BIND_LONG_PRESS || binding == BIND_TWO_FINGER_TAP ||
		binding == BIND_THREE_FINGER_TAP;
}

static void click(struct bindings *bindings, const struct gesture *gesture) {
	const struct context *context = bindings->context;
	const struct chord *chord = &context->settings->bind[gesture->binding].chord;
	bool notch = !is_tap(gesture->binding);
	if (chord->count == 0 || (notch && !pacer_has_room(bindings->pacer, NOTCH_ROOM))) {
		return;
	}
	if (context_mode(context) != MODE_LOOK) {
		aim_begin(&bindings->aim, gesture->output_px);
		if (code_is_button(chord_last(chord))) {
			move_to(bindings, aim_click_game_px(&bindings->aim));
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
	bindings->binding = gesture->binding;
	if (context_mode(bindings->context) == MODE_LOOK) {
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
	aim_begin(&bindings->aim, gesture->output_px);
	bindings->swipe = (struct swipe){.origin_px = gesture->output_px};
	bindings->began_exempt = edge_is_exempt(bindings->context, aim_game_px(&bindings->aim));
	if (chord.count > 0) {
		move_to(bindings, aim_click_game_px(&bindings->aim));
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
	const struct context *context = bindings->context;
	bool is_trackpad = context_mode(context) == MODE_TRACKPAD;
	switch (bindings->stroke) {
	case STROKE_NONE:
		break;
	case STROKE_DRAG: // bindings_advance() takes the pointer to the aim
		aim_follow(
			&bindings->aim, output_px, is_trackpad ? context->settings->touch.trackpad_gain : 1);
		break;
	case STROKE_PAN_DRAG:
		aim_follow(&bindings->aim, output_px, pan_sign(bindings));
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
	if (carried && (completed || bindings->held.count > 0) &&
		!edge_scroll_is_on(&bindings->edge_scroll, 0)) {
		hover(bindings);
	}
	release(bindings, carried && completed);
	bindings->stroke = STROKE_NONE;
	bindings->began_exempt = false;
	edge_scroll_follow(&bindings->edge_scroll, NULL);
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

/* The pointer between events */

static void rest(struct bindings *bindings) {
	enum resting_place place = bindings->pacer->pointer->rest;
	struct point at_px = place == REST_AT_CENTRE
		? rect_centre(screen_of(bindings)->game_px)
		: edge_park(bindings->context, pacer_destination(bindings->pacer));
	if (place != REST_ANYWHERE) {
		push(bindings, (struct step){.kind = STEP_MOVE, .game_px = at_px});
	}
}

void bindings_advance(struct bindings *bindings, unsigned suppression) {
	const struct context *context = bindings->context;
	const struct edge_settings *edge = &context->settings->edge;
	struct rect game_px = screen_of(bindings)->game_px;
	struct point aimed_px = aim_game_px(&bindings->aim);
	edge_scroll_follow(&bindings->edge_scroll, bindings->stroke == STROKE_DRAG ? &aimed_px : NULL);
	struct point pushing = bindings->edge_scroll.push;

	bool scrolling = edge_scroll_is_on(&bindings->edge_scroll, suppression);
	if (scrolling && edge->ends_drag) {
		release(bindings, false);
	}
	camera_push(
		&bindings->camera, scrolling && edge->output == EDGE_KEYS ? pushing : (struct point){0, 0});
	camera_advance(&bindings->camera);

	struct point heading = camera_edge_heading(&bindings->camera);
	if (scrolling && edge->output == EDGE_POINTER) {
		move_to(bindings, edge_reach(game_px, aimed_px, pushing));
	} else if (carries_pointer(bindings)) {
		hover(bindings);
	} else if (!point_is_zero(heading)) {
		move_to(bindings, edge_reach(game_px, aim_hover_game_px(&bindings->aim), heading));
	} else if (bindings->held.count == 0 && !rect_empty(game_px)) {
		rest(bindings);
	}
}

void bindings_init(struct bindings *bindings, struct context *context, struct pacer *pacer) {
	*bindings = (struct bindings){.context = context,
		.pacer = pacer,
		.camera.pacer = pacer,
		.aim.pacer = pacer,
		.edge_scroll.context = context};
}

uint64_t bindings_deadline(const struct bindings *bindings) {
	return earlier(
		camera_deadline(&bindings->camera), edge_scroll_deadline(&bindings->edge_scroll));
}

bool bindings_is_panning(const struct bindings *bindings) {
	return bindings->stroke == STROKE_PAN_DRAG || bindings->stroke == STROKE_PAN_STEPS ||
		bindings->stroke == STROKE_PAN_CAMERA;
}

bool bindings_are_changed_by(const struct bindings *bindings, const struct settings *settings) {
	const struct settings *old = bindings->context->settings;
	bool pan_changes = old->pan.style != settings->pan.style ||
		!chord_equal(&old->pan.button.chord, &settings->pan.button.chord);
	return bindings->stroke != STROKE_NONE &&
		(!chord_equal(
			 &old->bind[bindings->binding].chord, &settings->bind[bindings->binding].chord) ||
			(bindings_is_panning(bindings) && pan_changes));
}
