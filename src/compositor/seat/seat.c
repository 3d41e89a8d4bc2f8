#include "compositor/seat/seat.h"

#include <wlr/types/wlr_data_control_v1.h>
#include <wlr/types/wlr_data_device.h>
#include <wlr/types/wlr_primary_selection.h>
#include <wlr/types/wlr_primary_selection_v1.h>
#include <wlr/types/wlr_seat.h>

static void handle_request_set_selection(void *owner, void *data) {
	const struct wlr_seat_request_set_selection_event *event = data;
	wlr_seat_set_selection(owner, event->source, event->serial);
}

static void handle_request_set_primary_selection(void *owner, void *data) {
	const struct wlr_seat_request_set_primary_selection_event *event = data;
	wlr_seat_set_primary_selection(owner, event->source, event->serial);
}

void seat_init(struct server *server) {
	struct wlr_seat *seat = server->seat = wlr_seat_create(server->display, "seat0");
	// Never touch: a game that saw it might switch to a touch interface, or click twice.
	wlr_seat_set_capabilities(seat, WL_SEAT_CAPABILITY_POINTER | WL_SEAT_CAPABILITY_KEYBOARD);
	wlr_data_device_manager_create(server->display);
	wlr_primary_selection_v1_device_manager_create(server->display);
	wlr_data_control_manager_v1_create(server->display);
	hooks_add(
		&server->hooks, &seat->events.request_set_selection, handle_request_set_selection, seat);
	hooks_add(&server->hooks, &seat->events.request_set_primary_selection,
		handle_request_set_primary_selection, seat);
}
