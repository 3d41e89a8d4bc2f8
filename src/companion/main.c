/* tapbooth-companion: a tablet's buttons, battery and accelerometer, beside the compositor. */
#include <stdlib.h>

#include "companion/backlight.h"
#include "companion/battery.h"
#include "companion/power.h"
#include "companion/sensor.h"
#include "companion/sound.h"

enum { EXIT_USAGE = 2, STEP_PERCENT = 5, REPEAT_AFTER_MS = 500, REPEAT_EVERY_MS = 120 };

struct companion {
	bool is_over;
	int status;
	struct link link;
	struct screen_state screen;
	struct power power;
	struct battery battery;
	struct sensor sensor;
	struct backlight backlight;
	struct sound sound;

	// The volume or brightness button that is held.
	struct {
		bool is_volume;
		int by_percent;
		unsigned timer;
	} held;
};

/* Buttons */

static void step(struct companion *companion) {
	if (companion->held.is_volume) {
		sound_step(&companion->sound, companion->held.by_percent);
	} else {
		backlight_step(&companion->backlight, companion->held.by_percent);
	}
}

static void repeat(void *data) {
	struct companion *companion = data;
	step(companion);
	companion->held.timer = g_timeout_add_once(REPEAT_EVERY_MS, repeat, companion);
}

static void handle_button(struct companion *companion, const char *name, bool pressed) {
	g_clear_handle_id(&companion->held.timer, g_source_remove);
	if (g_str_equal(name, "power")) {
		power_press(&companion->power, pressed);
	} else if (pressed && g_str_equal(name, "mute")) {
		sound_toggle_mute(&companion->sound);
	} else if (pressed) {
		companion->held.is_volume = g_str_has_prefix(name, "volume");
		companion->held.by_percent = g_str_has_suffix(name, "-up") ? STEP_PERCENT : -STEP_PERCENT;
		step(companion);
		companion->held.timer = g_timeout_add_once(REPEAT_AFTER_MS, repeat, companion);
	}
}

/* The screen */

static bool is_true(const json_object *object, const char *key) {
	return json_object_get_boolean(json_object_object_get(object, key));
}

static bool has_lost_focus_to(const json_object *status, const char *cause) {
	const json_object *causes =
		json_object_object_get(json_object_object_get(status, "focus"), "lost");
	for (size_t i = 0; i < json_object_array_length(causes); i++) {
		if (g_str_equal(json_object_get_string(json_object_array_get_idx(causes, i)), cause)) {
			return true;
		}
	}
	return false;
}

static void handle_status(struct companion *companion, const json_object *status) {
	companion->screen = (struct screen_state){.is_in_front = !has_lost_focus_to(status, "session"),
		.is_lit = !has_lost_focus_to(status, "blank"),
		.follows_sensor = is_true(json_object_object_get(status, "output"), "follows_sensor")};
	power_follow_screen(&companion->power);
	sensor_follow_screen(&companion->sensor);
	battery_warn(&companion->battery);
	backlight_tell(&companion->backlight);
}

static void handle_message(void *data, json_object *message) {
	struct companion *companion = data;
	const char *event = get_text(message, "event");
	if (!message || g_str_equal(event, "end")) {
		companion->is_over = true;
	} else if (g_str_equal(event, "side-button")) {
		handle_button(companion, get_text(message, "button"), is_true(message, "pressed"));
	} else if (event[0]) {
		link_send(&companion->link, "status");
	} else if (!is_true(message, "ok")) {
		g_printerr("tapbooth: %s\n", get_text(message, "error"));
		companion->status = EXIT_FAILURE;
	} else if (json_object_object_get(message, "focus")) {
		handle_status(companion, message);
	}
}

/* Life */

static int run(const char *socket_path, const char *backlights) {
	// Static, since calls that are under way point to it until the exit.
	static struct companion companion;
	struct link *link = &companion.link;
	*link = (struct link){.handle = handle_message, .data = &companion};
	if (!link_open(link, socket_path)) {
		return EXIT_FAILURE;
	}
	link_send(link, "subscribe tablet focus");
	link_send(link, "status");
	power_init(&companion.power, link, &companion.screen);
	battery_init(&companion.battery, link, &companion.screen);
	sensor_init(&companion.sensor, link, &companion.screen);
	backlight_init(&companion.backlight, link, backlights);
	sound_init(&companion.sound, link);
	while (!companion.is_over) {
		g_main_context_iteration(NULL, true);
	}
	return companion.status;
}

int main(int argc, char **argv) {
	g_autofree char *socket_path = NULL;
	g_autofree char *backlights = NULL;
	const GOptionEntry options[] = {
		{"socket", 's', 0, G_OPTION_ARG_FILENAME, (void *)&socket_path,
			"tapbooth's socket; by default the kiosk service's", "PATH"},
		{"backlights", 0, 0, G_OPTION_ARG_FILENAME, (void *)&backlights,
			"Where to look in place of /sys/class/backlight", "FOLDER"},
		G_OPTION_ENTRY_NULL,
	};
	g_autoptr(GOptionContext) parser =
		g_option_context_new("- a tablet's buttons, battery and sensor");
	g_autoptr(GError) error = NULL;
	g_option_context_add_main_entries(parser, options, NULL);
	if (!g_option_context_parse(parser, &argc, &argv, &error) || argc > 1) {
		g_printerr("%s; see tapbooth-companion --help\n",
			error ? error->message : "It takes only options");
		return EXIT_USAGE;
	}
	return run(socket_path ? socket_path : "/run/tapbooth/socket",
		backlights ? backlights : "/sys/class/backlight");
}
