#include "compositor/seat/pointer.h"

#include <math.h>
#include <wlr/types/wlr_pointer_constraints_v1.h>
#include <wlr/types/wlr_relative_pointer_v1.h>
#include <wlr/types/wlr_seat.h>
#include <wlr/xwayland.h>

#include "util/clock.h"

enum { NOTCH_DISTANCE = 15 }; // what libinput reports for one notch

static struct point to_surface(const struct wlr_surface *surface, struct point game_px) {
	struct rect rect = picture_surface_rect(surface);
	struct point local = picture_to_surface(surface, game_px);
	// Xwayland cuts a position to whole pixels before it scales it back for an emulated mode.
	bool scaled = rect.width != surface->current.width || rect.height != surface->current.height;
	return scaled ? (struct point){ceil(local.x), ceil(local.y)} : local;
}

/* A constraint keeps the pointer on its surface, and so does a held button. */
static struct wlr_surface *target(const struct seat_pointer *pointer, struct point game_px) {
	const struct wlr_pointer_constraint_v1 *constraint = pointer->constraints->active;
	struct wlr_surface *kept = constraint ? constraint->surface : NULL;
	if (!kept && pointer->seat->pointer_state.button_count > 0) {
		kept = pointer->seat->pointer_state.focused_surface;
	}
	if (!rect_empty(picture_surface_rect(kept))) {
		return kept;
	}
	struct wlr_surface *under = picture_surface_at(pointer->picture, game_px);
	const struct window *main = under ? NULL : windows_main(pointer->constraints->windows);
	return main ? main->surface : under;
}

/* Returns the surface that has the pointer, or NULL. */
static struct wlr_surface *enter(struct seat_pointer *pointer, struct point game_px) {
	struct wlr_surface *surface = target(pointer, game_px);
	if (!surface) {
		wlr_seat_pointer_notify_clear_focus(pointer->seat);
	} else if (surface != pointer->seat->pointer_state.focused_surface) {
		struct point local = to_surface(surface, game_px);
		wlr_seat_pointer_notify_enter(pointer->seat, surface, local.x, local.y);
		// Xwayland scales a position for the video mode only in a motion, not at an enter.
		pointer->x11_awaits_motion = wlr_xwayland_surface_try_from_wlr_surface(surface) != NULL;
	}
	return surface == pointer->seat->pointer_state.focused_surface ? surface : NULL;
}

/* Flushed at once: the rest of this turn of the event loop can wait. */
static void end_frame(struct wlr_seat *seat) {
	wlr_seat_pointer_notify_frame(seat);
	if (seat->pointer_state.focused_client) {
		wl_client_flush(seat->pointer_state.focused_client->client);
	}
}

static bool is_news(
	const struct seat_pointer *pointer, const struct pointer_frame *frame, struct point local) {
	const struct wlr_seat_pointer_state *state = &pointer->seat->pointer_state;
	// After a change of video mode, the same place on an X11 surface is another pixel of the game.
	bool x11_moved =
		!frame->is_repeat && wlr_xwayland_surface_try_from_wlr_surface(state->focused_surface);
	return local.x != state->sx || local.y != state->sy || x11_moved || pointer->x11_awaits_motion;
}

static void send_motion(
	struct seat_pointer *pointer, const struct pointer_frame *frame, uint64_t time_us) {
	struct wlr_seat *seat = pointer->seat;
	const struct wlr_surface *surface = enter(pointer, frame->at_px);
	if (!surface) {
		return;
	}
	struct point local = to_surface(surface, frame->at_px);
	bool sends_position = frame->sends_position && is_news(pointer, frame, local);
	bool sends_delta = frame->sends_delta && (sends_position || !point_is_zero(frame->delta));
	if (sends_delta) {
		wlr_relative_pointer_manager_v1_send_relative_motion(pointer->relative, seat, time_us,
			frame->delta.x, frame->delta.y, frame->unaccelerated_delta.x,
			frame->unaccelerated_delta.y);
	}
	if (sends_position) {
		wlr_seat_pointer_warp(seat, local.x - 1, local.y); // or wlroots would drop a repeat
		wlr_seat_pointer_notify_motion(seat, wire_time_ms(time_us), local.x, local.y);
		pointer->x11_awaits_motion = false;
	}
	if (sends_delta || sends_position) {
		end_frame(seat);
	}
	local = to_surface(surface, frame->believed_px);
	wlr_seat_pointer_warp(seat, local.x, local.y);
}

void seat_pointer_send_axis(
	struct seat_pointer *pointer, const struct wlr_pointer_axis_event *event) {
	wlr_seat_pointer_notify_axis(pointer->seat, wire_time_ms(clock_now_us()), event->orientation,
		event->delta, event->delta_discrete, event->source, event->relative_direction);
	end_frame(pointer->seat);
}

static void send_notch(struct seat_pointer *pointer, uint16_t code) {
	int sign = code == CODE_WHEEL_UP || code == CODE_WHEEL_LEFT ? -1 : 1;
	bool vertical = code == CODE_WHEEL_UP || code == CODE_WHEEL_DOWN;
	seat_pointer_send_axis(pointer,
		&(struct wlr_pointer_axis_event){.source = WL_POINTER_AXIS_SOURCE_WHEEL,
			.orientation =
				vertical ? WL_POINTER_AXIS_VERTICAL_SCROLL : WL_POINTER_AXIS_HORIZONTAL_SCROLL,
			.delta = sign * NOTCH_DISTANCE,
			.delta_discrete = sign * WLR_POINTER_AXIS_DISCRETE_STEP});
}

/* On X11, GTK spends the first scroll after a motion on noting where the wheel stands. */
static void prime_wheel(struct seat_pointer *pointer) {
	struct wlr_surface *surface = pointer->seat->pointer_state.focused_surface;
	if (surface && wlr_xwayland_surface_try_from_wlr_surface(surface)) {
		seat_pointer_send_axis(pointer,
			&(struct wlr_pointer_axis_event){.source = WL_POINTER_AXIS_SOURCE_WHEEL,
				.orientation = WL_POINTER_AXIS_VERTICAL_SCROLL});
	}
}

void seat_pointer_send(struct seat_pointer *pointer, const struct event *event) {
	if (event->kind == EVENT_POINTER_FRAME) {
		send_motion(pointer, event->frame, event->time_us);
	} else if (event->kind == EVENT_WHEEL) {
		if (event->primes_wheel) {
			prime_wheel(pointer);
		}
		send_notch(pointer, event->code);
	} else if (event->kind == EVENT_BUTTON) {
		struct window *window = picture_window_of(pointer->seat->pointer_state.focused_surface);
		if (event->pressed && window && window->surface) {
			window_note_click(window);
		}
		wlr_seat_pointer_notify_button(pointer->seat, wire_time_ms(event->time_us), event->code,
			event->pressed ? WL_POINTER_BUTTON_STATE_PRESSED : WL_POINTER_BUTTON_STATE_RELEASED);
		end_frame(pointer->seat);
	}
}

void seat_pointer_init(struct seat_pointer *pointer, const struct picture *picture,
	const struct constraints *constraints) {
	const struct platform *platform = constraints->windows->platform;
	*pointer = (struct seat_pointer){.seat = platform->seat,
		.relative = wlr_relative_pointer_manager_v1_create(platform->display),
		.picture = picture,
		.constraints = constraints};
}
