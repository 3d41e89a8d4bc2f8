#include "core/input/router.h"

#include <stddef.h>

// The most steps that one touch can queue, notches aside: a drag, then a pan, then parking.
enum { TOUCH_ROOM = 16 };

static const double STILL_MM = 1.5; // more than a stuck contact jitters

const char *contact_route_name(const struct contact *contact) {
	static const char *const names[] = {[ROUTE_GESTURE] = "gesture",
		[ROUTE_CONTROL] = "control",
		[ROUTE_EDGE] = "edge",
		[ROUTE_IGNORED] = "ignored",
		[ROUTE_REFUSED] = "refused"};
	return contact->route == ROUTE_OWN_SCREEN ? contact->screen->name : names[contact->route];
}

static struct touch touch_of(const struct contact *contact, enum touch_phase phase) {
	return (struct touch){.phase = phase,
		.source = contact->source,
		.id = contact->id,
		.output_px = contact->output_px};
}

/* Our own screens */

static struct own_screen *screen_taking(const struct router *router, struct point output_px) {
	struct own_screen *screen = router->top_screen;
	while (screen && !screen->takes_finger(screen, output_px, router->context->now_us)) {
		screen = screen->below;
	}
	return screen;
}

bool router_offer_press(const struct router *router, uint16_t code) {
	for (struct own_screen *screen = router->top_screen; screen; screen = screen->below) {
		if (screen->takes_press && screen->takes_press(screen, code, router->context->now_us)) {
			return true;
		}
	}
	return false;
}

static void tell_screen(
	const struct router *router, const struct contact *contact, enum touch_phase phase) {
	struct touch touch = touch_of(contact, phase);
	contact->screen->touch(contact->screen, &touch, router->context->now_us);
}

/* Choosing a route */

static bool can_gesture_at(const struct context *context, struct point output_px) {
	const struct screen *screen = &context->facts.screen;
	struct rect output = {0, 0, screen->output_px.width, screen->output_px.height};
	double border_px = context_mm_to_px(context, context->settings->touch.grip_border_mm);
	enum mode mode = context_mode(context);
	bool bars_count = mode == MODE_TRACKPAD || mode == MODE_LOOK;
	return rect_contains(rect_inset(output, border_px), output_px) &&
		(bars_count || rect_contains(screen->picture_px, output_px));
}

static bool any_on_route(const struct router *router, enum route route) {
	for (int slot = 0; slot < router->slot_end; slot++) {
		if (router->contacts[slot].route == route) {
			return true;
		}
	}
	return false;
}

/* The first finger wakes a blank screen, so those that land with it already find it lit. */
static bool joins_waking(const struct router *router) {
	for (int slot = 0; slot < router->slot_end && router->context->now_us < router->waking_until_us;
		slot++) {
		if (router->contacts[slot].route != ROUTE_FREE && router->contacts[slot].woke_screen) {
			return true;
		}
	}
	return false;
}

static bool game_has_room(const struct router *router, const struct control_settings *control) {
	if (router->context->facts.game_unresponsive) {
		return false;
	}
	if (!control && router->machine->finger_count > 0) {
		return true;
	}
	// Half a refused pan must not become a drag when room appears.
	return pacer_has_room(router->controls->pacer, TOUCH_ROOM) &&
		(control || !any_on_route(router, ROUTE_REFUSED));
}

static enum route choose_route(
	const struct router *router, struct contact *contact, const struct control_settings *control) {
	const struct context *context = router->context;
	if (context->facts.touch_disabled || contact->woke_screen ||
		(router->takes_only_pen && contact->id != PEN_FINGER_ID)) {
		return ROUTE_IGNORED;
	}
	contact->screen = screen_taking(router, contact->output_px);
	if (contact->screen) {
		return ROUTE_OWN_SCREEN;
	}
	if (context->facts.focus_loss || context->now_us < router->controls->guard_until_us ||
		(!control && !can_gesture_at(context, contact->output_px))) {
		return ROUTE_IGNORED;
	}
	if (!game_has_room(router, control)) {
		return ROUTE_REFUSED;
	}
	return control ? ROUTE_CONTROL : ROUTE_GESTURE;
}

/* Our own screens keep their part of the edge, and a pen all of it. */
static bool waits_at_edge(const struct router *router, const struct contact *contact) {
	const struct context *context = router->context;
	const struct gesture_machine *machine = router->machine;
	if (!edge_swipe_can_begin(context, contact->output_px) || context->facts.touch_disabled ||
		contact->woke_screen || router->takes_only_pen) {
		return false;
	}
	bool joins_gesture = (machine->state == STATE_PENDING || machine->state == STATE_TWO_PENDING) &&
		context->now_us < machine->began_us + ms_to_us(context->settings->touch.multi_tap_ms);
	if (contact->route == ROUTE_OWN_SCREEN) {
		return contact->screen->yields_edge;
	}
	return !joins_gesture;
}

static struct contact foresee_past_edge(const struct router *router, const struct touch *touch) {
	struct contact contact = {
		.source = touch->source, .id = touch->id, .output_px = touch->output_px};
	contact.woke_screen =
		router->context->facts.focus_loss & FOCUS_LOST_BLANK || joins_waking(router);
	contact.route = choose_route(router, &contact, controls_at(router->controls, touch->output_px));
	return contact;
}

static struct contact foresee(const struct router *router, const struct touch *touch) {
	struct contact contact = foresee_past_edge(router, touch);
	if (waits_at_edge(router, &contact)) {
		contact.route = ROUTE_EDGE;
	}
	return contact;
}

enum route router_route_for(const struct router *router, const struct touch *landing) {
	return foresee(router, landing).route;
}

struct idle_fingers router_idle_fingers(const struct router *router, const struct touch *touch) {
	struct idle_fingers idle = {
		.landing = touch->phase == TOUCH_DOWN && !route_acts(router_route_for(router, touch))};
	for (int slot = 0; slot < router->slot_end; slot++) {
		enum route route = router->contacts[slot].route;
		idle.in_slot[slot] = route == ROUTE_IGNORED || route == ROUTE_REFUSED;
	}
	return idle;
}

/* Tells watchers of a touch, with the route that its slot has or would get. */
static void announce(const struct router *router, int slot, const struct touch *touch) {
	const struct gesture_machine *machine = router->machine;
	struct contact contact = {.route = ROUTE_IGNORED};
	if (touch->phase == TOUCH_FRAME && machine->finger_count > 0) {
		contact.route = ROUTE_GESTURE;
	} else if (slot < CONTACTS_MAX) {
		bool has_landed = router->contacts[slot].route != ROUTE_FREE;
		contact = has_landed ? router->contacts[slot] : foresee(router, touch);
	}
	// A finger that lifts while it waits at the edge was the game's, or no one's.
	if (touch->phase == TOUCH_UP && router->edge.is_waiting && slot == router->edge.landing.slot) {
		struct touch landing = touch_of(&contact, TOUCH_DOWN);
		contact = foresee_past_edge(router, &landing);
	}
	uint32_t serial = machine->finger_count > 0 ? machine->serial : machine->serial + 1;
	context_emit(router->context,
		(struct event){.kind = EVENT_TOUCH,
			.serial = contact.route == ROUTE_GESTURE || contact.route == ROUTE_EDGE ? serial : 0,
			.name = contact_route_name(&contact),
			.route = contact.route,
			.touch = touch});
}

/* Following a finger */

static struct touch landing_of(const struct contact_event *event) {
	return (struct touch){.source = event->source, .id = event->id, .output_px = event->output_px};
}

static void put_on_route(
	struct router *router, const struct contact_event *event, struct contact contact) {
	struct filter_stats *stats = &router->context->stats;
	if (router->context->facts.focus_loss & FOCUS_LOST_BLANK) {
		router->waking_until_us =
			router->context->now_us + ms_to_us(router->context->settings->touch.multi_tap_ms);
	}
	if (contact.route == ROUTE_REFUSED && !any_on_route(router, ROUTE_REFUSED)) {
		stats->refused_gestures++;
	}
	contact.still_px = contact.output_px;
	contact.still_since_us = router->context->now_us;
	router->contacts[event->slot] = contact;
	if (contact.route == ROUTE_GESTURE) {
		if (router->machine->state ==
			STATE_IDLE) { // the last touch may have ended this very moment
			latches_end_spent(&router->controls->latches);
		}
		gesture_change(router->machine, event);
	} else if (contact.route == ROUTE_CONTROL) {
		controls_land(router->controls, event->slot,
			controls_at(router->controls, event->output_px), event->output_px);
	} else if (contact.route == ROUTE_OWN_SCREEN) {
		tell_screen(router, &contact, TOUCH_DOWN);
	} else if (contact.route == ROUTE_EDGE) {
		router->edge.is_waiting = true;
		router->edge.landing = *event;
		router->edge.swipe = (struct edge_swipe){
			.landing_px = event->output_px, .landed_us = router->context->now_us};
	}
}

static void move(struct router *router, const struct contact_event *event) {
	struct contact *contact = &router->contacts[event->slot];
	contact->output_px = event->output_px;
	if (point_distance(contact->output_px, contact->still_px) >
		context_mm_to_px(router->context, STILL_MM)) {
		contact->still_px = contact->output_px;
		contact->still_since_us = router->context->now_us;
	}
	if (contact->route == ROUTE_GESTURE) {
		gesture_change(router->machine, event);
	} else if (contact->route == ROUTE_CONTROL) {
		controls_move(router->controls, event->slot, event->output_px);
	} else if (contact->route == ROUTE_OWN_SCREEN) {
		tell_screen(router, contact, TOUCH_MOVE);
	}
}

/* The finger that waited at the edge lands where it did, and moves to where it is. */
static void pass_edge(struct router *router) {
	struct contact_event event = router->edge.landing;
	struct point at_px = router->contacts[event.slot].output_px;
	struct touch landing = landing_of(&event);
	router->edge.is_waiting = false;
	event.waited_us += router->context->now_us - router->edge.swipe.landed_us;
	put_on_route(router, &event, foresee_past_edge(router, &landing));
	if (!point_equal(at_px, event.output_px)) {
		event.change = CONTACT_MOVE;
		event.output_px = at_px;
		move(router, &event);
	}
}

void router_advance(struct router *router) {
	if (!router->edge.is_waiting) {
		return;
	}
	struct point at_px = router->contacts[router->edge.landing.slot].output_px;
	enum edge_verdict verdict = edge_swipe_judge(&router->edge.swipe, router->context, at_px);
	if (verdict == EDGE_IS_GAMES) {
		pass_edge(router);
	} else if (verdict == EDGE_CALLS_MENU) {
		router->edge.is_waiting = false;
		context_emit(router->context, (struct event){.kind = EVENT_BUILTIN, .code = CODE_MENU});
	}
}

uint64_t router_deadline(const struct router *router) {
	return router->edge.is_waiting ? edge_swipe_deadline(&router->edge.swipe, router->context)
								   : NEVER;
}

void router_drop_waiting(struct router *router) {
	if (router->edge.is_waiting) {
		router->edge.is_waiting = false;
		router->contacts[router->edge.landing.slot].route = ROUTE_IGNORED;
	}
}

/* A further finger or a lift shows that the one at the edge is no swipe. */
static void settle_edge_before(struct router *router, const struct contact_event *event) {
	bool is_its_own = event->slot == router->edge.landing.slot;
	if (event->change == CONTACT_LAND ||
		(is_its_own && (event->change == CONTACT_FADE || event->change == CONTACT_LIFT))) {
		pass_edge(router);
	} else if (is_its_own &&
		(event->change == CONTACT_CANCEL || event->change == CONTACT_RETRACT)) {
		router_drop_waiting(router);
	}
}

static void land(struct router *router, const struct contact_event *event) {
	struct touch landing = landing_of(event);
	router->context->stats.fingers++;
	router->slot_end = event->slot < router->slot_end ? router->slot_end : event->slot + 1;
	put_on_route(router, event, foresee(router, &landing));
	router->contact_count++;
}

void router_detach(struct router *router, int slot, enum contact_change change) {
	struct contact *contact = &router->contacts[slot];
	enum route route = contact->route;
	contact->route = ROUTE_IGNORED;
	if (route == ROUTE_GESTURE) {
		gesture_change(router->machine, &(struct contact_event){.change = change, .slot = slot});
	} else if (route == ROUTE_CONTROL) {
		const char *layer = controls_lift(router->controls, slot, change != CONTACT_LIFT);
		if (layer) {
			router_switch_layer(router, layer);
		}
	} else if (route == ROUTE_OWN_SCREEN) {
		tell_screen(router, contact, change == CONTACT_LIFT ? TOUCH_UP : TOUCH_CANCEL);
	}
}

void router_change(void *data, const struct contact_event *event) {
	struct router *router = data;
	if (router->edge.is_waiting) {
		settle_edge_before(router, event);
	}
	switch (event->change) {
	case CONTACT_REPORT:
		announce(router, event->slot, event->touch);
		break;
	case CONTACT_LAND:
		land(router, event);
		break;
	case CONTACT_MOVE:
		move(router, event);
		router_advance(router);
		break;
	case CONTACT_FADE:
	case CONTACT_FLICKER:
	case CONTACT_RETURN: // a control simply stays held meanwhile
		if (router->contacts[event->slot].route == ROUTE_GESTURE) {
			gesture_change(router->machine, event);
		}
		break;
	case CONTACT_LIFT:
	case CONTACT_CANCEL:
	case CONTACT_RETRACT:
		router_detach(router, event->slot, event->change);
		router->contacts[event->slot].route = ROUTE_FREE;
		router->contact_count -= router->contacts[event->slot].is_stuck ? 0 : 1;
		break;
	case CONTACT_FRAME:
	case CONTACT_EXPECT:
	case CONTACT_EXPECT_NONE:
		gesture_change(router->machine, event);
		break;
	}
}

void router_drop(struct router *router, enum route route) {
	for (int slot = 0; slot < router->slot_end; slot++) {
		if (router->contacts[slot].route == route) {
			router_detach(router, slot, CONTACT_CANCEL);
		}
	}
	if (route == ROUTE_GESTURE) {
		gesture_stop(router->machine);
	}
}

void router_drop_control(struct router *router, const struct control_settings *control) {
	for (int slot = 0; slot < router->slot_end; slot++) {
		if (router->controls->grips[slot].control == control) {
			router_detach(router, slot, CONTACT_CANCEL);
		}
	}
	controls_unlatch(router->controls, control);
}

void router_switch_layer(struct router *router, const char *name) {
	router_drop(router, ROUTE_CONTROL);
	bool is_keyboard = layer_is_keyboard(router->context->settings, name);
	if (is_keyboard != router->context->facts.own.hides_controls) {
		context_emit(router->context, (struct event){.kind = EVENT_BUILTIN, .code = CODE_KEYBOARD});
	}
	if (!is_keyboard) {
		controls_enter_layer(router->controls, name);
	}
}
