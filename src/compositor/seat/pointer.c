/* wl_pointer, as the game receives it. */
#include <math.h>
#include <stdlib.h>
#include <wlr/types/wlr_pointer_constraints_v1.h>
#include <wlr/types/wlr_relative_pointer_v1.h>
#include <wlr/types/wlr_seat.h>
#include <wlr/util/region.h>
#include <wlr/xwayland.h>

#include "compositor/output/output.h"
#include "compositor/seat/seat.h"
#include "compositor/shell/picture.h"
#include "compositor/shell/window.h"

enum { NOTCH_DISTANCE = 15 }; // what libinput reports for one notch

struct pointer {
	struct server *server;
	struct wlr_seat *seat;
	struct wlr_relative_pointer_manager_v1 *relative;
	struct point game_px;  // the filter's position, unless a mouse has moved while focus was lost
	struct point known_px; // where the game believes it is; NAN if there is no telling
	struct point mouse_output_px; // where an absolute mouse last was
};

/* Places */

static struct point to_surface(const struct wlr_surface *surface, struct point game_px) {
	struct rect rect = picture_surface_rect(surface);
	struct point local = rect_map(rect, surface_extent(surface), game_px);
	// Xwayland cuts a position to whole pixels before it scales it back for an emulated mode.
	bool scaled = rect.width != surface->current.width || rect.height != surface->current.height;
	return scaled ? (struct point){ceil(local.x), ceil(local.y)} : local;
}

static struct point to_game(const struct wlr_surface *surface, struct point surface_px) {
	return rect_map(surface_extent(surface), picture_surface_rect(surface), surface_px);
}

static struct point seat_position(const struct pointer *pointer) {
	return (struct point){pointer->seat->pointer_state.sx, pointer->seat->pointer_state.sy};
}

/* A constraint keeps the pointer on its surface, and so does a held button. */
static struct wlr_surface *target(const struct pointer *pointer, struct point game_px) {
	const struct server *server = pointer->server;
	const struct wlr_pointer_constraint_v1 *constraint = constraints_active(server->constraints);
	struct wlr_surface *kept = constraint ? constraint->surface : NULL;
	if (!kept && pointer->seat->pointer_state.button_count > 0) {
		kept = pointer->seat->pointer_state.focused_surface;
	}
	if (!rect_empty(picture_surface_rect(kept))) {
		return kept;
	}
	struct wlr_surface *under = picture_surface_at(server->picture, game_px);
	const struct window *main = under ? NULL : windows_main(server);
	return main ? main->surface : under;
}

static struct point confine(const struct pointer *pointer, struct point game_px) {
	struct wlr_pointer_constraint_v1 *constraint = constraints_active(pointer->server->constraints);
	if (!constraint || constraint->type != WLR_POINTER_CONSTRAINT_V1_CONFINED ||
		!pixman_region32_not_empty(&constraint->region)) {
		return game_px;
	}
	struct point from = seat_position(pointer);
	struct point to = to_surface(constraint->surface, game_px);
	if (pixman_region32_contains_point(&constraint->region, (int)to.x, (int)to.y, NULL)) {
		return game_px;
	}
	if (isnan(from.x) ||
		!wlr_region_confine(&constraint->region, from.x, from.y, to.x, to.y, &to.x, &to.y)) {
		const pixman_box32_t *box = pixman_region32_extents(&constraint->region);
		to = rect_clamp((struct rect){box->x1, box->y1, box->x2 - box->x1, box->y2 - box->y1}, to);
	}
	return to_game(constraint->surface, to);
}

/* Sending */

static bool is_locked(const struct pointer *pointer) {
	return constraints_restraint(pointer->server->constraints) == RESTRAINT_LOCKED;
}

static bool is_x11(struct wlr_surface *surface) {
	return wlr_xwayland_surface_try_from_wlr_surface(surface) != NULL;
}

/* A locked native client hears only of deltas. Xwayland takes positions even then. */
static bool wants_deltas(const struct pointer *pointer, struct wlr_surface *surface) {
	return is_locked(pointer) &&
		(!is_x11(surface) || server_settings(pointer->server)->touch.x11_deltas);
}

static void send_delta(
	struct pointer *pointer, struct point delta, struct point raw, uint64_t time_us) {
	wlr_relative_pointer_manager_v1_send_relative_motion(
		pointer->relative, pointer->seat, time_us, delta.x, delta.y, raw.x, raw.y);
}

/* Out at once: the rest of this turn of the event loop can wait. */
static void end_frame(struct pointer *pointer) {
	wlr_seat_pointer_notify_frame(pointer->seat);
	if (pointer->seat->pointer_state.focused_client) {
		wl_client_flush(pointer->seat->pointer_state.focused_client->client);
	}
}

static bool is_looking(const struct pointer *pointer) {
	return filter_mode(pointer->server->filter) == MODE_LOOK;
}

/* Whether the filter's position is a finger's choice, rather than only a place to rest. */
static bool fingers_aim(const struct pointer *pointer) {
	return filter_stats(pointer->server->filter)->fingers > 0 && !is_looking(pointer);
}

/*
 * Takes the game's pointer there, leaving the frame open. Returns whether anything was sent.
 * A position that nobody `aimed` at must not look like movement to a game that turns with it.
 */
static bool send_position(
	struct pointer *pointer, struct point game_px, bool aimed, uint64_t time_us) {
	struct wlr_seat *seat = pointer->seat;
	pointer->game_px = game_px = confine(pointer, game_px);
	struct wlr_surface *surface = target(pointer, game_px);
	if (!surface) {
		wlr_seat_pointer_notify_clear_focus(seat);
		return false;
	}
	struct point local = to_surface(surface, game_px);
	if (surface != seat->pointer_state.focused_surface) {
		wlr_seat_pointer_notify_enter(seat, surface, local.x, local.y);
		pointer->known_px = (struct point){NAN, NAN};
	}
	// Xwayland scales a position only in a motion, by the video mode of that moment. So after an
	// enter or a change of mode, the same place on the surface is news to it.
	bool is_news = is_x11(surface) && !point_is_zero(point_sub(game_px, pointer->known_px));
	struct point delta = point_sub(local, seat_position(pointer));
	if (surface != seat->pointer_state.focused_surface || (point_is_zero(delta) && !is_news) ||
		(!aimed && is_locked(pointer))) {
		return false;
	}
	pointer->known_px = game_px;
	if (wants_deltas(pointer, surface)) {
		send_delta(pointer, delta, delta, time_us);
		wlr_seat_pointer_warp(seat, local.x, local.y);
	} else {
		wlr_seat_pointer_warp(seat, local.x - 1, local.y); // or wlroots would drop a repeat
		wlr_seat_pointer_notify_motion(seat, wire_time_ms(time_us), local.x, local.y);
	}
	// Its lock may be on the way. One bare position then makes SDL 2 misread every later delta.
	if (!aimed && is_x11(surface)) {
		send_delta(pointer, (struct point){0, 0}, (struct point){0, 0}, time_us);
	}
	return true;
}

static void move(struct pointer *pointer, struct point game_px, uint64_t time_us) {
	if (send_position(pointer, game_px, fingers_aim(pointer), time_us)) {
		end_frame(pointer);
	}
}

/* Notes where the game now believes the pointer is, without telling it. */
static void assume_position(struct pointer *pointer, struct point game_px) {
	struct wlr_surface *surface = pointer->seat->pointer_state.focused_surface;
	pointer->game_px = pointer->known_px = game_px;
	if (!rect_empty(picture_surface_rect(surface))) {
		struct point local = to_surface(surface, game_px);
		wlr_seat_pointer_warp(pointer->seat, local.x, local.y);
	}
}

/* Sent both ways: a game that warps a hidden cursor is locked, one with a visible cursor is not. */
static void send_step(struct pointer *pointer, const struct event *event) {
	send_delta(pointer, event->delta, event->delta, event->time_us);
	if (!is_locked(pointer)) {
		send_position(pointer, point_add(event->at, event->delta), true, event->time_us);
		assume_position(pointer, event->at);
	}
}

static void send_notch(struct pointer *pointer, const struct event *event) {
	int sign = event->code == CODE_WHEEL_UP || event->code == CODE_WHEEL_LEFT ? -1 : 1;
	wlr_seat_pointer_notify_axis(pointer->seat, wire_time_ms(event->time_us),
		event->code <= CODE_WHEEL_DOWN ? WL_POINTER_AXIS_VERTICAL_SCROLL
									   : WL_POINTER_AXIS_HORIZONTAL_SCROLL,
		sign * NOTCH_DISTANCE, sign * WLR_POINTER_AXIS_DISCRETE_STEP, WL_POINTER_AXIS_SOURCE_WHEEL,
		WL_POINTER_AXIS_RELATIVE_DIRECTION_IDENTICAL);
}

void pointer_send(struct pointer *pointer, const struct event *event) {
	if (event->kind == EVENT_MOTION) {
		move(pointer, event->at, event->time_us);
		return;
	}
	if (event->kind == EVENT_DELTA) {
		send_delta(pointer, event->delta, event->delta, event->time_us);
	} else if (event->kind == EVENT_STEP) {
		send_step(pointer, event);
	} else if (event->kind == EVENT_WHEEL) {
		send_notch(pointer, event);
	} else {
		// The surface under the pointer may have changed while the last button was down.
		if (event->pressed) {
			move(pointer, event->at, event->time_us);
		}
		wlr_seat_pointer_notify_button(pointer->seat, wire_time_ms(event->time_us), event->code,
			event->pressed ? WL_POINTER_BUTTON_STATE_PRESSED : WL_POINTER_BUTTON_STATE_RELEASED);
	}
	end_frame(pointer);
}

void pointer_refocus(struct pointer *pointer) {
	move(pointer, filter_pointer(pointer->server->filter), clock_now_us());
}

void pointer_warped(struct pointer *pointer, struct wlr_surface *surface, struct point surface_px) {
	// Xwayland answers each delta with a hint, by which time the finger has moved on.
	bool echo = is_x11(surface) && wants_deltas(pointer, surface);
	if (surface == pointer->seat->pointer_state.focused_surface && !echo) {
		struct point game_px = to_game(surface, surface_px);
		wlr_seat_pointer_warp(pointer->seat, surface_px.x, surface_px.y);
		pointer->game_px = pointer->known_px = game_px;
		filter_pointer_warped(pointer->server->filter, game_px);
	}
}

/* A real mouse */

static void finish_mouse_motion(struct pointer *pointer, bool heard) {
	struct filter *filter = pointer->server->filter;
	filter_mouse_moved(filter, heard ? pointer->game_px : filter_pointer(filter));
	server_sync(pointer->server);
}

void pointer_mouse_to(struct pointer *pointer, struct point output_px) {
	const struct screen *screen = server_screen(pointer->server);
	bool heard = server_notice_input(pointer->server);
	struct point delta = point_sub(output_px, pointer->mouse_output_px);
	pointer->mouse_output_px = output_px;
	pointer->game_px = screen_to_game(screen, output_px);
	if (heard) {
		bool looks = is_looking(pointer);
		send_position(pointer, pointer->game_px, !looks, clock_now_us());
		if (looks && is_locked(pointer)) {
			send_delta(pointer, delta, delta, clock_now_us());
		}
		end_frame(pointer);
	}
	finish_mouse_motion(pointer, heard);
}

void pointer_mouse_by(struct pointer *pointer, const struct wlr_pointer_motion_event *event) {
	struct server *server = pointer->server;
	const struct screen *screen = server_screen(server);
	bool heard = server_notice_input(server);
	if (rect_empty(screen->game_px) || rect_empty(screen->picture_px)) {
		return;
	}
	struct point delta = {event->delta_x, event->delta_y};
	// The cursor keeps its speed on the glass at any scaling. A locked game draws its own.
	double scale = server_output(server)->scale;
	struct point travel_px = is_locked(pointer)
		? delta
		: (struct point){delta.x * scale * screen->game_px.width / screen->picture_px.width,
			  delta.y * scale * screen->game_px.height / screen->picture_px.height};
	pointer->game_px = rect_clamp(screen->game_px, point_add(pointer->game_px, travel_px));
	if (heard) {
		uint64_t now_us = clock_now_us();
		send_delta(pointer, delta, (struct point){event->unaccel_dx, event->unaccel_dy}, now_us);
		if (is_locked(pointer)) {
			assume_position(pointer, pointer->game_px);
		} else {
			send_position(pointer, pointer->game_px, true, now_us);
		}
		end_frame(pointer);
	}
	finish_mouse_motion(pointer, heard);
}

void pointer_mouse_axis(struct pointer *pointer, const struct wlr_pointer_axis_event *event) {
	if (server_notice_input(pointer->server)) {
		wlr_seat_pointer_notify_axis(pointer->seat, wire_time_ms(clock_now_us()),
			event->orientation, event->delta, event->delta_discrete, event->source,
			event->relative_direction);
		end_frame(pointer);
	}
}

struct point pointer_output_px(const struct pointer *pointer) {
	return screen_to_output(server_screen(pointer->server), pointer->game_px);
}

struct pointer *pointer_create(struct server *server) {
	struct pointer *pointer = allocate(sizeof *pointer);
	pointer->server = server;
	pointer->seat = server->seat;
	pointer->relative = wlr_relative_pointer_manager_v1_create(server->display);
	return pointer;
}

void pointer_destroy(struct pointer *pointer) {
	free(pointer);
}
