/* The native probe's mouse: its events, its cursor and its constraints. */
#include <linux/input-event-codes.h>

#include "wayland.h"

static struct wl_pointer *pointer;
static struct zwp_locked_pointer_v1 *lock;
static struct zwp_confined_pointer_v1 *confinement;
static struct mouse mouse;
static const char *entered = "none";
static uint32_t enter_serial;
static bool cursor_hidden, locked;

static void set_cursor(void) {
	static struct wl_surface *cursor;
	if (!cursor) {
		cursor = wl_compositor_create_surface(globals.compositor);
		wl_surface_attach(cursor, paint_patch(cursor_patch), 0, 0);
		wl_surface_damage_buffer(cursor, 0, 0, INT32_MAX, INT32_MAX);
		wl_surface_commit(cursor);
	}
	wl_pointer_set_cursor(pointer, enter_serial, cursor_hidden ? NULL : cursor, 0, 0);
}

static void move_to(wl_fixed_t x, wl_fixed_t y) {
	mouse.x = wl_fixed_to_double(x);
	mouse.y = wl_fixed_to_double(y);
}

static void handle_pointer_enter(void *data, struct wl_pointer *source, uint32_t serial,
	struct wl_surface *surface, wl_fixed_t x, wl_fixed_t y) {
	entered = window_name(surface);
	enter_serial = serial;
	move_to(x, y);
	log_event("enter x=%g y=%g window=%s", mouse.x, mouse.y, entered);
	set_cursor();
}

static void handle_pointer_leave(
	void *data, struct wl_pointer *source, uint32_t serial, struct wl_surface *surface) {
	log_event("leave window=%s", entered);
	entered = "none";
}

static void handle_pointer_motion(
	void *data, struct wl_pointer *source, uint32_t time_ms, wl_fixed_t x, wl_fixed_t y) {
	move_to(x, y);
	report_motion(entered, mouse.x, mouse.y);
}

static void handle_pointer_button(void *data, struct wl_pointer *source, uint32_t serial,
	uint32_t time_ms, uint32_t code, uint32_t state) {
	enum button button = code - BTN_LEFT < BUTTON_OTHER ? code - BTN_LEFT : BUTTON_OTHER;
	bool down = state == WL_POINTER_BUTTON_STATE_PRESSED;
	mouse.buttons = down ? mouse.buttons | 1U << button : mouse.buttons & ~(1U << button);
	report_button(entered, button, down, mouse.x, mouse.y);
}

static void handle_pointer_axis(
	void *data, struct wl_pointer *source, uint32_t time_ms, uint32_t axis, wl_fixed_t value) {
}

static void handle_pointer_frame(void *data, struct wl_pointer *source) {
	log_event("frame");
}

static void handle_pointer_axis_source(void *data, struct wl_pointer *source, uint32_t kind) {
}

static void handle_pointer_axis_stop(
	void *data, struct wl_pointer *source, uint32_t time_ms, uint32_t axis) {
}

static void handle_pointer_axis_discrete(
	void *data, struct wl_pointer *source, uint32_t axis, int32_t notches) {
	if (axis == WL_POINTER_AXIS_VERTICAL_SCROLL) {
		report_wheel(-notches, mouse.x, mouse.y);
	}
}

/* Under a lock, a game moves its own cursor by the deltas. */
static void handle_relative_motion(void *data, struct zwp_relative_pointer_v1 *source,
	uint32_t high_us, uint32_t low_us, wl_fixed_t dx, wl_fixed_t dy, wl_fixed_t raw_dx,
	wl_fixed_t raw_dy) {
	if (locked) {
		mouse.x += wl_fixed_to_double(raw_dx);
		mouse.y += wl_fixed_to_double(raw_dy);
	}
	report_delta(wl_fixed_to_double(raw_dx), wl_fixed_to_double(raw_dy));
}

void pointer_listen(struct wl_pointer *offered) {
	static const struct wl_pointer_listener listener = {
		.enter = handle_pointer_enter,
		.leave = handle_pointer_leave,
		.motion = handle_pointer_motion,
		.button = handle_pointer_button,
		.axis = handle_pointer_axis,
		.frame = handle_pointer_frame,
		.axis_source = handle_pointer_axis_source,
		.axis_stop = handle_pointer_axis_stop,
		.axis_discrete = handle_pointer_axis_discrete,
	};
	static const struct zwp_relative_pointer_v1_listener relative_listener = {
		handle_relative_motion};
	pointer = offered;
	wl_pointer_add_listener(pointer, &listener, NULL);
	if (globals.relative_pointers) {
		zwp_relative_pointer_v1_add_listener(zwp_relative_pointer_manager_v1_get_relative_pointer(
												 globals.relative_pointers, pointer),
			&relative_listener, NULL);
	}
}

static void handle_lock_locked(void *data, struct zwp_locked_pointer_v1 *source) {
	locked = true;
	log_event("constraint state=locked");
}

static void handle_lock_unlocked(void *data, struct zwp_locked_pointer_v1 *source) {
	locked = false;
	log_event("constraint state=free");
}

static void handle_confinement_confined(void *data, struct zwp_confined_pointer_v1 *source) {
	log_event("constraint state=confined");
}

static void handle_confinement_unconfined(void *data, struct zwp_confined_pointer_v1 *source) {
	log_event("constraint state=free");
}

static struct zwp_pointer_constraints_v1 *constraints(void) {
	if (!globals.constraints || !pointer) {
		die("the compositor offers no pointer to constrain");
	}
	return globals.constraints;
}

void run_lock(const double *numbers) {
	static const struct zwp_locked_pointer_v1_listener listener = {
		handle_lock_locked, handle_lock_unlocked};
	lock = zwp_pointer_constraints_v1_lock_pointer(constraints(), window_main_surface(), pointer,
		NULL, ZWP_POINTER_CONSTRAINTS_V1_LIFETIME_PERSISTENT);
	zwp_locked_pointer_v1_add_listener(lock, &listener, NULL);
	wl_surface_commit(window_main_surface());
}

/* To the top left quarter, so that confinement shows. */
void run_confine(const double *numbers) {
	static const struct zwp_confined_pointer_v1_listener listener = {
		handle_confinement_confined, handle_confinement_unconfined};
	struct wl_region *region = wl_compositor_create_region(globals.compositor);
	wl_region_add(region, 0, 0, system_window().width / 2, system_window().height / 2);
	confinement = zwp_pointer_constraints_v1_confine_pointer(constraints(), window_main_surface(),
		pointer, region, ZWP_POINTER_CONSTRAINTS_V1_LIFETIME_PERSISTENT);
	wl_region_destroy(region);
	zwp_confined_pointer_v1_add_listener(confinement, &listener, NULL);
	wl_surface_commit(window_main_surface());
}

void run_free(const double *numbers) {
	if (lock) {
		zwp_locked_pointer_v1_destroy(lock);
	}
	if (confinement) {
		zwp_confined_pointer_v1_destroy(confinement);
	}
	lock = NULL;
	confinement = NULL;
	locked = false;
}

void run_cursor(const double *numbers) {
	cursor_hidden = numbers[0] == 0;
	set_cursor();
}

struct mouse system_mouse(void) {
	return mouse;
}

/* Wayland's only warp is a lock's hint, so a free pointer is locked just for that, as SDL does. */
void system_warp(double x, double y) {
	bool borrowed = !lock;
	if (borrowed) {
		run_lock(NULL);
	}
	zwp_locked_pointer_v1_set_cursor_position_hint(
		lock, wl_fixed_from_double(x), wl_fixed_from_double(y));
	wl_surface_commit(window_main_surface());
	if (borrowed) {
		run_free(NULL);
	}
	mouse.x = x;
	mouse.y = y;
}
