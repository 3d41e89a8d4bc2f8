/* The data of protocol/tapbooth-panel-v1.xml. It holds no pointers, and its texts are English. */
#pragma once

#include "core/base/event.h"
#include "core/base/facts.h"
#include "core/base/framing.h"

enum { MESSAGE_TEXT_MAX = 128, WORD_MAX = 24, ANSWER_MAX = 160, CHOSEN_MAX_BYTES = 2048 };

/* Calls that are no action: a tap has made a program ask for text, and it no longer asks. */
enum { CALL_FIELD = KEY_EDIT, CALL_NO_FIELD = KEY_CANCEL };

enum gauge_kind { GAUGE_VOLUME, GAUGE_BRIGHTNESS, GAUGE_BATTERY, GAUGE_COUNT };
enum question {
	QUESTION_NONE,
	QUESTION_OFFER,
	QUESTION_ORDERS,
	QUESTION_KEEP,
	QUESTION_CURSOR,
	QUESTION_CURSOR_KEEP,
	QUESTION_KIND,
	QUESTION_DRAG,
	QUESTION_MARKS,
};

struct gauge {
	int percent;
	bool is_charging;
};

struct message {
	char title[MESSAGE_TEXT_MAX], detail[MESSAGE_TEXT_MAX];
	enum gauge_kind gauge; // the one that it shows, or GAUGE_COUNT
	bool points_at_menu;   // it lies at the menu's edge
};

/* What tapbooth tells the panel. */
struct panel_state {
	struct screen screen;
	double output_scale;
	struct rect room_px;      // as in struct framing
	uint32_t canvas_revision; // changes when all must be drawn anew, as after a change of settings

	unsigned menu_items; // of menu_item_bit(): those that this machine offers
	bool game_runs, game_listens, has_keyboard, can_quit, can_undo, has_own_controls;
	bool has_magnifier, legend_open, dismisses_legend; // the last: for good, and in one turn only
	struct gauge gauges[GAUGE_COUNT];
	bool has_message;
	struct message message;
	enum question question;
	uint32_t question_serial;
	struct rect restart_px;     // empty unless the game has ended and waits to be restarted
	struct rect dialog_game_px; // empty unless a dialog of the game's is to have a bar
	struct rect field_game_px;  // the text cursor, or the last click; empty before either
	bool keeps_failing, game_hangs, owner_is_in;
	int countdown_s;              // 0 unless a visitor is asked whether they are still there
	bool lists_games, has_failed; // in place of a game
	char fate[256];

	enum mode mode;
	bool has_seen_pen, has_loupe;
	unsigned suppression; // enum suppression
	double threshold_px;
	uint64_t gesture_count;
	uint32_t depressed_mods, latched_mods, locked_mods, layout_group; // as the game has them
	struct lens lens;

	bool controls_shown;
	char layer[NAME_MAX_BYTES];
	uint32_t controls_revision;
	uint8_t looks[CONTROLS_MAX]; // enum control_look
	int finger_count;
	struct panel_finger {
		int control; // its index, or -1
		struct point landing_px, output_px;
	} fingers[CONTACTS_MAX]; // those on no control have a place only in the debug view

	struct { // zero unless feedback.debug is on
		char gesture[WORD_MAX];
		bool edge_scrolling;
		struct hints hints;
	} debug;
	struct point pointer_game_px; // last, because its motion alone is not worth an update
};

struct panel_shared {
	struct panel_state state;
	char learnt[8192]; // that layer of the settings, as lines of KEY=VALUE
	struct settings settings;
};

enum { CLAIMS_MAX = 8 };

/* What the panel tells tapbooth. Zeroed, it is a panel with nothing open. */
struct panel_view {
	char page[WORD_MAX]; // as `status` names it
	bool is_modal, hides_controls, has_magnifier;
	struct claim {
		char route[WORD_MAX];
		struct rect area_px; // fingers that land here are the panel's
	} claims[CLAIMS_MAX];    // bottom first
	double docked_px;        // of the output's bottom, which the picture must leave
	double zoom, covered_px; // as in struct framing
	struct point focus;
};

enum request {
	REQUEST_NONE,
	REQUEST_CHANGE,
	REQUEST_UNDO,
	REQUEST_DEFAULTS,
	REQUEST_FORGET,
	REQUEST_FIT,
	REQUEST_FIT_CURSOR,
	REQUEST_QUIT,
	REQUEST_FULLSCREEN,
	REQUEST_MINIMISE,
	REQUEST_CLOSE_DIALOG,
	REQUEST_WAIT, // for a hung game
	REQUEST_ADMIT_OWNER,
	REQUEST_KEEP_STATE, // for every visitor to start from
};

static inline enum menu_item menu_item_of_gauge(enum gauge_kind kind) {
	return (enum menu_item)(MENU_VOLUME + (int)kind);
}

/* Whether its face changes as a finger moves on it. */
static inline bool control_shows_finger(const struct control_settings *control) {
	return control->type == CONTROL_STICK || control->type == CONTROL_RADIAL;
}

static inline const char *control_label(const struct control_settings *control) {
	if (control->label[0]) {
		return control->label;
	}
	return control->action.chord.count ? control->action.text : control->name;
}
