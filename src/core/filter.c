#include <stdlib.h>
#include <string.h>

#include "core/input/shortcut.h"
#include "core/input/stuck.h"
#include "core/map/edge.h"
#include "core/stages.h"

static const double ZOOM_PER_PRESS = 2;

/* Notes what concerns the filter itself. It acts later, since a stage is in mid-step. */
static void pass_event_on(void *data, const struct event *event) {
	struct filter *filter = data;
	if (event->kind == EVENT_GESTURE) {
		filter->controls.latches.are_spent = true;
	} else if (event->kind == EVENT_BUILTIN && event->code == CODE_CONTROLS) {
		filter->controls_toggle_due = !filter->controls_toggle_due;
	} else if (event->kind == EVENT_BUILTIN && event->code == CODE_RELEASE_POINTER) {
		filter->pointer_released = !filter->pointer_released;
	} else if (event->kind == EVENT_BUILTIN && code_zooms(event->code)) {
		zoom_scale(&filter->bindings.zoom, &filter->context,
			event->code == CODE_ENLARGE ? ZOOM_PER_PRESS : 1 / ZOOM_PER_PRESS,
			screen_to_output(&filter->context.facts.screen, event->at));
	}
	filter->sink.emit(filter->sink.data, event);
}

/* The way in for every finger, and for a pen's tip that acts as one. */
static void take_touch(void *data, const struct touch *touch) {
	struct filter *filter = data;
	if (touch->phase == TOUCH_DOWN && !bindings_hold_button(&filter->bindings) &&
		router_route_for(&filter->router, touch) != ROUTE_CONTROL) {
		stuck_retire(&filter->router, true);
	}
	mender_touch(&filter->mender, touch, router_idle_fingers(&filter->router, touch));
}

static void take_pen(struct filter *filter, const struct pen_report *report) {
	struct router *router = &filter->router;
	context_emit(&filter->context, (struct event){.kind = EVENT_PEN, .pen = report});
	// Whatever touches the screen as a pen comes near is the hand that holds it.
	if (pen_arrives(&filter->pen, report)) {
		pen_let_go(&filter->pen);
		router->takes_only_pen = true;
		mender_flush(&filter->mender);
		router_drop(router, ROUTE_GESTURE);
		router_drop(router, ROUTE_CONTROL);
	}
	struct touch tip = {.id = PEN_FINGER_ID, .output_px = report->output_px};
	pen_follow(&filter->pen, report, router_route_for(router, &tip) == ROUTE_GESTURE);
	router->takes_only_pen = filter->pen.last.in_range;
}

static void let_go_of_controls(struct filter *filter) {
	router_drop(&filter->router, ROUTE_CONTROL);
	controls_unlatch_all(&filter->controls);
	filter->controls.revision++;
}

static void let_go_of_gestures(struct filter *filter) {
	mender_flush(&filter->mender);
	pen_let_go(&filter->pen);
	router_drop_waiting(&filter->router);
	router_drop(&filter->router, ROUTE_GESTURE);
}

/* Ends what fingers are doing. Clicks that earlier touches earned still go out. */
static void let_go(struct filter *filter) {
	let_go_of_gestures(filter);
	let_go_of_controls(filter);
	bindings_stop_map(&filter->bindings);
}

/* Leaves the game with nothing held, nothing to come, and a camera that stands still. */
static void abandon(struct filter *filter) {
	struct pacer *pacer = &filter->pacer;
	pacer_release_all(pacer);
	mender_abandon(&filter->mender);
	// With the queue empty and nothing held, all that letting go can still send is motion.
	let_go(filter);
	pacer_release_all(pacer);
	if (!rect_empty(filter->context.facts.screen.game_px)) {
		struct point parked_px = edge_park(&filter->context, filter->pointer.at_px);
		pacer_send_now(pacer, (struct step){.kind = STEP_MOVE, .game_px = parked_px});
	}
}

/* Draws every consequence of the present state. */
static void settle(struct filter *filter) {
	pulses_advance(&filter->controls.pulses);
	if (!bindings_hold_button(&filter->bindings)) {
		stuck_retire(&filter->router, false);
	}
	pacer_run(&filter->pacer);
	if (filter->controls_toggle_due) {
		filter->controls_toggle_due = false;
		filter->controls.toggled = !filter->controls.toggled;
		let_go_of_controls(filter);
	}
	if (!gesture_is_pinching(&filter->machine)) {
		bindings_end_pinch(&filter->bindings);
	}
	bindings_advance(&filter->bindings, filter_suppression(filter));
	if (filter->machine.state == STATE_IDLE && filter->bindings.stroke == STROKE_NONE) {
		latches_end_spent(&filter->controls.latches);
	}
}

/* Timeouts that were due come before whatever the caller brings. */
static void catch_up(struct filter *filter, uint64_t now_us) {
	filter->context.now_us = now_us;
	mender_advance(&filter->mender);
	router_advance(&filter->router);
	gesture_advance(&filter->machine);
}

struct filter *filter_create(const struct settings *settings, struct sink sink) {
	struct filter *filter = calloc(1, sizeof *filter);
	if (!filter) {
		return NULL;
	}
	struct context *context = &filter->context;
	memcpy(&filter->settings, settings, settings_used_bytes(settings));
	context->settings = &filter->settings;
	context->sink = (struct sink){.emit = pass_event_on, .data = filter};
	context->facts.focus_loss = FOCUS_LOST_WINDOW;
	filter->sink = sink;
	pointer_init(&filter->pointer, context);
	filter->pacer.context = context;
	filter->pacer.pointer = &filter->pointer;
	controls_init(&filter->controls, context, &filter->pacer);
	filter->router = (struct router){
		.context = context, .machine = &filter->machine, .controls = &filter->controls};
	bindings_init(&filter->bindings, context, &filter->pacer);
	filter->mender = (struct mender){.context = context, .sink = {router_change, &filter->router}};
	filter->pen = (struct pen){.context = context,
		.gestures = bindings_sink(&filter->bindings),
		.touch = take_touch,
		.data = filter,
		.touch_serial = &filter->machine.serial};
	gesture_init(&filter->machine, context, bindings_sink(&filter->bindings));
	controls_enter_layer(&filter->controls, settings->overlay.layer);
	return filter;
}

void filter_destroy(struct filter *filter) {
	free(filter);
}

void filter_add_screen(struct filter *filter, struct own_screen *screen) {
	screen->below = filter->router.top_screen;
	filter->router.top_screen = screen;
}

void filter_advance(struct filter *filter, uint64_t now_us) {
	catch_up(filter, now_us);
	settle(filter);
}

uint64_t filter_deadline(const struct filter *filter) {
	uint64_t routing_us =
		earlier(mender_deadline(&filter->mender), router_deadline(&filter->router));
	if (!bindings_hold_button(&filter->bindings)) {
		routing_us = earlier(routing_us, stuck_deadline(&filter->router));
	}
	routing_us = earlier(routing_us, pulses_deadline(&filter->controls.pulses));
	return earlier(earlier(routing_us, gesture_deadline(&filter->machine)),
		earlier(bindings_deadline(&filter->bindings), pacer_deadline(&filter->pacer)));
}

/* Input */

void filter_touch(struct filter *filter, const struct touch *touch, uint64_t now_us) {
	// A drag's motion has gone out already, and the frame that follows it changes nothing.
	if (touch->phase == TOUCH_FRAME && filter->machine.state == STATE_DRAGGING &&
		now_us < filter->context.now_us + ms_to_us(1)) {
		take_touch(filter, touch);
		return;
	}
	catch_up(filter, now_us);
	if (touch->phase == TOUCH_DOWN && !filter->pen.last.in_range) {
		filter->last_device = POINTED_BY_FINGER;
		filter->pointer_released = false;
	}
	take_touch(filter, touch);
	settle(filter);
}

void filter_pen(struct filter *filter, const struct pen_report *report, uint64_t now_us) {
	catch_up(filter, now_us);
	if (report->in_range) {
		filter->last_device = POINTED_BY_PEN;
		filter->pointer_released = filter->pointer_released && !report->pressed[PEN_TIP];
	}
	take_pen(filter, report);
	settle(filter);
}

void filter_cancel_source(struct filter *filter, const void *source, uint64_t now_us) {
	filter->context.now_us = now_us;
	if (filter->pen.last.in_range && filter->pen.last.source == source) {
		pen_let_go(&filter->pen);
		take_pen(filter, &(struct pen_report){.source = source});
	}
	mender_cancel_source(&filter->mender, source);
	filter_advance(filter, now_us);
}

void filter_device_switch(struct filter *filter, uint16_t code, bool pressed, uint64_t now_us) {
	if (code == 0 || !code_is_held(code)) {
		return;
	}
	catch_up(filter, now_us);
	if (pressed) {
		mender_flush(&filter->mender); // a tap's release must not come after this
	}
	if (pressed && router_offer_press(&filter->router, code)) {
		return;
	}
	uint16_t builtin =
		pressed ? shortcut_match(&filter->settings, filter->held_on_device, code) : 0;
	filter->held_on_device[code] = pressed;
	if (builtin) {
		context_emit(&filter->context, (struct event){.kind = EVENT_BUILTIN, .code = builtin});
	} else if (!pressed || context_game_listens(&filter->context)) {
		if (pressed && code_is_button(code)) {
			filter->pointer_released = false;
		}
		if (!code_is_button(code)) {
			context_emit(&filter->context,
				(struct event){.kind = EVENT_KEYSTROKE, .code = code, .pressed = pressed});
		}
		struct step step = {.kind = pressed ? STEP_PRESS : STEP_RELEASE,
			.holder = HOLDER_DEVICE,
			.chord = {.codes = {code}, .count = 1}};
		// A mouse's button belongs with its motion, which is never held back.
		if (code_is_button(code)) {
			pacer_send_now(&filter->pacer, step);
		} else {
			pacer_push(&filter->pacer, step);
		}
	}
	settle(filter);
}

void filter_mouse_to(struct filter *filter, struct point output_px, uint64_t now_us) {
	filter->context.now_us = now_us;
	filter->last_device = POINTED_BY_MOUSE;
	pointer_mouse_to(&filter->pointer, output_px);
}

void filter_mouse_by(struct filter *filter, const struct mouse_motion *motion, uint64_t now_us) {
	filter->context.now_us = now_us;
	filter->last_device = POINTED_BY_MOUSE;
	pointer_mouse_by(&filter->pointer, motion);
}

void filter_script_chord(
	struct filter *filter, const struct chord *chord, bool pressed, uint64_t now_us) {
	catch_up(filter, now_us);
	mender_flush(&filter->mender);
	if (context_game_listens(&filter->context) || code_is_builtin(chord_last(chord))) {
		pacer_switch(&filter->pacer, HOLDER_SCRIPT, chord, pressed);
	}
	settle(filter);
}

/* Facts */

void filter_set_facts(struct filter *filter, const struct facts *facts, uint64_t now_us) {
	struct context *context = &filter->context;
	struct facts old = context->facts;
	bool listened = context_game_listens(context);
	bool were_shown = controls_shown(&filter->controls);
	context->now_us = now_us;

	// Under the old facts, while the game's window is still known.
	if (listened && (facts->focus_loss || facts->game_unresponsive)) {
		abandon(filter);
		memset(filter->held_on_device, 0, sizeof filter->held_on_device);
	} else if (!size_equal(old.screen.output_px, facts->screen.output_px)) {
		let_go(filter);
	} else if (facts->own.has_loupe != old.own.has_loupe) {
		let_go_of_gestures(filter);
	}
	if (facts->has_gamepad != old.has_gamepad) {
		let_go_of_controls(filter);
	}
	if (facts->own.is_modal && !old.own.is_modal) {
		let_go(filter);
		pacer_let_go(&filter->pacer, HOLDER_DEVICE);
		pacer_let_go(&filter->pacer, HOLDER_SCRIPT);
	}
	context->facts = *facts;
	aim_follow_picture(&filter->bindings.aim, old.screen.picture_px);
	if (!listened && context_game_listens(context)) {
		pacer_resume(&filter->pacer);
	}
	if (were_shown != controls_shown(&filter->controls)) {
		let_go_of_controls(filter);
	}
	filter_advance(filter, now_us);
}

static void end_what_changes(struct filter *filter, const struct settings *settings) {
	const struct settings *old = &filter->settings;
	if (old->touch.mode != settings->touch.mode ||
		bindings_are_changed_by(&filter->bindings, settings)) {
		let_go_of_gestures(filter);
		bindings_stop_map(&filter->bindings);
	}
	for (int i = 0; i < old->control_count; i++) {
		if (i >= settings->control_count ||
			!control_acts_alike(&old->controls[i], &settings->controls[i])) {
			router_drop_control(&filter->router, &old->controls[i]);
		}
	}
}

void filter_set_settings(struct filter *filter, const struct settings *settings, uint64_t now_us) {
	const struct settings *old = &filter->settings;
	bool starts_elsewhere = strcmp(old->overlay.layer, settings->overlay.layer) != 0;
	filter->context.now_us = now_us;
	end_what_changes(filter, settings);
	if (old->overlay.show != settings->overlay.show) {
		let_go_of_controls(filter);
		filter->controls.toggled = false;
	}
	memcpy(&filter->settings, settings, settings_used_bytes(settings));
	if (starts_elsewhere || !layer_exists(settings, filter->controls.layer)) {
		router_switch_layer(&filter->router, settings->overlay.layer);
	}
	filter_advance(filter, now_us);
}

void filter_set_hints(struct filter *filter, const struct hints *hints, uint64_t now_us) {
	struct context *context = &filter->context;
	context->now_us = now_us;
	if (context_mode(context) != (hints->has_mode ? hints->mode : context->settings->touch.mode)) {
		let_go_of_gestures(filter);
	}
	context->hints = *hints;
	filter_advance(filter, now_us);
}

void filter_set_pointer_terms(struct filter *filter, const struct pointer_terms *terms) {
	filter->context.is_pointer_locked = terms->restraint == RESTRAINT_LOCKED;
	pointer_set_terms(&filter->pointer, terms);
}

void filter_pointer_warped(struct filter *filter, struct point game_px) {
	pointer_warped(&filter->pointer, game_px);
}

void filter_restate_pointer(struct filter *filter, uint64_t now_us) {
	filter->context.now_us = now_us;
	pointer_move(&filter->pointer, filter->pointer.at_px);
}

void filter_game_frame(struct filter *filter, uint64_t now_us) {
	filter->context.stats.game_frames++;
	cadence_frame(&filter->pacer.cadence, &filter->context.settings->pacing, now_us);
	filter_advance(filter, now_us);
}

void filter_steer(struct filter *filter, const struct steering *steering, uint64_t now_us) {
	catch_up(filter, now_us);
	bindings_steer(&filter->bindings, steering);
	settle(filter);
}

void filter_lead(struct filter *filter, const struct lead *lead, uint64_t now_us) {
	catch_up(filter, now_us);
	bindings_lead(&filter->bindings, lead);
	settle(filter);
}

void filter_set_watcher(struct filter *filter, enum watcher_presence presence, uint64_t now_us) {
	struct chase *chase = &filter->bindings.chase;
	if (presence != filter->context.watcher) {
		filter->context.watcher = presence;
		chase->has_news |= chase->report.phase != CHASE_OVER;
		filter_advance(filter, now_us);
	}
}

void filter_hold(struct filter *filter, enum hold hold, bool take, uint64_t now_us) {
	if (take || filter->holds[hold] > 0) {
		filter->holds[hold] += take ? 1 : -1;
	}
	filter_advance(filter, now_us);
}

struct zoom filter_zoom(const struct filter *filter) {
	return filter->bindings.zoom;
}

void filter_set_zoom(struct filter *filter, struct zoom zoom) {
	filter->bindings.zoom = zoom;
}

void filter_force_cursor(struct filter *filter, enum presence presence) {
	filter->forced_cursor = presence;
}

void filter_reset_controls(struct filter *filter, uint64_t now_us) {
	catch_up(filter, now_us);
	router_drop(&filter->router, ROUTE_CONTROL);
	filter->controls.toggled = false;
	controls_enter_layer(&filter->controls, filter->context.settings->overlay.layer);
	settle(filter);
}

bool filter_switch_layer(struct filter *filter, const char *name, uint64_t now_us) {
	if (!layer_exists(filter->context.settings, name)) {
		return false;
	}
	catch_up(filter, now_us);
	router_switch_layer(&filter->router, name);
	settle(filter);
	return true;
}
