/* Everything that can be read from the filter. All of it is derived here, on demand. */
#include <stddef.h>

#include "core/map/edge.h"
#include "core/stages.h"
#include "core/view.h"

const char *const focus_loss_names[] = {
	"host", "session", "output", "blank", "window", "command", NULL};
const char *const cursor_reason_names[] = {"focus", "forced", "control", "hold", "released",
	"mouse", "pen", "trackpad", "touch", "untouched"};
const char *const suppression_names[] = {
	"pan", "pan-key", "focus", "legend", "menu", "hold", "look", "exempt-drag", NULL};

unsigned filter_suppression(const struct filter *filter) {
	const struct context *context = &filter->context;
	const struct bindings *bindings = &filter->bindings;
	bool held = filter->holds[HOLD_EDGE_SCROLL] > 0;
	return (bindings_is_panning(bindings) ? SUPPRESSED_BY_PAN : 0) |
		(camera_key_is_taken(&bindings->camera) ? SUPPRESSED_BY_PAN_KEY : 0) |
		(context->facts.focus_loss ? SUPPRESSED_BY_FOCUS : 0) |
		(context->facts.legend_open ? SUPPRESSED_BY_LEGEND : 0) |
		(context->facts.menu_open || context->facts.own.is_modal ? SUPPRESSED_BY_MENU : 0) |
		(held ? SUPPRESSED_BY_HOLD : 0) |
		(context_mode(context) == MODE_LOOK ? SUPPRESSED_BY_LOOK : 0) |
		(bindings->began_exempt ? SUPPRESSED_BY_EXEMPT_DRAG : 0);
}

const struct settings *filter_settings(const struct filter *filter) {
	return &filter->settings;
}

const struct facts *filter_facts(const struct filter *filter) {
	return &filter->context.facts;
}

const struct hints *filter_hints(const struct filter *filter) {
	return &filter->context.hints;
}

const struct filter_stats *filter_stats(const struct filter *filter) {
	return &filter->context.stats;
}

struct point filter_pointer(const struct filter *filter) {
	return filter->pointer.at_px;
}

struct point filter_cursor_output_px(const struct filter *filter) {
	return screen_to_output(&filter->context.facts.screen, filter->pointer.cursor_px);
}

enum mode filter_mode(const struct filter *filter) {
	return context_mode(&filter->context);
}

struct filter_status filter_status(const struct filter *filter) {
	const struct context *context = &filter->context;
	unsigned suppression = filter_suppression(filter);
	return (struct filter_status){
		.mode = context_mode(context),
		.gesture = gesture_state_names[filter->machine.state],
		.finger_count = filter->router.contact_count,
		.queued_steps = filter->pacer.count,
		.pointer_game_px = filter_pointer(filter),
		.threshold_px = context_threshold_px(context),
		.band_game_px = edge_band_px(&context->settings->edge),
		.suppression = suppression,
		.edge_scrolling = edge_scroll_is_on(&filter->bindings.edge_scroll, suppression),
		.holds = {filter->holds[HOLD_CURSOR], filter->holds[HOLD_EDGE_SCROLL]},
		.layer = filter->controls.layer,
		.controls_shown = controls_shown(&filter->controls),
		.own = context->facts.own,
		.pen_in_range = filter->pen.last.in_range,
		.has_seen_pen = filter->pen.was_ever_in_range,
	};
}

static struct cursor_state because(enum cursor_reason reason, enum cursor_look look) {
	return (struct cursor_state){.look = look, .reason = reason};
}

static struct cursor_state decide_cursor_look(const struct filter *filter) {
	const struct context *context = &filter->context;
	enum presence forced = filter->forced_cursor != PRESENCE_AUTO ? filter->forced_cursor
																  : context->settings->cursor.force;
	if (context->facts.focus_loss) {
		return because(CURSOR_BY_FOCUS, CURSOR_VISIBLE);
	}
	if (forced != PRESENCE_AUTO) {
		return because(CURSOR_BY_FORCE, forced == PRESENCE_SHOW ? CURSOR_VISIBLE : CURSOR_HIDDEN);
	}
	if (filter->controls.grip_count > 0) {
		return because(CURSOR_BY_CONTROL, CURSOR_HIDDEN);
	}
	if (filter->holds[HOLD_CURSOR] > 0) {
		return because(CURSOR_BY_HOLD, CURSOR_VISIBLE);
	}
	if (filter->pointer_released) {
		return because(CURSOR_BY_RELEASE, CURSOR_VISIBLE);
	}
	if (filter->last_device == POINTED_BY_MOUSE) {
		return because(CURSOR_BY_MOUSE, CURSOR_GAMES_CHOICE);
	}
	if (filter->last_device == POINTED_BY_PEN) {
		return because(CURSOR_BY_PEN, CURSOR_GAMES_CHOICE);
	}
	if (context_mode(context) == MODE_TRACKPAD) {
		return because(CURSOR_BY_TRACKPAD, CURSOR_GAMES_CHOICE);
	}
	if (filter->last_device == POINTED_BY_FINGER) {
		return because(CURSOR_BY_TOUCH,
			context->settings->cursor.show_after_touch ? CURSOR_GAMES_CHOICE : CURSOR_HIDDEN);
	}
	return because(CURSOR_BY_DEFAULT, CURSOR_HIDDEN);
}

struct cursor_state filter_cursor(const struct filter *filter) {
	struct cursor_state state = decide_cursor_look(filter);
	// A menu that holds the cursor needs it to move, too.
	state.free = filter->context.facts.focus_loss || filter->pointer_released ||
		filter->holds[HOLD_CURSOR] > 0;
	return state;
}

bool filter_is_pointed_by_mouse(const struct filter *filter) {
	return filter->last_device == POINTED_BY_MOUSE;
}

bool filter_is_down(const struct filter *filter, uint16_t code) {
	return code_is_held(code) && ledger_count(&filter->pacer.ledger, code) > 0;
}

bool filter_needs_watcher(const struct filter *filter) {
	const struct context *context = &filter->context;
	const struct pan_settings *pan = &context->settings->pan;
	bool has_pair =
		filter->machine.state == STATE_TWO_PENDING && context_mode(context) != MODE_LOOK;
	bool watches_pans = pan->check || pan_style_is_timed(pan->style);
	return checked_is_on(&filter->bindings.checked) ||
		(bindings_is_panning(&filter->bindings) && pan_style_is_timed(pan->style)) ||
		(has_pair && (watches_pans || context_checks_pinch(context)));
}

bool filter_may_drag_map(const struct filter *filter) {
	return filter->context.settings->pan.check && filter->bindings.stroke == STROKE_DRAG;
}

bool filter_drained(const struct filter *filter) {
	const struct camera *camera = &filter->bindings.camera;
	// Keys still owed to a pan are on their way; those of an edge or a glide go on.
	bool goes_on = camera->next_pulse_us != 0 || filter->machine.state == STATE_GLIDING;
	bool awaits_watcher = checked_is_on(&filter->bindings.checked) &&
		filter->bindings.chase.report.phase == CHASE_LIFTED;
	return !awaits_watcher && pacer_empty(&filter->pacer) &&
		mender_deadline(&filter->mender) == NEVER &&
		(goes_on || (camera_deadline(camera) == NEVER && !filter->machine.drag.lags));
}

bool filter_drags_under_lock(const struct filter *filter) {
	return filter->bindings.stroke == STROKE_DRAG && filter->context.is_pointer_locked;
}

bool filter_idle(const struct filter *filter) {
	return filter->router.contact_count == 0 && filter->machine.state == STATE_IDLE &&
		filter_drained(filter) && pacer_settled(&filter->pacer) &&
		pulses_deadline(&filter->controls.pulses) == NEVER;
}

uint32_t filter_controls_revision(const struct filter *filter) {
	return filter->controls.revision;
}

bool filter_wants_controls(const struct filter *filter, const struct facts *facts) {
	return controls_wanted(&filter->controls, facts);
}

enum control_look filter_control_look(const struct filter *filter, int index) {
	return controls_look(&filter->controls, index);
}

int filter_fingers(const struct filter *filter, struct finger_view fingers[CONTACTS_MAX]) {
	int count = 0;
	for (int slot = 0; slot < CONTACTS_MAX; slot++) {
		const struct contact *contact = &filter->router.contacts[slot];
		const struct grip *grip = &filter->controls.grips[slot];
		if (contact->route != ROUTE_FREE) {
			fingers[count++] = (struct finger_view){.output_px = contact->output_px,
				.control = grip->control,
				.landing_px = grip->swipe.origin_px};
		}
	}
	return count;
}

struct ring_view filter_ring(const struct filter *filter) {
	const struct gesture_machine *machine = &filter->machine;
	return (struct ring_view){.active = gesture_awaits_long_press(machine),
		.output_px = machine->fingers[0].landing_px,
		.landed_us = machine->fingers[0].landed_us};
}

struct lens filter_lens(const struct filter *filter) {
	const struct gesture_machine *machine = &filter->machine;
	if (machine->state != STATE_AIMING && !gesture_aims_finely(machine)) {
		return (struct lens){0};
	}
	struct point aim_px =
		machine->state == STATE_AIMING ? gesture_aim_px(machine) : filter->bindings.aim.meant_px;
	return lens_place(&filter->context.facts.screen, machine->fingers[0].output_px, aim_px,
		filter->settings.magnifier.factor);
}
