#include "companion/power.h"

#include <gio/gunixfdlist.h>
#include <unistd.h>

enum {
	LONG_PRESS_MS = 2000,     // firmware cuts the power from about four seconds
	WAKING_US = 1000000,      // the press that wakes the machine may reach us this late
	ECHO_US = 250000,         // a second device may report the same press this late
	LOCK_TIMEOUT_MS = 120000, // at boot, logind may have to start polkit first
};

/* Locks */

static int take_lock(const struct power *power, const char *what, const char *mode) {
	g_autoptr(GError) error = NULL;
	g_autoptr(GUnixFDList) descriptors = NULL;
	g_autoptr(GVariant) reply = g_dbus_proxy_call_with_unix_fd_list_sync(power->logind.proxy,
		"Inhibit", g_variant_new("(ssss)", what, "tapbooth", "A game has the screen", mode),
		G_DBUS_CALL_FLAGS_NONE, LOCK_TIMEOUT_MS, NULL, &descriptors, NULL, &error);
	if (!reply) {
		g_printerr("logind keeps %s: %s\n", what, error->message);
	}
	return descriptors ? g_unix_fd_list_get(descriptors, 0, NULL) : -1;
}

static void set_lock(
	struct power *power, int *fd, bool wanted, const char *what, const char *mode) {
	if (wanted && *fd < 0 && power->logind.proxy) {
		*fd = take_lock(power, what, mode);
	} else if (!wanted && *fd >= 0) {
		close(*fd);
		*fd = -1;
	}
}

void power_follow_screen(struct power *power) {
	// On another VT tapbooth gets no keys, and the button must still work.
	set_lock(power, &power->buttons_fd, power->screen->is_in_front,
		"handle-power-key:handle-lid-switch", "block");
	// A dark screen means that the game has been sent every release.
	set_lock(power, &power->sleep_fd, !power->is_going_to_sleep || power->screen->is_lit, "sleep",
		"delay");
}

static void handle_appeared(void *data) {
	power_follow_screen(data);
}

/* Sleep */

/* Asked anew, since older versions of logind do not announce a change of these. */
static bool logind_says(const struct power *power, const char *property) {
	g_autoptr(GVariant) reply =
		g_dbus_proxy_call_sync(power->logind.proxy, "org.freedesktop.DBus.Properties.Get",
			g_variant_new("(ss)", g_dbus_proxy_get_interface_name(power->logind.proxy), property),
			G_DBUS_CALL_FLAGS_NONE, -1, NULL, NULL);
	g_autoptr(GVariant) yes = g_variant_ref_sink(g_variant_new("(v)", g_variant_new_boolean(true)));
	return reply && g_variant_equal(reply, yes);
}

/* tapbooth lights the screen itself when the lid opens. */
static bool screen_is_covered(const struct power *power) {
	return logind_says(power, "LidClosed") && !logind_says(power, "Docked");
}

static void handle_signal(void *data, const char *name, GVariant *arguments) {
	struct power *power = data;
	if (!g_str_equal(name, "PrepareForSleep") ||
		!g_variant_is_of_type(arguments, G_VARIANT_TYPE("(b)"))) {
		return;
	}
	gboolean sleeps = false;
	g_variant_get(arguments, "(b)", &sleeps);
	power->is_going_to_sleep = sleeps;
	power->woke_us = g_get_monotonic_time();
	g_clear_handle_id(&power->long_press_timer, g_source_remove);
	power->held_count = 0;
	if (sleeps || !screen_is_covered(power)) {
		link_send(power->link, "screen %s", sleeps ? "off" : "on");
	}
	power_follow_screen(power);
}

/* The button */

static void handle_long_press(void *data) {
	struct power *power = data;
	power->long_press_timer = 0;
	link_send(power->link, "say Shutting down");
	service_call(&power->logind, "PowerOff", g_variant_new("(b)", false));
}

static void begin_press(struct power *power) {
	gint64 now_us = g_get_monotonic_time();
	power->is_echo = now_us < power->released_us + ECHO_US;
	if (!power->is_going_to_sleep && now_us > power->woke_us + WAKING_US) {
		power->long_press_timer = g_timeout_add_once(LONG_PRESS_MS, handle_long_press, power);
	}
}

static void end_press(struct power *power) {
	if (power->long_press_timer && !power->is_echo) {
		link_send(power->link, "screen %s", power->screen->is_lit ? "off" : "on");
	}
	g_clear_handle_id(&power->long_press_timer, g_source_remove);
	power->released_us = g_get_monotonic_time();
}

/* Two devices may report the one button, together or one after the other. */
void power_press(struct power *power, bool pressed) {
	bool was_held = power->held_count > 0;
	power->held_count = MAX(0, power->held_count + (pressed ? 1 : -1));
	if (pressed && !was_held) {
		begin_press(power);
	} else if (was_held && power->held_count == 0) {
		end_press(power);
	}
}

void power_init(struct power *power, const struct link *link, const struct screen_state *screen) {
	*power = (struct power){.link = link,
		.screen = screen,
		.logind = {.appeared = handle_appeared, .signalled = handle_signal, .data = power},
		.buttons_fd = -1,
		.sleep_fd = -1};
	service_watch(&power->logind, "org.freedesktop.login1", "/org/freedesktop/login1",
		"org.freedesktop.login1.Manager");
}
