/* The battery's level and its warnings, from UPower. */
#pragma once

#include "companion/bus.h"
#include "companion/link.h"
#include "companion/screen.h"

struct battery {
	const struct link *link;
	const struct screen_state *screen;
	struct service upower;
	guint32 warned_level; // UPower's WarningLevel, as the player last saw it
};

void battery_init(
	struct battery *battery, const struct link *link, const struct screen_state *screen);
/* Gives a warning that has waited for a lit screen. */
void battery_warn(struct battery *battery);
