#include "core/input/router.h"

#include <stddef.h>

// The most steps that one touch can queue, notches aside: a drag, then a pan, then parking.
enum { TOUCH_ROOM = 16 };

static int find(const struct router *router, const struct touch *touch) {
	for (int slot = 0; slot < CONTACTS_MAX; slot++) {
		const struct contact *contact = &router->contacts[slot];
		if (contact->route != ROUTE_FREE && contact->id == touch->id &&
			contact->source == touch->source) {
			return slot;
		}
	}
	return -1;
}

const char *contact_route_name(const struct contact *contact) {
	static const char *const names[] = {[ROUTE_GESTURE] = "gesture",
		[ROUTE_CONTROL] = "control",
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

static void announce(
	const struct router *router, const struct contact *contact, enum touch_phase phase) {
	struct touch touch = touch_of(contact, phase);
	context_emit(router->context,
		(struct event){.kind = EVENT_TOUCH,
			.serial = contact->route == ROUTE_GESTURE ? router->machine->serial : 0,
			.name = contact_route_name(contact),
			.route = contact->route,
			.touch = &touch});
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
	for (int slot = 0; slot < CONTACTS_MAX; slot++) {
		if (router->contacts[slot].route == route) {
			return true;
		}
	}
	return false;
}

/* The first finger wakes a blank screen, so those that land with it already find it lit. */
static bool joins_waking(const struct router *router) {
	for (int slot = 0; slot < CONTACTS_MAX && router->context->now_us < router->waking_until_us;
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
		router->contact_count == CONTACTS_MAX) {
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

/* Following a finger */

static void land(struct router *router, const struct touch *touch) {
	struct filter_stats *stats = &router->context->stats;
	const struct control_settings *control = controls_at(router->controls, touch->output_px);
	struct contact contact = {
		.source = touch->source, .id = touch->id, .output_px = touch->output_px};
	if (router->context->facts.focus_loss & FOCUS_LOST_BLANK) {
		router->waking_until_us =
			router->context->now_us + ms_to_us(router->context->settings->touch.multi_tap_ms);
		contact.woke_screen = true;
	} else {
		contact.woke_screen = joins_waking(router);
	}
	contact.route = choose_route(router, &contact, control);
	if (router->contact_count == CONTACTS_MAX) {
		announce(router, &contact, TOUCH_DOWN);
		return;
	}
	stats->fingers++;
	if (contact.route == ROUTE_REFUSED && !any_on_route(router, ROUTE_REFUSED)) {
		stats->refused_gestures++;
	}
	if (contact.route == ROUTE_GESTURE && router->machine->finger_count == 0) {
		router->machine->serial++;
	}

	int slot = 0;
	while (router->contacts[slot].route != ROUTE_FREE) {
		slot++;
	}
	router->contacts[slot] = contact;
	router->contact_count++;
	announce(router, &contact, TOUCH_DOWN);
	if (contact.route == ROUTE_GESTURE) {
		gesture_touch(router->machine, TOUCH_DOWN, slot, touch->output_px);
	} else if (contact.route == ROUTE_CONTROL) {
		controls_land(router->controls, slot, control, touch->output_px);
	} else if (contact.route == ROUTE_OWN_SCREEN) {
		tell_screen(router, &contact, TOUCH_DOWN);
	}
}

static void move(struct router *router, int slot, struct point output_px) {
	struct contact *contact = &router->contacts[slot];
	contact->output_px = output_px;
	announce(router, contact, TOUCH_MOVE);
	if (contact->route == ROUTE_GESTURE) {
		gesture_touch(router->machine, TOUCH_MOVE, slot, output_px);
	} else if (contact->route == ROUTE_CONTROL) {
		controls_move(router->controls, slot, output_px);
	} else if (contact->route == ROUTE_OWN_SCREEN) {
		tell_screen(router, contact, TOUCH_MOVE);
	}
}

/* Takes the finger off its route, by a lift or a cancel. */
static void detach(struct router *router, int slot, enum touch_phase phase) {
	struct contact *contact = &router->contacts[slot];
	enum route route = contact->route;
	contact->route = ROUTE_IGNORED;
	if (route == ROUTE_GESTURE) {
		gesture_touch(router->machine, phase, slot, contact->output_px);
	} else if (route == ROUTE_CONTROL) {
		const char *layer = controls_lift(router->controls, slot, phase == TOUCH_CANCEL);
		if (layer) {
			router_switch_layer(router, layer);
		}
	} else if (route == ROUTE_OWN_SCREEN) {
		tell_screen(router, contact, phase);
	}
}

static void leave(struct router *router, int slot, enum touch_phase phase) {
	if (phase == TOUCH_CANCEL) {
		router->context->stats.cancels++;
	}
	announce(router, &router->contacts[slot], phase);
	detach(router, slot, phase);
	router->contacts[slot].route = ROUTE_FREE;
	router->contact_count--;
}

void router_touch(struct router *router, const struct touch *touch) {
	router->context->stats.touch_events++;
	if (touch->phase == TOUCH_FRAME) {
		enum route route = router->machine->finger_count ? ROUTE_GESTURE : ROUTE_IGNORED;
		announce(router, &(struct contact){.route = route, .source = touch->source}, TOUCH_FRAME);
		gesture_touch(router->machine, TOUCH_FRAME, 0, touch->output_px);
		return;
	}
	int slot = find(router, touch);
	if (slot >= 0 && touch->phase == TOUCH_MOVE) {
		move(router, slot, touch->output_px);
	} else if (slot >= 0) {
		leave(router, slot, touch->phase == TOUCH_UP ? TOUCH_UP : TOUCH_CANCEL);
	}
	if (touch->phase == TOUCH_DOWN) {
		land(router, touch);
	}
}

void router_cancel_source(struct router *router, const void *source) {
	for (int slot = 0; slot < CONTACTS_MAX; slot++) {
		if (router->contacts[slot].route != ROUTE_FREE && router->contacts[slot].source == source) {
			leave(router, slot, TOUCH_CANCEL);
		}
	}
}

void router_drop(struct router *router, enum route route) {
	for (int slot = 0; slot < CONTACTS_MAX; slot++) {
		if (router->contacts[slot].route == route) {
			detach(router, slot, TOUCH_CANCEL);
		}
	}
}

void router_drop_control(struct router *router, const struct control_settings *control) {
	for (int slot = 0; slot < CONTACTS_MAX; slot++) {
		if (router->controls->grips[slot].control == control) {
			detach(router, slot, TOUCH_CANCEL);
		}
	}
	controls_unlatch(router->controls, control);
}

void router_switch_layer(struct router *router, const char *name) {
	router_drop(router, ROUTE_CONTROL);
	controls_enter_layer(router->controls, name);
}
