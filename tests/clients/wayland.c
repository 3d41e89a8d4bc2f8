/* The native probe's connection. */
#include "wayland.h"

#include <poll.h>
#include <string.h>

struct globals globals;
static struct wl_display *display;

static void handle_shell_ping(void *data, struct xdg_wm_base *shell, uint32_t serial) {
	xdg_wm_base_pong(shell, serial);
}

static void handle_registry_global(void *data, struct wl_registry *registry, uint32_t name,
	const char *interface, uint32_t offered) {
	const struct {
		const struct wl_interface *interface;
		uint32_t version;
		void *slot;
	} wanted[] = {
		{&wl_compositor_interface, 4, (void *)&globals.compositor},
		{&wl_subcompositor_interface, 1, (void *)&globals.subcompositor},
		{&xdg_activation_v1_interface, 1, (void *)&globals.activation},
		{&wl_shm_interface, 1, (void *)&globals.shm},
		{&wl_seat_interface, 5, (void *)&globals.seat},
		{&xdg_wm_base_interface, 1, (void *)&globals.shell},
		{&zwp_pointer_constraints_v1_interface, 1, (void *)&globals.constraints},
		{&zwp_relative_pointer_manager_v1_interface, 1, (void *)&globals.relative_pointers},
		{&zwp_idle_inhibit_manager_v1_interface, 1, (void *)&globals.idle_inhibitors},
	};
	for (size_t i = 0; i < sizeof(wanted) / sizeof(*wanted); i++) {
		if (strcmp(interface, wanted[i].interface->name) == 0) {
			void *proxy = wl_registry_bind(registry, name, wanted[i].interface, wanted[i].version);
			memcpy(wanted[i].slot, (void *)&proxy, sizeof(proxy));
		}
	}
}

static void handle_registry_global_remove(void *data, struct wl_registry *registry, uint32_t name) {
}

int system_open(const struct window_options *wanted) {
	static const struct wl_registry_listener registry_listener = {
		handle_registry_global, handle_registry_global_remove};
	static const struct xdg_wm_base_listener shell_listener = {handle_shell_ping};
	display = wl_display_connect(NULL);
	if (!display) {
		die("cannot connect to a Wayland display");
	}
	wl_registry_add_listener(wl_display_get_registry(display), &registry_listener, NULL);
	system_sync();
	if (!globals.compositor || !globals.shm || !globals.seat || !globals.shell) {
		die("the compositor lacks a core protocol");
	}
	xdg_wm_base_add_listener(globals.shell, &shell_listener, NULL);
	seat_listen(globals.seat, wanted->mouse_only);
	window_set_options(wanted);
	run_show(NULL);
	return wl_display_get_fd(display);
}

void system_dispatch(void) {
	struct pollfd input = {.fd = wl_display_get_fd(display), .events = POLLIN};
	int count = poll(&input, 1, 0) > 0 ? wl_display_dispatch(display)
									   : wl_display_dispatch_pending(display);
	if (count < 0) {
		report_disconnected();
	}
	wl_display_flush(display);
}

void system_sync(void) {
	if (wl_display_roundtrip(display) < 0) {
		report_disconnected();
	}
}

static void run_inhibit(const double *numbers) {
	static struct zwp_idle_inhibitor_v1 *inhibitor;
	if (!globals.idle_inhibitors) {
		die("the compositor offers no idle inhibitors");
	}
	if (inhibitor) {
		zwp_idle_inhibitor_v1_destroy(inhibitor);
		inhibitor = NULL;
	}
	if (numbers[0] != 0) {
		inhibitor = zwp_idle_inhibit_manager_v1_create_inhibitor(
			globals.idle_inhibitors, window_main_surface());
	}
}

const struct command system_commands[] = {
	{"show", 0, run_show},
	{"hide", 0, run_hide},
	{"resize", 2, run_resize},
	{"popup", 0, run_popup},
	{"popups", 1, run_popups},
	{"subsurface", 1, run_subsurface},
	{"paint", 3, run_paint},
	{"activate", 0, run_activate},
	{"dialog", 0, run_dialog},
	{"dismiss", 0, run_dismiss},
	{"lock", 0, run_lock},
	{"confine", 0, run_confine},
	{"free", 0, run_free},
	{"cursor", 1, run_cursor},
	{"inhibit", 1, run_inhibit},
	{0},
};
