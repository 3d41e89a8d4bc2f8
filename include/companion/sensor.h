/* Which way up the tablet is, from iio-sensor-proxy. */
#pragma once

#include "companion/bus.h"
#include "companion/link.h"
#include "companion/screen.h"

struct sensor {
	const struct link *link;
	const struct screen_state *screen;
	struct service proxy;
	bool is_claimed;                // or asked for
	unsigned retry_ms, retry_timer; // after a refusal: the last wait, and its timer or 0
};

void sensor_init(struct sensor *sensor, const struct link *link, const struct screen_state *screen);
/* A claimed accelerometer is polled, so it is claimed only while its word counts. */
void sensor_follow_screen(struct sensor *sensor);
