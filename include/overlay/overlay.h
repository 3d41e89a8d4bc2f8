/*
 * All that lies over the game. The panel draws it and runs the pages; this keeps what must be
 * instant, or must work without the panel: whose finger it is, Restart, and the picture's place.
 */
#pragma once

#include "compositor/output/output.h"
#include "compositor/shell/window.h"
#include "overlay/marks.h"
#include "overlay/panel.h"
#include "overlay/start_screen.h"
#include "session/configuration.h"
#include "session/game.h"
#include "session/visit.h"
#include "session/watcher.h"

struct overlay_subjects {
	struct platform *platform;
	struct filter *filter;
	struct configuration *configuration;
	struct game *game;
	struct supervisor *supervisor;
	struct watcher *watcher;
	struct windows *windows;
	struct visit *visit;
	const struct outputs *outputs;
	struct start_screen *start_screen;
	const struct wlr_keyboard_modifiers *modifiers; // as the game has them
};

struct overlay {
	struct overlay_subjects subjects;
	struct panel panel;
	// Bottom first. `lens` is for the picture in the loupe.
	struct wlr_scene_tree *lower, *lens;
	struct wlr_scene_rect *dimmer;
	struct wlr_scene_tree *upper;
	struct marks marks;

	struct own_screen restart_screen, legend_screen;
	struct claim_screen {
		struct own_screen input;
		struct overlay *overlay;
		const struct claim *claim;
		char route[WORD_MAX]; // it outlasts the claim, for a finger that does
	} claim_screens[CLAIMS_MAX];

	uint32_t canvas_revision;
	struct zoom bars_zoom; // as the magnifier's bar last had it
	enum notice notice;
	uint64_t deaf_until_us;    // a tap meant for the game's last moment must not restart it
	bool wants_legend;         // it is open only while the game has a window as well
	bool dismisses_legend;     // until the panel has stored that
	bool has_keyboard;         // a real one
	struct rect field_game_px; // as in struct panel_state
	struct message message;
	uint64_t message_until_us, failure_until_us;
	struct gauge gauges[GAUGE_COUNT];
	const void *gauge_tellers[GAUGE_COUNT]; // NULL while nothing is known
	enum question question;
	uint32_t question_serial;
	char answer[ANSWER_MAX];        // empty until there is one
	struct layer *edit;             // that the panel has sent for its next change
	struct config_error edit_error; // empty unless one of its values is wrong
};

/* Adds its screens to the filter. */
struct overlay *overlay_create(const struct overlay_subjects *subjects);
void overlay_destroy(struct overlay *overlay);

/* Shows two lines of English, translated if they can be, for a few seconds. */
void overlay_say(struct overlay *overlay, const char *title, const char *detail);
/* The same beside the menu's handle, which stays for as long. */
void overlay_point_at_menu(struct overlay *overlay, const char *title, const char *detail);
/* Shows a gauge for a moment, unless its page is open. */
void overlay_indicate(struct overlay *overlay, enum gauge_kind kind);
void overlay_show_legend(struct overlay *overlay, bool show);
/* NULL while none shows. */
const struct message *overlay_message(const struct overlay *overlay, uint64_t now_us);
/* The bits of enum menu_item that this machine offers. */
unsigned overlay_menu_items(const struct overlay *overlay);
struct rect overlay_restart_px(const struct overlay *overlay);
/* As in struct panel_state. */
struct rect overlay_dialog_game_px(const struct overlay *overlay);
/* Whether a finger that lands there is the panel's. */
bool overlay_claims(const struct overlay *overlay, struct point output_px);

/* For the step. */

/* Does those built-in actions, of builtin_bit(), that are its own. */
void overlay_run_builtins(struct overlay *overlay, unsigned builtins);
/* The magnifier's bar sets the zoom only as it changes, since fingers and a trackpad move it too.
 */
void overlay_steer_zoom(struct overlay *overlay);
struct own_facts overlay_facts(const struct overlay *overlay);
/* Where the picture goes on that screen. */
struct framing overlay_framing(const struct overlay *overlay, const struct screen *screen);
/* Dims the game behind a modal page. Call it when the filter has new facts. */
void overlay_follow_facts(struct overlay *overlay, double output_scale);
/* Shows the present state. Returns when to call again, or NEVER. */
uint64_t overlay_update(struct overlay *overlay, double output_scale, uint64_t now_us);
