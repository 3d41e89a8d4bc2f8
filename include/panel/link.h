/* The connection to tapbooth, by protocol/tapbooth-panel-v1.xml. A failure ends the program. */
#pragma once

#include <json.h>

#include "panel/open_pages.h"
#include "panel/sprite.h"

struct input {
	uint16_t called_code; // 0 for a touch
	struct finger_change change;
};

struct link {
	struct wl_display *display;
	struct tapbooth_panel_v1 *panel;
	struct stage stage;
	const struct panel_shared *mapped;
	struct panel_shared *shared; // a copy from the last update
	GQueue inputs;               // of struct input, oldest first
	bool has_turn, wants_report;
};

void link_open(struct link *link);
/* Sends what is due, and waits for an event or that time. */
void link_wait(struct link *link, uint64_t deadline_us);
void link_flush(const struct link *link);
struct open_pages_output link_output(struct link *link);
/* Takes the report over. */
void link_report(const struct link *link, json_object *report);
void link_end_turn(struct link *link, const struct panel_view *view);
