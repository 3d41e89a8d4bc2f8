/* Decides where each finger belongs as it lands, and keeps it there until it lifts. */
#pragma once

#include "core/input/controls.h"
#include "core/input/gesture.h"

enum route {
	ROUTE_FREE, // no finger in this slot
	ROUTE_GESTURE,
	ROUTE_CONTROL,
	ROUTE_LEGEND,
	ROUTE_RESTART,
	ROUTE_IGNORED,
	ROUTE_REFUSED,
};

extern const char *const route_names[];

struct contact {
	enum route route;
	const void *source;
	int32_t id;
	struct point output_px;
};

struct router {
	struct context *context;
	struct gesture_machine *machine;
	struct controls *controls;
	uint64_t restart_deaf_until_us;
	int contact_count;
	struct contact contacts[CONTACTS_MAX];
};

void router_touch(struct router *router, const struct touch *touch);
void router_cancel_source(struct router *router, const void *source);
/* Cancels the fingers on a route. They stay down, ignored. */
void router_drop(struct router *router, enum route route);
void router_switch_layer(struct router *router, const char *name);
bool router_restart_listens(const struct router *router);
