/*
 * The whole core behind one door: fingers and facts go in, mouse and keyboard events come out.
 *
 * It has no clock. Every call that changes something takes the time, which must never go back, and
 * the caller calls filter_advance() again by filter_deadline().
 */
#pragma once

#include "core/base/event.h"
#include "core/base/settings.h"

struct filter;

/* Returns NULL when out of memory. The settings must stay until others replace them. */
struct filter *filter_create(const struct settings *settings, struct sink sink);
void filter_destroy(struct filter *filter);

void filter_advance(struct filter *filter, uint64_t now_us);
uint64_t filter_deadline(const struct filter *filter);

/* Input */

/* Events for unknown fingers are ignored. A finger that lands twice is cancelled first. */
void filter_touch(struct filter *filter, const struct touch *touch, uint64_t now_us);
/* Cancels every finger of a device or connection that has gone. */
void filter_cancel_source(struct filter *filter, const void *source, uint64_t now_us);
/* A real key or mouse button. Unpaced; a shortcut runs instead of reaching the game. */
void filter_device_switch(struct filter *filter, uint16_t code, bool pressed, uint64_t now_us);
/* A real mouse has put the pointer here, and the game has been told. */
void filter_mouse_moved(struct filter *filter, struct point game_px);
/* The game has put the pointer here itself. */
void filter_pointer_warped(struct filter *filter, struct point game_px);
/* A script presses or releases a chord. Paced, so that a polling game sees it. */
void filter_script_chord(
	struct filter *filter, const struct chord *chord, bool pressed, uint64_t now_us);

/* Facts */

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

/* What the compositor knows about the world. */
struct facts {
	struct screen screen;
	unsigned focus_loss; // enum focus_loss
	bool has_touch_device;
	bool touch_disabled;
	bool legend_open;
	bool menu_open;
	bool restart_offered;
	bool game_unresponsive; // its input is dropped, lest it get a flood later
};

/* Each of these ends what fingers are doing, without a click, when the change calls for it. */
void filter_set_facts(struct filter *filter, const struct facts *facts, uint64_t now_us);
void filter_set_settings(struct filter *filter, const struct settings *settings, uint64_t now_us);
void filter_set_hints(struct filter *filter, const struct hints *hints, uint64_t now_us);

/* The game has committed a new picture. */
void filter_game_frame(struct filter *filter, uint64_t now_us);
/* Holds are counted: each take needs its own drop. */
void filter_hold(struct filter *filter, enum hold hold, bool take, uint64_t now_us);
/* Overrides cursor.force until PRESENCE_AUTO hands the choice back. */
void filter_force_cursor(struct filter *filter, enum presence presence);
/* Returns false, changing nothing, when no layer has that name. */
bool filter_switch_layer(struct filter *filter, const char *name, uint64_t now_us);

/* State */

/* Bits: deliberate edge scrolling works only while none is set. */
enum suppression {
	SUPPRESSED_BY_PAN = 1 << 0,
	SUPPRESSED_BY_PAN_KEY = 1 << 1,
	SUPPRESSED_BY_FOCUS = 1 << 2,
	SUPPRESSED_BY_LEGEND = 1 << 3,
	SUPPRESSED_BY_MENU = 1 << 4,
	SUPPRESSED_BY_HOLD = 1 << 5,
	SUPPRESSED_BY_LOOK = 1 << 6,
	SUPPRESSED_BY_EXEMPT_DRAG = 1 << 7,
};

/* The name of bit n of each mask, ended by NULL. */
extern const char *const focus_loss_names[];
extern const char *const suppression_names[];

enum cursor_look {
	CURSOR_HIDDEN,
	CURSOR_GAMES_CHOICE, // the game's image, or nothing if it hides the cursor
	CURSOR_VISIBLE,      // the game's image, or an arrow if it hides the cursor
};

struct cursor_state {
	enum cursor_look look;
	bool free; // no lock or confinement may be active
	const char *reason;
};

struct filter_status {
	enum mode mode;
	const char *gesture; // the gesture machine's state
	int finger_count;
	int queued_steps;
	struct point pointer_game_px;
	double threshold_px, band_game_px;
	unsigned suppression; // enum suppression
	bool edge_scrolling;
	int holds[HOLD_COUNT];
	const char *layer;
	bool controls_shown;
};

struct filter_stats {
	uint64_t touch_events, fingers, gestures, cancels;
	uint64_t refused_gestures; // the queue was full, or the game was not reading
	uint64_t presses, releases, motions, merged_motions, wheel_notches;
	uint64_t game_frames;
	uint64_t press_wait_total_us, press_wait_max_us; // from recognition to sending
};

const struct facts *filter_facts(const struct filter *filter);
struct point filter_pointer(const struct filter *filter);
enum mode filter_mode(const struct filter *filter);
struct filter_status filter_status(const struct filter *filter);
const struct filter_stats *filter_stats(const struct filter *filter);
struct cursor_state filter_cursor(const struct filter *filter);
/* Whether the game has been told that this key or button is down. */
bool filter_is_down(const struct filter *filter, uint16_t code);
/* Whether the game has been sent all that is decided so far. Fingers may still be down. */
bool filter_drained(const struct filter *filter);
/* Drained, no finger down, and the game has had its frame to see the last step. */
bool filter_idle(const struct filter *filter);
