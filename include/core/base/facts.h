/* What the core is told of the world around it. */
#pragma once

#include "core/base/settings.h"

/* Bits: focus is lost while any is set. */
enum focus_loss {
	FOCUS_LOST_HOST = 1 << 0,
	FOCUS_LOST_SESSION = 1 << 1,
	FOCUS_LOST_OUTPUT = 1 << 2,
	FOCUS_LOST_BLANK = 1 << 3,
	FOCUS_LOST_WINDOW = 1 << 4,
	FOCUS_LOST_COMMAND = 1 << 5,
};

enum hold { HOLD_CURSOR, HOLD_EDGE_SCROLL, HOLD_COUNT };

enum { HINTED_REGIONS_MAX = 64 };

/* What a cooperating game has said about itself. */
struct hints {
	bool has_mode;
	enum mode mode;
	int region_count;
	struct rect regions_game_px[HINTED_REGIONS_MAX];
};

/* What our own menu and its pages are doing. */
struct own_facts {
	bool has_menu;
	bool is_modal; // a page has the whole glass
	bool hides_controls;
	bool has_loupe;
};

static inline bool own_facts_equal(const struct own_facts *a, const struct own_facts *b) {
	return a->has_menu == b->has_menu && a->is_modal == b->is_modal &&
		a->hides_controls == b->hides_controls && a->has_loupe == b->has_loupe;
}

/* What the compositor knows about the world. */
struct facts {
	struct screen screen;
	struct framing framing; // that placed the screen's picture
	unsigned focus_loss;    // enum focus_loss
	bool has_touch_device;
	bool has_gamepad; // without one, controls press their keys
	bool touch_disabled;
	bool legend_open;
	bool menu_open; // one of the game's
	struct own_facts own;
	bool game_unresponsive; // its input is dropped, lest it get a flood later
};

/* Whether input can reach the game at all. */
static inline bool facts_game_listens(const struct facts *facts) {
	return !facts->focus_loss && !facts->game_unresponsive;
}
