#include "core/map/bindings.h"

#include <math.h>
#include <stddef.h>

#include "core/map/edge.h"

// The steps of one notch, and of whatever may follow it in the same touch.
enum { NOTCH_ROOM = 8 };
// A trajectory is a nicety, and must leave the queue to the steps of other touches.
enum { TRAJECTORY_ROOM = QUEUE_CAPACITY / 2 };
// Of the game's height: past any dead zone, and still a gentle pace.
static const double JOYSTICK_REACH = 0.1;
// A picture that is enlarged less looks whole, and two fingers would seem not to move the map.
static const double LEAST_ENLARGEMENT = 1.15;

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
		bool pans = bindings_is_panning(bindings) || bindings->camera_has_pointer;
		push(bindings,
			(struct step){.kind = STEP_RELEASE,
				.chord = bindings->held,
				.placed = placed,
				.game_px = aim_click_game_px(&bindings->aim),
				.min_hold_ms = pans ? min_hold_ms : 0});
	}
	bindings->held = (struct chord){0};
}

/* Pointer travel for each pixel of finger travel, in a pan that holds a button. */
static struct point pan_gain(const struct bindings *bindings) {
	const struct pan_settings *pan = &bindings->context->settings->pan;
	double gain = pan->invert ? -pan->gain : pan->gain;
	return (struct point){gain / pan->ratio.x, gain / pan->ratio.y};
}

/* Where the pointer goes for the camera to move that way, or with no heading to stand. */
static struct point camera_place_px(const struct bindings *bindings, struct point heading) {
	struct rect game_px = screen_of(bindings)->game_px;
	struct point aimed_px = aim_hover_game_px(&bindings->aim);
	if (bindings->chase.style != PAN_JOYSTICK) {
		return edge_reach(game_px, aimed_px, heading);
	}
	double reach_px = round(JOYSTICK_REACH * game_px.height);
	struct rect room_px =
		rect_inset(edge_inside(&bindings->context->settings->edge, game_px), reach_px);
	return point_add(rect_clamp(room_px, aimed_px), point_scale(heading, reach_px));
}

static struct point told_heading(const struct bindings *bindings) {
	if (!camera_moves_by_pointer(&bindings->camera)) {
		return camera_held_heading(&bindings->camera);
	}
	struct point at_px = bindings->pacer->pointer->at_px;
	struct point low_px = camera_place_px(bindings, (struct point){-1, -1});
	struct point high_px = camera_place_px(bindings, (struct point){1, 1});
	return (struct point){(at_px.x == high_px.x) - (at_px.x == low_px.x),
		(at_px.y == high_px.y) - (at_px.y == low_px.y)};
}

/* The pointer goes back to the fingers, since the game's band may be wider than ours. */
static void free_pointer(struct bindings *bindings) {
	if (bindings->camera_has_pointer) {
		move_to(bindings, camera_place_px(bindings, (struct point){0, 0}));
		release(bindings, false);
	}
	bindings->camera_has_pointer = false;
}

/* A joystick's button goes down only once there is a way to go, or it would be a click. */
static void point_for_camera(struct bindings *bindings, struct point heading) {
	bool is_joystick = bindings->chase.style == PAN_JOYSTICK;
	if (is_joystick && !bindings->camera_has_pointer) {
		move_to(bindings, camera_place_px(bindings, (struct point){0, 0}));
		press(bindings, &bindings->context->settings->pan.button.chord);
	}
	bindings->camera_has_pointer = true;
	move_to(bindings, camera_place_px(bindings, heading));
	if (point_is_zero(heading) && !(is_joystick && bindings_is_panning(bindings))) {
		free_pointer(bindings);
	}
}

static void stop_sending(struct bindings *bindings) {
	camera_stop(&bindings->camera);
	free_pointer(bindings);
	stepper_stop(&bindings->stepper);
	checked_end_attempt(&bindings->checked);
}

void bindings_stop_map(struct bindings *bindings) {
	stop_sending(bindings);
	chase_end(&bindings->chase, CHASE_OVER);
}

/* Gestures */

static void land(struct bindings *bindings, struct point output_px) {
	enum mode mode = context_mode(bindings->context);
	bindings_stop_map(bindings); // what the finger aims at must not slide away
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

static bool is_pinch(enum binding binding) {
	return binding == BIND_PINCH_OUT || binding == BIND_PINCH_IN;
}

/* Presses a click's chord. A tap that was still held, for a drag to follow, ends first. */
static void press_click(struct bindings *bindings, const struct gesture *gesture) {
	const struct context *context = bindings->context;
	const struct chord *chord = context_chord(context, gesture->binding);
	bool notch = !is_tap(gesture->binding);
	if (is_pinch(gesture->binding) && context_checks_pinch(context)) {
		return;
	}
	release(bindings, false);
	if (notch && code_zooms(chord_last(chord))) {
		double times = 1 + context->settings->touch.pinch_step_percent / 100;
		zoom_scale(&bindings->zoom, context, chord_last(chord) == CODE_ENLARGE ? times : 1 / times,
			gesture->output_px);
		return;
	}
	if (chord->count == 0 || (notch && !pacer_has_room(bindings->pacer, NOTCH_ROOM))) {
		return;
	}
	bindings->binding = gesture->binding;
	if (context_mode(context) != MODE_LOOK) {
		aim_begin(&bindings->aim, gesture->output_px);
		if (code_is_button(chord_last(chord))) {
			move_to(bindings, aim_click_game_px(&bindings->aim));
		} else {
			hover(bindings);
		}
	}
	press(bindings, chord);
}

static enum stroke stroke_for(const struct context *context, uint16_t code) {
	static const enum stroke pan_strokes[] = {[PAN_DRAG] = STROKE_PAN_DRAG,
		[PAN_STEPS] = STROKE_PAN_STEPS,
		[PAN_KEYS] = STROKE_PAN_CAMERA,
		[PAN_EDGES] = STROKE_PAN_CAMERA,
		[PAN_JOYSTICK] = STROKE_PAN_CAMERA,
		[PAN_TAPS] = STROKE_PAN_STEPPER,
		[PAN_WHEEL] = STROKE_PAN_STEPPER,
		[PAN_RECENTRE] = STROKE_PAN_STEPPER};
	if (context_mode(context) == MODE_LOOK) {
		return STROKE_LOOK;
	}
	if (code == CODE_PAN) {
		return pan_strokes[context->settings->pan.style];
	}
	if (code == CODE_HOVER) {
		return STROKE_HOVER;
	}
	return code == CODE_SCROLL ? STROKE_SCROLL : STROKE_DRAG;
}

static void begin(struct bindings *bindings, const struct gesture *gesture, bool may_check) {
	const struct context *context = bindings->context;
	struct chord chord = {0};
	if (context_binds(context, gesture->binding)) {
		chord = *context_chord(context, gesture->binding);
	}
	enum stroke stroke = stroke_for(context, chord_last(&chord));
	may_check &= context->settings->pan.check && stroke != STROKE_LOOK;
	bool scrolls = stroke == STROKE_SCROLL && gesture->binding == BIND_THREE_FINGER_DRAG;
	if (context_moves_picture(context, gesture->binding)) {
		stroke = STROKE_PICTURE;
		chord = (struct chord){0};
	} else if (may_check && (chord_last(&chord) == CODE_PAN || scrolls)) {
		stroke = STROKE_CHECKED;
		chord = (struct chord){0};
	} else if (stroke == STROKE_PAN_DRAG || stroke == STROKE_PAN_STEPS) {
		chord = context->settings->pan.button.chord;
	} else if (code_needs_drag(chord_last(&chord))) {
		chord = (struct chord){0};
	}
	bindings_stop_map(bindings); // a pen begins with no landing
	// A tap's press that still stands becomes this drag's, if it is the same.
	if (!chord_equal(&chord, &bindings->held)) {
		release(bindings, false);
	}
	bindings->binding = gesture->binding;
	bindings->stroke = stroke;
	bindings->has_moved = false;
	if (stroke == STROKE_LOOK) {
		return;
	}
	aim_begin(&bindings->aim, gesture->output_px);
	bindings->swipe = (struct swipe){.origin_px = gesture->output_px};
	bindings->scroll = (struct scroll){.notch_px = gesture->output_px};
	bindings->stride = (struct stride){.taken_px = gesture->output_px};
	if (bindings_is_panning(bindings)) {
		chase_begin(&bindings->chase, scrolls ? CHASE_SCROLL : CHASE_PAN, gesture->output_px,
			gesture->serial);
	} else if (context->settings->pan.check && stroke == STROKE_DRAG &&
		gesture->binding == BIND_DRAG) {
		chase_begin(&bindings->chase, CHASE_DRAG, gesture->output_px, gesture->serial);
	}
	if (stroke == STROKE_CHECKED) {
		checked_begin(&bindings->checked, aim_hover_game_px(&bindings->aim));
	}
	bindings->began_exempt = edge_is_exempt(context, aim_game_px(&bindings->aim));
	if (chord.count > 0 && bindings->held.count == 0) {
		move_to(bindings, aim_click_game_px(&bindings->aim));
		press(bindings, &chord);
	}
}

/* A pen's further switch has no stroke of its own, so it cannot pan or scroll. */
static void hold_beside(struct bindings *bindings, enum binding binding) {
	const struct chord *chord = &bindings->context->settings->bind[binding].chord;
	if (!code_needs_drag(chord_last(chord))) {
		push(bindings, (struct step){.kind = STEP_PRESS, .chord = *chord});
		bindings->held_beside[binding] = *chord;
	}
}

static void unhold_beside(struct bindings *bindings, enum binding binding) {
	struct chord *chord = &bindings->held_beside[binding];
	if (chord->count > 0 && code_is_held(chord->codes[0])) {
		push(bindings, (struct step){.kind = STEP_RELEASE, .chord = *chord});
	}
	*chord = (struct chord){0};
}

static void scroll(struct bindings *bindings, struct point output_px) {
	for (uint16_t code;
		(code = scroll_take_notch(&bindings->scroll, output_px, bindings->context));) {
		if (pacer_has_room(bindings->pacer, NOTCH_ROOM)) {
			hover(bindings);
			press(bindings, &(struct chord){.codes = {code}, .count = 1});
		}
	}
}

/*
 * Some games spend the first motion after a press on noticing the drag, and move the map only by
 * later ones. So a pan's first motion is a single pixel.
 */
static struct point first_pixel(const struct bindings *bindings, struct point travel_px) {
	double reach_px = fmax(fabs(travel_px.x), fabs(travel_px.y));
	if (bindings->has_moved || bindings->held.count == 0 || reach_px <= 1) {
		return (struct point){0, 0};
	}
	return (struct point){round(travel_px.x / reach_px), round(travel_px.y / reach_px)};
}

static void pan_by_drag(struct bindings *bindings, struct point output_px) {
	struct point from_px = aim_hover_game_px(&bindings->aim);
	aim_follow(&bindings->aim, output_px, pan_gain(bindings));
	chase_follow(&bindings->chase, output_px, (struct point){0, 0});
	struct point first_px =
		first_pixel(bindings, point_sub(aim_hover_game_px(&bindings->aim), from_px));
	if (!point_is_zero(first_px)) {
		move_to(bindings, point_add(from_px, first_px));
	}
}

static void push_shove(struct bindings *bindings, struct point step_px) {
	if (!point_is_zero(step_px)) {
		push(bindings, (struct step){.kind = STEP_SHOVE, .game_px = step_px});
	}
}

static void shove(struct bindings *bindings, struct point output_px) {
	const struct screen *screen = screen_of(bindings);
	struct point gain = pan_gain(bindings);
	struct point step_px = swipe_take(&bindings->swipe, output_px,
		(struct point){gain.x * screen->game_px.width / screen->picture_px.width,
			gain.y * screen->game_px.height / screen->picture_px.height});
	struct point first_px = first_pixel(bindings, step_px);
	push_shove(bindings, first_px);
	push_shove(bindings, point_sub(step_px, first_px));
	chase_follow(&bindings->chase, output_px, (struct point){0, 0});
	chase_note_dragged(&bindings->chase);
}

static void pan_by_camera(struct bindings *bindings, struct point output_px) {
	struct point steps = stride_take(&bindings->stride, output_px, bindings->context);
	chase_follow(&bindings->chase, output_px, (struct point){0, 0});
	if (!chase_has_goal(&bindings->chase)) {
		camera_nudge(
			&bindings->camera, point_scale(steps, bindings->context->settings->pan.key_step_ms));
	}
}

static void pan_by_stepper(struct bindings *bindings, struct point output_px) {
	struct point steps = stride_take(&bindings->stride, output_px, bindings->context);
	stepper_add(&bindings->stepper, steps, bindings->serial);
	chase_follow(&bindings->chase, output_px,
		point_scale(steps, bindings->context->settings->pan.invert ? 1 : -1));
}

static void drag(struct bindings *bindings, const struct gesture *gesture) {
	double gain = aim_drag_gain(&bindings->aim, gesture->speed_mm_per_s);
	aim_follow(&bindings->aim, gesture->output_px, (struct point){gain, gain});
	if (bindings->chase.report.phase == CHASE_HELD) {
		chase_follow(&bindings->chase, gesture->output_px,
			point_sub(gesture->output_px, bindings->chase.fingers_px));
	}
	if (context_mode(bindings->context) == MODE_TRACKPAD && !gesture->is_pen) {
		zoom_reveal(&bindings->zoom, bindings->context, aim_game_px(&bindings->aim));
	}
}

static void retrace(struct bindings *bindings, const struct gesture *gesture) {
	if (bindings->stroke == STROKE_DRAG && pacer_has_room(bindings->pacer, TRAJECTORY_ROOM)) {
		drag(bindings, gesture);
		push(bindings,
			(struct step){
				.kind = STEP_MOVE, .game_px = aim_hover_game_px(&bindings->aim), .is_kept = true});
	}
}

static void move(struct bindings *bindings, const struct gesture *gesture) {
	struct point output_px = gesture->output_px;
	switch (bindings->stroke) {
	case STROKE_NONE:
	case STROKE_CHECKED_PINCH:
	case STROKE_ENLARGE:
		break;
	case STROKE_CHECKED:
		chase_follow(&bindings->chase, output_px, (struct point){0, 0});
		break;
	case STROKE_HOVER:
	case STROKE_DRAG: // bindings_advance() takes the pointer to the aim
		drag(bindings, gesture);
		break;
	case STROKE_PAN_DRAG:
		pan_by_drag(bindings, output_px);
		break;
	case STROKE_SCROLL:
		scroll(bindings, output_px);
		break;
	case STROKE_PICTURE:
		zoom_move(&bindings->zoom, bindings->context,
			swipe_take(&bindings->swipe, output_px, (struct point){1, 1}));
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
	case STROKE_PAN_STEPPER:
		pan_by_stepper(bindings, output_px);
		break;
	}
	bindings->has_moved = true;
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
	if (!bindings->camera_has_pointer) {
		release(bindings, carried && completed);
	}
	chase_end(&bindings->chase, CHASE_LIFTED);
	bindings->stroke = STROKE_NONE;
	bindings->began_exempt = false;
	edge_scroll_follow(&bindings->edge_scroll, NULL);
}

/* Checked pinches */

static void enlarge(struct bindings *bindings, double growth) {
	zoom_scale(&bindings->zoom, bindings->context, exp(growth), bindings->chase.report.origin_px);
}

/* The picture makes up for all that the fingers have spread so far. */
static void give_pinch_to_picture(struct bindings *bindings) {
	struct chase_report *report = &bindings->chase.report;
	enlarge(bindings, report->wanted_px.x);
	report->wanted_px.x = 0;
	bindings->stroke = STROKE_ENLARGE; // the filter ends it, if the fingers have lifted
}

/* Once the picture is enlarged, pinches are its own until it is whole again. */
static void begin_pinch(struct bindings *bindings, const struct gesture *gesture) {
	bindings_stop_map(bindings);
	release(bindings, false);
	aim_begin(&bindings->aim, gesture->output_px);
	chase_begin(&bindings->chase, CHASE_PINCH, gesture->output_px, gesture->serial);
	bindings->binding = BIND_PINCH_OUT;
	if (bindings->zoom.factor > 1 || bindings->context->watcher == WATCHER_ABSENT) {
		bindings->stroke = STROKE_ENLARGE;
		chase_end(&bindings->chase, CHASE_OVER);
	} else {
		bindings->stroke = STROKE_CHECKED_PINCH;
		checked_begin(&bindings->checked, aim_hover_game_px(&bindings->aim));
		hover(bindings);
	}
}

static void spread(struct bindings *bindings, const struct gesture *gesture) {
	const struct context *context = bindings->context;
	if (bindings->stroke == STROKE_NONE && context_checks_pinch(context)) {
		begin_pinch(bindings, gesture);
	}
	double growth = gesture->growth * context->settings->speed.zoom;
	if (bindings->stroke == STROKE_ENLARGE) {
		enlarge(bindings, growth);
	} else if (bindings->stroke == STROKE_CHECKED_PINCH) {
		bindings->chase.report.wanted_px.x += growth;
		bindings->chase.has_news = true;
	}
}

void bindings_end_pinch(struct bindings *bindings) {
	if (bindings->stroke == STROKE_ENLARGE && bindings->zoom.factor < LEAST_ENLARGEMENT) {
		bindings->zoom.factor = 1;
	}
	if (bindings->stroke == STROKE_ENLARGE || bindings->stroke == STROKE_CHECKED_PINCH) {
		end(bindings, true);
	}
}

/* The gesture machine's sink */

static bool withdraw(void *data) {
	struct bindings *bindings = data;
	bool withdrawn = pacer_withdraw(bindings->pacer, bindings->serial);
	if (withdrawn) {
		bindings->held = (struct chord){0};
	}
	return withdrawn;
}

static void cancel(struct bindings *bindings) {
	withdraw(bindings);
	bindings_stop_map(bindings);
	end(bindings, false);
}

static void handle(void *data, const struct gesture *gesture) {
	struct bindings *bindings = data;
	bindings->serial = gesture->serial;
	bindings->aim.by_pen = gesture->is_pen;
	switch (gesture->kind) {
	case GESTURE_LAND:
		land(bindings, gesture->output_px);
		break;
	case GESTURE_SLIDE:
		slide(bindings, gesture->output_px);
		break;
	case GESTURE_CLICK:
		press_click(bindings, gesture);
		release(bindings, false);
		break;
	case GESTURE_PRESS:
		press_click(bindings, gesture);
		break;
	case GESTURE_BEGIN:
		begin(bindings, gesture, bindings->context->watcher != WATCHER_ABSENT);
		break;
	case GESTURE_RETRACE:
		retrace(bindings, gesture);
		break;
	case GESTURE_MOVE:
		move(bindings, gesture);
		break;
	case GESTURE_END:
		end(bindings, true);
		break;
	case GESTURE_SPREAD:
		spread(bindings, gesture);
		break;
	case GESTURE_CANCEL:
		cancel(bindings);
		break;
	case GESTURE_HOVER:
		aim_begin(&bindings->aim, gesture->output_px);
		hover(bindings);
		break;
	case GESTURE_HOLD:
		hold_beside(bindings, gesture->binding);
		break;
	case GESTURE_UNHOLD:
		unhold_beside(bindings, gesture->binding);
		break;
	}
}

struct gesture_sink bindings_sink(struct bindings *bindings) {
	return (struct gesture_sink){.handle = handle, .withdraw = withdraw, .data = bindings};
}

/* The watcher */

void bindings_steer(struct bindings *bindings, const struct steering *steering) {
	chase_steer(&bindings->chase, steering);
	if (checked_is_on(&bindings->checked) && steering->serial == bindings->chase.serial) {
		checked_note_goal(&bindings->checked, false);
	}
}

void bindings_lead(struct bindings *bindings, const struct lead *lead) {
	struct chase *chase = &bindings->chase;
	if (!checked_is_on(&bindings->checked) || lead->serial != chase->serial) {
		return;
	}
	bool pans = lead->kind == LEAD_PAN && chase->report.kind == CHASE_PAN;
	switch (lead->kind) {
	case LEAD_PAN:
	case LEAD_WHEEL:
		stop_sending(bindings);
		checked_begin_attempt(
			&bindings->checked, pans ? bindings->context->settings->pan.style : PAN_WHEEL);
		break;
	case LEAD_TEST:
	case LEAD_SEND:
		chase->goal = chase->report.attempt > 0 ? GOAL_FIXED : GOAL_NONE;
		chase->fixed_goal = lead->sent;
		checked_note_goal(&bindings->checked, lead->kind == LEAD_TEST);
		break;
	case LEAD_PICTURE:
		if (chase->report.kind == CHASE_PINCH) {
			give_pinch_to_picture(bindings);
		}
		break;
	case LEAD_DONE:
		bindings_stop_map(bindings);
		break;
	}
}

/* Without its watcher a pinch enlarges the picture, and a pan goes on by the settings alone. */
static void give_up_watcher(struct bindings *bindings) {
	const struct chase *chase = &bindings->chase;
	if (chase->report.kind == CHASE_PINCH) {
		give_pinch_to_picture(bindings);
	}
	if (bindings->stroke == STROKE_CHECKED) {
		struct gesture rest_of_it = {
			.binding = bindings->binding, .output_px = chase->fingers_px, .serial = chase->serial};
		begin(bindings, &rest_of_it, false);
	} else {
		bindings_stop_map(bindings);
	}
}

static bool has_lost_watcher(const struct bindings *bindings) {
	const struct context *context = bindings->context;
	bool has_begun = bindings->chase.report.attempt > 0;
	return checked_is_on(&bindings->checked) &&
		(context->now_us >= checked_deadline(&bindings->checked) ||
			context->watcher == WATCHER_ABSENT ||
			(has_begun && context->watcher == WATCHER_STARTING));
}

/* What is still owed in one style must not be sent in another. */
static void follow_style(struct bindings *bindings) {
	const struct chase *chase = &bindings->chase;
	if (chase->style == bindings->context->settings->pan.style) {
		return;
	}
	if (checked_is_on(&bindings->checked) && chase->style != PAN_WHEEL) {
		stop_sending(bindings);
	} else if (!chase->report.is_checked && chase->report.phase == CHASE_LIFTED) {
		bindings_stop_map(bindings);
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
	if (has_lost_watcher(bindings)) {
		give_up_watcher(bindings);
	}
	follow_style(bindings);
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
	chase_advance(&bindings->chase);
	checked_advance(&bindings->checked);
	camera_advance(&bindings->camera);
	stepper_advance(&bindings->stepper);

	struct point heading = camera_heading(&bindings->camera);
	bool camera_points = camera_moves_by_pointer(&bindings->camera) && !point_is_zero(heading);
	if (scrolling && edge->output == EDGE_POINTER) {
		move_to(bindings, edge_reach(game_px, aimed_px, pushing));
	} else if (bindings->stroke == STROKE_HOVER) {
		move_to(bindings, aim_click_game_px(&bindings->aim));
	} else if (carries_pointer(bindings)) {
		hover(bindings);
	} else if (camera_points || bindings->camera_has_pointer) {
		point_for_camera(bindings, heading);
	} else if (!bindings_hold_button(bindings) && !rect_empty(game_px)) {
		rest(bindings);
	}
	if (bindings->chase.style == PAN_DRAG && !bindings->chase.report.is_checked &&
		point_equal(bindings->pacer->pointer->at_px, aim_hover_game_px(&bindings->aim))) {
		chase_note_dragged(&bindings->chase);
	}
	chase_report(&bindings->chase, told_heading(bindings));
}

void bindings_init(struct bindings *bindings, struct context *context, struct pacer *pacer) {
	*bindings = (struct bindings){.context = context,
		.pacer = pacer,
		.camera.pacer = pacer,
		.chase.camera = &bindings->camera,
		.checked = {.pacer = pacer, .chase = &bindings->chase, .stepper = &bindings->stepper},
		.stepper.pacer = pacer,
		.aim.pacer = pacer,
		.zoom.factor = 1,
		.edge_scroll.context = context};
}

uint64_t bindings_deadline(const struct bindings *bindings) {
	return earlier(checked_deadline(&bindings->checked),
		earlier(camera_deadline(&bindings->camera), edge_scroll_deadline(&bindings->edge_scroll)));
}

bool bindings_hold_button(const struct bindings *bindings) {
	return bindings->held.count > 0 || bindings->checked.held.count > 0;
}

bool bindings_is_panning(const struct bindings *bindings) {
	return bindings->stroke == STROKE_PAN_DRAG || bindings->stroke == STROKE_PAN_STEPS ||
		bindings->stroke == STROKE_PAN_CAMERA || bindings->stroke == STROKE_PAN_STEPPER ||
		bindings->stroke == STROKE_CHECKED;
}

bool bindings_are_changed_by(const struct bindings *bindings, const struct settings *settings) {
	const struct settings *old = bindings->context->settings;
	bool pan_changes = old->pan.style != settings->pan.style ||
		!chord_equal(&old->pan.button.chord, &settings->pan.button.chord);
	return bindings->stroke != STROKE_NONE &&
		(!chord_equal(
			 &old->bind[bindings->binding].chord, &settings->bind[bindings->binding].chord) ||
			(bindings_is_panning(bindings) && pan_changes && bindings->stroke != STROKE_CHECKED));
}
