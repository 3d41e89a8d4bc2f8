#include "companion/battery.h"

#include <math.h>

// UPower's numbers.
enum { STATE_CHARGING = 1 };
enum { WARNING_LOW = 3, WARNING_CRITICAL = 4 };

/* Returns false on a machine without a battery. */
static bool read_percent(const struct battery *battery, double *percent) {
	gboolean is_present = false;
	service_get(&battery->upower, "IsPresent", "b", &is_present);
	return is_present && service_get(&battery->upower, "Percentage", "d", percent);
}

void battery_warn(struct battery *battery) {
	double percent = 0;
	guint32 level = 0;
	if (!read_percent(battery, &percent) ||
		!service_get(&battery->upower, "WarningLevel", "u", &level)) {
		return;
	}
	if (level < battery->warned_level) {
		battery->warned_level = level;
	} else if (level >= WARNING_LOW && level > battery->warned_level && battery->screen->is_lit &&
		battery->screen->is_in_front) {
		battery->warned_level = level;
		link_send(battery->link,
			level >= WARNING_CRITICAL
				? "say Battery almost empty | %ld%% left, so save and plug in now"
				: "say Battery low | %ld%% left",
			lround(percent));
	}
}

static void handle_changed(void *data) {
	struct battery *battery = data;
	double percent = 0;
	guint32 state = 0;
	service_get(&battery->upower, "State", "u", &state);
	if (read_percent(battery, &percent)) {
		link_send(battery->link, "gauge battery %ld%s", lround(percent),
			state == STATE_CHARGING ? " charging" : "");
	} else {
		link_send(battery->link, "gauge battery");
	}
	battery_warn(battery);
}

void battery_init(
	struct battery *battery, const struct link *link, const struct screen_state *screen) {
	*battery = (struct battery){
		.link = link, .screen = screen, .upower = {.changed = handle_changed, .data = battery}};
	// This device stands for all of the machine's batteries together.
	service_watch(&battery->upower, "org.freedesktop.UPower",
		"/org/freedesktop/UPower/devices/DisplayDevice", "org.freedesktop.UPower.Device");
}
