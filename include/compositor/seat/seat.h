/* The mouse and keyboard that the game sees, whatever hardware there is. */
#pragma once

#include <wlr/types/wlr_compositor.h>
#include <wlr/types/wlr_keyboard.h>
#include <wlr/types/wlr_pointer.h>

#include "compositor/output/nested.h"

static inline uint32_t wire_time_ms(uint64_t time_us) {
	return (uint32_t)(time_us / 1000);
}

/* Offers the seat and the clipboard. */
void seat_init(struct server *server);

struct pointer *pointer_create(struct server *server);
void pointer_destroy(struct pointer *pointer);
/* Sends a motion, delta, step, button or wheel event of the filter's. */
void pointer_send(struct pointer *pointer, const struct event *event);
/* Finds the surface under the pointer again, after surfaces have changed. */
void pointer_refocus(struct pointer *pointer);
/* A real mouse, unfiltered. */
void pointer_mouse_to(struct pointer *pointer, struct point output_px);
void pointer_mouse_by(struct pointer *pointer, const struct wlr_pointer_motion_event *event);
void pointer_mouse_axis(struct pointer *pointer, const struct wlr_pointer_axis_event *event);
/* The game has put the pointer at this place on a surface. */
void pointer_warped(struct pointer *pointer, struct wlr_surface *surface, struct point surface_px);
/* Where the cursor belongs. */
struct point pointer_output_px(const struct pointer *pointer);

struct constraints *constraints_create(struct server *server);
void constraints_destroy(struct constraints *constraints);
/* Activates the focused window's lock or confinement, unless the cursor must be free. */
void constraints_apply(struct constraints *constraints, bool free);
/* NULL if there is none. */
struct wlr_pointer_constraint_v1 *constraints_active(const struct constraints *constraints);
enum restraint constraints_restraint(const struct constraints *constraints);

struct cursor *cursor_create(struct server *server);
void cursor_destroy(struct cursor *cursor);
void cursor_apply(struct cursor *cursor, struct cursor_state state);
/* A mouse that acts as a finger shows an arrow here, so that it can be aimed. */
void cursor_show_fingertip(struct cursor *cursor, struct point output_px);
bool cursor_is_drawn(const struct cursor *cursor);

struct keyboard *keyboard_create(struct server *server);
void keyboard_destroy(struct keyboard *keyboard);
void keyboard_send(struct keyboard *keyboard, const struct event *event);
/* NULL leaves no surface focused. */
void keyboard_focus(struct keyboard *keyboard, struct wlr_surface *surface);
/* Sends a key or the modifiers of a virtual keyboard, which brings its own layout. */
void keyboard_virtual_key(
	struct keyboard *keyboard, struct wlr_keyboard *source, uint16_t code, bool pressed);
void keyboard_virtual_modifiers(struct keyboard *keyboard, struct wlr_keyboard *source);
/* Goes back to the configured layout. */
void keyboard_reset_layout(struct keyboard *keyboard);
