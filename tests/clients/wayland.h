/* What the parts of the native probe share. */
#pragma once

#include <wayland-client.h>

#include "idle-inhibit-unstable-v1-client-protocol.h"
#include "pointer-constraints-unstable-v1-client-protocol.h"
#include "probe.h"
#include "relative-pointer-unstable-v1-client-protocol.h"
#include "xdg-activation-v1-client-protocol.h"
#include "xdg-shell-client-protocol.h"

/* NULL where the compositor offers none. */
extern struct globals {
	struct wl_compositor *compositor;
	struct wl_subcompositor *subcompositor;
	struct wl_shm *shm;
	struct xdg_activation_v1 *activation;
	struct wl_seat *seat;
	struct xdg_wm_base *shell;
	struct zwp_pointer_constraints_v1 *constraints;
	struct zwp_relative_pointer_manager_v1 *relative_pointers;
	struct zwp_idle_inhibit_manager_v1 *idle_inhibitors;
} globals;

/* wayland_window.c */

/* The pixels stay mapped. */
struct wl_buffer *buffer_create(int width, int height, uint32_t **pixels);
struct wl_buffer *paint_patch(struct patch patch);
void window_set_options(const struct window_options *wanted);
struct wl_surface *window_main_surface(void);
const char *window_name(struct wl_surface *surface);
void run_show(const double *numbers);
void run_hide(const double *numbers);
void run_resize(const double *numbers);
void run_popup(const double *numbers);
void run_popups(const double *numbers);
void run_subsurface(const double *numbers);
void run_activate(const double *numbers);
void run_dialog(const double *numbers);
void run_dismiss(const double *numbers);

/* wayland_painter.c */

void run_paint(const double *numbers);

/* wayland_pointer.c */

void pointer_listen(struct wl_pointer *offered);
void run_lock(const double *numbers);
void run_confine(const double *numbers);
void run_free(const double *numbers);
void run_cursor(const double *numbers);

/* wayland_seat.c */

void seat_listen(struct wl_seat *seat, bool mouse_only);
