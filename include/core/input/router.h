/* Decides where each finger belongs as it lands, and keeps it there until it lifts. */
#pragma once

#include "core/input/controls.h"
#include "core/input/edge_swipe.h"
#include "core/input/gesture.h"
#include "core/input/own_screen.h"

struct contact {
	enum route route;
	struct own_screen *screen; // on ROUTE_OWN_SCREEN
	const void *source;
	int32_t id;
	struct point output_px;
	bool woke_screen;
	bool is_stuck;         // so contact_count leaves it out
	struct point still_px; // it has stayed near here
	uint64_t still_since_us;
};

struct router {
	struct context *context;
	struct gesture_machine *machine;
	struct controls *controls;
	struct own_screen *top_screen;
	uint64_t waking_until_us; // fingers that land until then are part of waking the screen
	bool takes_only_pen;      // one is in range, so a finger is a palm
	struct {
		bool is_waiting; // for its verdict; there is one such finger at most
		struct contact_event landing;
		struct edge_swipe swipe;
	} edge;
	int contact_count;
	int slot_end; // no slot from here on has ever been used
	struct contact contacts[CONTACTS_MAX];
};

/* Where a finger that landed there now would belong. */
enum route router_route_for(const struct router *router, const struct touch *landing);
struct idle_fingers router_idle_fingers(const struct router *router, const struct touch *touch);
/* The handler of a contact_sink, whose data is the router. */
void router_change(void *data, const struct contact_event *event);
/* Gives a finger that waits at the edge its verdict, if the time has come. */
void router_advance(struct router *router);
uint64_t router_deadline(const struct router *router);
/* Cancels a finger that waits at the edge. */
void router_drop_waiting(struct router *router);
/* Takes a finger off its route, by a lift, a cancel or a retraction. It is then ignored. */
void router_detach(struct router *router, int slot, enum contact_change change);
/* Cancels the fingers on a route. They stay down, ignored. */
void router_drop(struct router *router, enum route route);
/* The same for those on one control, which also ends its latch. */
void router_drop_control(struct router *router, const struct control_settings *control);
void router_switch_layer(struct router *router, const char *name);
/* Whether one of our own screens has used the press of a real key or button. */
bool router_offer_press(const struct router *router, uint16_t code);
const char *contact_route_name(const struct contact *contact);
