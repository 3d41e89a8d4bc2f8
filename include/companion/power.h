/* The power button, the lid and sleep, in agreement with logind. */
#pragma once

#include "companion/bus.h"
#include "companion/link.h"
#include "companion/screen.h"

struct power {
	const struct link *link;
	const struct screen_state *screen;
	struct service logind;
	// logind's locks, or -1. One leaves the button and the lid to us; one delays sleep.
	int buttons_fd, sleep_fd;
	bool is_going_to_sleep;
	gint64 woke_us, released_us;
	int held_count;            // of the devices that report the button as down
	bool is_echo;              // this press repeats the last, so only holding it counts
	unsigned long_press_timer; // 0 unless a press may yet be short
};

void power_init(struct power *power, const struct link *link, const struct screen_state *screen);
void power_follow_screen(struct power *power);
void power_press(struct power *power, bool pressed);
