/*
 * The core's one interface: fingers and facts go in, mouse and keyboard events come out.
 *
 * It has no clock. Every call that changes something takes the time, which must never go back, and
 * the caller calls filter_advance() again by filter_deadline().
 */
#pragma once

#include "core/base/stats.h"
#include "core/base/steering.h"
#include "core/input/own_screen.h"
#include "core/map/edge_scroll.h"
#include "core/map/zoom.h"
#include "core/output/cursor.h"
#include "core/output/pointer.h"

struct filter;

/* Returns NULL when out of memory. */
struct filter *filter_create(const struct settings *settings, struct sink sink);
void filter_destroy(struct filter *filter);
/* Lays one of our own screens over those added before. It must last as long as the filter. */
void filter_add_screen(struct filter *filter, struct own_screen *screen);

void filter_advance(struct filter *filter, uint64_t now_us);
uint64_t filter_deadline(const struct filter *filter);

/* Input */

/* Events for unknown fingers are ignored. A finger that lands twice is cancelled first. */
void filter_touch(struct filter *filter, const struct touch *touch, uint64_t now_us);
/* While a pen is in range, fingers are its holder's palm, and do nothing. */
void filter_pen(struct filter *filter, const struct pen_report *report, uint64_t now_us);
/* Cancels every finger and the pen of a device or connection that has gone. */
void filter_cancel_source(struct filter *filter, const void *source, uint64_t now_us);
/* A real key or button. A key waits for earlier taps; a shortcut runs in its place. */
void filter_device_switch(struct filter *filter, uint16_t code, bool pressed, uint64_t now_us);
/* A real mouse, which reports either positions or motion. */
void filter_mouse_to(struct filter *filter, struct point output_px, uint64_t now_us);
void filter_mouse_by(struct filter *filter, const struct mouse_motion *motion, uint64_t now_us);
/* A script presses or releases a chord. Paced, so that a polling game sees it. */
void filter_script_chord(
	struct filter *filter, const struct chord *chord, bool pressed, uint64_t now_us);

/* Facts */

/* Each of these ends what fingers are doing, without a click, when the change calls for it. */
void filter_set_facts(struct filter *filter, const struct facts *facts, uint64_t now_us);
void filter_set_settings(struct filter *filter, const struct settings *settings, uint64_t now_us);
void filter_set_hints(struct filter *filter, const struct hints *hints, uint64_t now_us);

void filter_set_pointer_terms(struct filter *filter, const struct pointer_terms *terms);
/* The game has put the pointer here itself. */
void filter_pointer_warped(struct filter *filter, struct point game_px);
/* Another surface may be under the pointer now, and must be told where it is. */
void filter_restate_pointer(struct filter *filter, uint64_t now_us);
/* The game has committed a new picture. */
void filter_game_frame(struct filter *filter, uint64_t now_us);
/* The watcher has seen how far a pan has taken the map. */
void filter_steer(struct filter *filter, const struct steering *steering, uint64_t now_us);
/* The watcher says what a checked gesture is to send. */
void filter_lead(struct filter *filter, const struct lead *lead, uint64_t now_us);
/* With no watcher, nothing is checked. */
void filter_set_watcher(struct filter *filter, enum watcher_presence presence, uint64_t now_us);
/* Holds are counted: each take needs its own drop. */
void filter_hold(struct filter *filter, enum hold hold, bool take, uint64_t now_us);
/* Overrides cursor.force until PRESENCE_AUTO hands the choice back. */
void filter_force_cursor(struct filter *filter, enum presence presence);
/* What the picture's framing should be. It counts once it has come back as a fact. */
struct zoom filter_zoom(const struct filter *filter);
void filter_set_zoom(struct filter *filter, struct zoom zoom);
/* Returns false, changing nothing, when no layer has that name. */
bool filter_switch_layer(struct filter *filter, const char *name, uint64_t now_us);
/* Shows the controls as they were at the start. */
void filter_reset_controls(struct filter *filter, uint64_t now_us);

/* State */

/* The name of bit n of each mask, ended by NULL. */
extern const char *const focus_loss_names[];
extern const char *const suppression_names[];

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
	struct own_facts own;
	bool pen_in_range, has_seen_pen;
};

/* The settings in force. The address never changes. */
const struct settings *filter_settings(const struct filter *filter);
const struct facts *filter_facts(const struct filter *filter);
struct point filter_pointer(const struct filter *filter);
/* Where the cursor is drawn. */
struct point filter_cursor_output_px(const struct filter *filter);
enum mode filter_mode(const struct filter *filter);
struct filter_status filter_status(const struct filter *filter);
const struct filter_stats *filter_stats(const struct filter *filter);
struct cursor_state filter_cursor(const struct filter *filter);
/* Whether the game has been told that this key or button is down. */
bool filter_is_down(const struct filter *filter, uint16_t code);
/* Whether a gesture has begun, or is about to, that a watcher would check or steer. */
bool filter_needs_watcher(const struct filter *filter);
/* Whether one finger drags, in a game whose pans are checked. */
bool filter_may_drag_map(const struct filter *filter);
/* Whether the game has been sent all that is decided or in doubt. Fingers may still be down. */
bool filter_drained(const struct filter *filter);
/* Drained, no finger down, and the game has had its frame to see the last step. */
bool filter_idle(const struct filter *filter);
bool filter_is_pointed_by_mouse(const struct filter *filter);
bool filter_drags_under_lock(const struct filter *filter);
