#include "companion/sensor.h"

enum { FIRST_RETRY_MS = 250, LAST_RETRY_MS = 60000 };

static const char CLAIM[] = "ClaimAccelerometer";

/* udev aligns the sensor's axes with the panel's, however that is mounted in its case. */
static void tell_orientation(const struct sensor *sensor) {
	static const char *const transforms[][2] = {
		{"normal", "normal"}, {"left-up", "90"}, {"bottom-up", "180"}, {"right-up", "270"}};
	g_autofree char *orientation = NULL;
	service_get(&sensor->proxy, "AccelerometerOrientation", "s", (void *)&orientation);
	for (size_t i = 0; i < G_N_ELEMENTS(transforms); i++) {
		if (g_strcmp0(orientation, transforms[i][0]) == 0) {
			link_send(sensor->link, "orient %s", transforms[i][1]);
		}
	}
}

void sensor_follow_screen(struct sensor *sensor) {
	const struct screen_state *screen = sensor->screen;
	// Even one that is not there yet is claimed, since only claimants are told of changes.
	gboolean unused = false;
	bool is_running = service_get(&sensor->proxy, "HasAccelerometer", "b", &unused);
	bool wanted = is_running && screen->follows_sensor && screen->is_lit && screen->is_in_front;
	if (is_running && wanted != sensor->is_claimed) {
		service_call(&sensor->proxy, wanted ? CLAIM : "ReleaseAccelerometer", NULL);
	}
	if (wanted != sensor->is_claimed) {
		g_clear_handle_id(&sensor->retry_timer, g_source_remove);
	}
	sensor->is_claimed = wanted;
	if (wanted) {
		tell_orientation(sensor);
	}
}

static void handle_changed(void *data) {
	sensor_follow_screen(data);
}

static void claim_again(void *data) {
	struct sensor *sensor = data;
	sensor->retry_timer = 0;
	sensor->is_claimed = false;
	sensor_follow_screen(sensor);
}

/* polkit refuses a session that it does not yet see as the active one. */
static void handle_refused(void *data, const char *method) {
	struct sensor *sensor = data;
	if (g_str_equal(method, CLAIM) && !sensor->retry_timer) {
		sensor->retry_ms = CLAMP(2 * sensor->retry_ms, FIRST_RETRY_MS, LAST_RETRY_MS);
		sensor->retry_timer = g_timeout_add_once(sensor->retry_ms, claim_again, sensor);
	}
}

/* A new instance knows of no claim. */
static void handle_appeared(void *data) {
	struct sensor *sensor = data;
	sensor->is_claimed = false;
}

void sensor_init(
	struct sensor *sensor, const struct link *link, const struct screen_state *screen) {
	*sensor = (struct sensor){.link = link,
		.screen = screen,
		.proxy = {.changed = handle_changed,
			.appeared = handle_appeared,
			.refused = handle_refused,
			.data = sensor}};
	service_watch(&sensor->proxy, "net.hadess.SensorProxy", "/net/hadess/SensorProxy",
		"net.hadess.SensorProxy");
}
