/* Volume, brightness and battery, as a program on the socket tells of them. */
#pragma once

#include <wayland-server-core.h>

#include "ui/widget.h"

enum gauge_kind { GAUGE_VOLUME, GAUGE_BRIGHTNESS, GAUGE_BATTERY, GAUGE_COUNT };

struct gauge {
	const void *teller; // NULL while nothing is known
	int percent;
	bool is_charging;
};

struct gauges {
	struct gauge items[GAUGE_COUNT];
	struct wl_signal side_button; // the page's plus and minus are the tablet's own buttons
};

static inline enum menu_item menu_item_of_gauge(enum gauge_kind kind) {
	return (enum menu_item)(MENU_VOLUME + (int)kind);
}

/* Shows it over the game for a moment, unless its page is open. */
void gauge_indicate(struct menu *menu, enum gauge_kind kind, uint64_t now_us);
void gauges_forget(struct gauges *gauges, const void *teller);
/* Its label, its level in words and its bar. `words` must last as long as the widget. */
struct widget gauge_widget(const struct gauges *gauges, enum gauge_kind kind, char words[32]);
void gauges_open(struct menu *menu);
