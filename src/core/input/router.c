#include "core/input/router.h"

#include <stddef.h>

#include "core/input/layout.h"

const char *const route_names[] = {
	"free", "gesture", "control", "legend", "restart", "ignored", "refused", NULL};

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

static void announce(const struct router *router, const struct touch *touch, enum route route) {
	context_emit(router->context,
		(struct event){.kind = EVENT_TOUCH,
			.serial = route == ROUTE_GESTURE ? router->machine->serial : 0,
			.name = route_names[route],
			.touch = touch});
}

bool router_restart_listens(const struct router *router) {
	const struct facts *facts = &router->context->facts;
	return facts->restart_offered && !(facts->focus_loss & FOCUS_LOST_BLANK) &&
		router->context->now_us >= router->restart_deaf_until_us;
}

static bool on_restart_button(const struct router *router, struct point output_px) {
	return router_restart_listens(router) &&
		rect_contains(layout_restart_button(&router->context->facts.screen), output_px);
}

static bool can_gesture_at(const struct context *context, struct point output_px) {
	const struct screen *screen = &context->facts.screen;
	struct rect output = {0, 0, screen->output_px.width, screen->output_px.height};
	double border_px = context_mm_to_px(context, context->settings->touch.grip_border_mm);
	enum mode mode = context_mode(context);
	bool bars_count = mode == MODE_TRACKPAD || mode == MODE_LOOK;
	return rect_contains(rect_inset(output, border_px), output_px) &&
		(bars_count || rect_contains(screen->picture_px, output_px));
}

static enum route choose_route(
	const struct router *router, struct point output_px, const struct control_settings *control) {
	const struct context *context = router->context;
	if (context->facts.touch_disabled) {
		return ROUTE_IGNORED;
	}
	if (on_restart_button(router, output_px)) {
		return ROUTE_RESTART;
	}
	if (context->facts.focus_loss || context->now_us < router->controls->guard_until_us) {
		return ROUTE_IGNORED;
	}
	if (context->facts.legend_open) {
		return ROUTE_LEGEND;
	}
	if (!control && !can_gesture_at(context, output_px)) {
		return ROUTE_IGNORED;
	}
	bool joins_gesture = !control && router->machine->finger_count > 0;
	if (context->facts.game_unresponsive ||
		(!joins_gesture && !pacer_has_room(router->controls->pacer, TOUCH_ROOM))) {
		return ROUTE_REFUSED;
	}
	return control ? ROUTE_CONTROL : ROUTE_GESTURE;
}

static bool any_on_route(const struct router *router, enum route route) {
	for (int slot = 0; slot < CONTACTS_MAX; slot++) {
		if (router->contacts[slot].route == route) {
			return true;
		}
	}
	return false;
}

static void land(struct router *router, const struct touch *touch) {
	struct filter_stats *stats = &router->context->stats;
	if (router->contact_count == CONTACTS_MAX) {
		announce(router, touch, ROUTE_IGNORED);
		return;
	}
	const struct control_settings *control = controls_at(router->controls, touch->output_px);
	enum route route = choose_route(router, touch->output_px, control);
	// Half a refused pan must not become a drag when room appears.
	if (route == ROUTE_GESTURE && router->machine->finger_count == 0 &&
		any_on_route(router, ROUTE_REFUSED)) {
		route = ROUTE_REFUSED;
	}
	stats->fingers++;
	stats->refused_gestures += route == ROUTE_REFUSED && !any_on_route(router, ROUTE_REFUSED);
	router->machine->serial += route == ROUTE_GESTURE && router->machine->finger_count == 0;

	int slot = 0;
	while (router->contacts[slot].route != ROUTE_FREE) {
		slot++;
	}
	router->contacts[slot] = (struct contact){route, touch->source, touch->id, touch->output_px};
	router->contact_count++;
	announce(router, touch, route);
	if (route == ROUTE_GESTURE) {
		gesture_touch(router->machine, TOUCH_DOWN, slot, touch->output_px);
	} else if (route == ROUTE_CONTROL) {
		controls_land(router->controls, slot, control, touch->output_px);
	}
}

static void move(struct router *router, int slot, const struct touch *touch) {
	struct contact *contact = &router->contacts[slot];
	contact->output_px = touch->output_px;
	announce(router, touch, contact->route);
	if (contact->route == ROUTE_GESTURE) {
		gesture_touch(router->machine, TOUCH_MOVE, slot, touch->output_px);
	} else if (contact->route == ROUTE_CONTROL) {
		controls_move(router->controls, slot, touch->output_px);
	}
}

/* Takes the finger off its route, by a lift or a cancel. */
static void detach(struct router *router, int slot, enum touch_phase phase) {
	struct contact *contact = &router->contacts[slot];
	enum route route = contact->route;
	bool lifted = phase == TOUCH_UP;
	contact->route = ROUTE_IGNORED;
	if (route == ROUTE_GESTURE) {
		gesture_touch(router->machine, phase, slot, contact->output_px);
	} else if (route == ROUTE_CONTROL) {
		const char *layer = controls_lift(router->controls, slot, !lifted);
		if (layer) {
			router_switch_layer(router, layer);
		}
	} else if (lifted && route == ROUTE_LEGEND && router->context->facts.legend_open) {
		context_emit(router->context, (struct event){.kind = EVENT_BUILTIN, .code = CODE_LEGEND});
	} else if (lifted && route == ROUTE_RESTART && on_restart_button(router, contact->output_px)) {
		context_emit(router->context, (struct event){.kind = EVENT_BUILTIN, .code = CODE_RESTART});
	}
}

static void leave(struct router *router, int slot, enum touch_phase phase) {
	struct contact *contact = &router->contacts[slot];
	router->context->stats.cancels += phase == TOUCH_CANCEL;
	announce(router, &(struct touch){phase, contact->source, contact->id, contact->output_px},
		contact->route);
	detach(router, slot, phase);
	contact->route = ROUTE_FREE;
	router->contact_count--;
}

void router_touch(struct router *router, const struct touch *touch) {
	router->context->stats.touch_events++;
	if (touch->phase == TOUCH_FRAME) {
		announce(router, touch, router->machine->finger_count ? ROUTE_GESTURE : ROUTE_IGNORED);
		gesture_touch(router->machine, TOUCH_FRAME, 0, touch->output_px);
		return;
	}
	int slot = find(router, touch);
	if (slot >= 0 && touch->phase == TOUCH_MOVE) {
		move(router, slot, touch);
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

void router_switch_layer(struct router *router, const char *name) {
	router_drop(router, ROUTE_CONTROL);
	controls_enter_layer(router->controls, name);
}
