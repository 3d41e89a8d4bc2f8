/* wl_pointer, as the game receives it. The core's pointer model decides what is sent. */
#pragma once

#include "compositor/seat/constraints.h"
#include "compositor/shell/picture.h"

struct wlr_pointer_axis_event;

struct seat_pointer {
	struct wlr_seat *seat;
	struct wlr_relative_pointer_manager_v1 *relative;
	const struct picture *picture;
	const struct constraints *constraints;
	bool x11_awaits_motion;
};

void seat_pointer_init(struct seat_pointer *pointer, const struct picture *picture,
	const struct constraints *constraints);
/* Sends the event, if it is a frame of motion, a button or a notch. */
void seat_pointer_send(struct seat_pointer *pointer, const struct event *event);
/* A real wheel or touchpad. */
void seat_pointer_send_axis(
	struct seat_pointer *pointer, const struct wlr_pointer_axis_event *event);
