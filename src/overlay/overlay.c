#include "overlay/overlay.h"

#include <math.h>
#include <stdio.h>
#include <unistd.h>
#include <wlr/types/wlr_scene.h>

#include "core/input/layout.h"
#include "core/view.h"
#include "overlay/requests.h"
#include "overlay/state.h"
#include "util/clock.h"
#include "util/memory.h"
#include "util/state_folder.h"

enum { MESSAGE_MS = 6000, INDICATOR_MS = 1500, FAILURE_MS = 15000 };

static const struct facts *facts_of(const struct overlay *overlay) {
	return filter_facts(overlay->subjects.filter);
}

/* Messages */

void overlay_say(struct overlay *overlay, const char *title, const char *detail) {
	overlay->message = (struct message){.gauge = GAUGE_COUNT};
	snprintf(overlay->message.title, MESSAGE_TEXT_MAX, "%s", title);
	snprintf(overlay->message.detail, MESSAGE_TEXT_MAX, "%s", detail);
	overlay->message_until_us = clock_now_us() + ms_to_us(MESSAGE_MS);
	platform_note_change(overlay->subjects.platform);
}

void overlay_point_at_menu(struct overlay *overlay, const char *title, const char *detail) {
	overlay_say(overlay, title, detail);
	overlay->message.points_at_menu = true;
	overlay->marks.handle_stays_us = overlay->message_until_us;
}

void overlay_indicate(struct overlay *overlay, enum gauge_kind kind) {
	static const char *const titles[GAUGE_COUNT] = {"Volume", "Brightness", "Battery"};
	if (strcmp(overlay->panel.view.page, "tablet") != 0) {
		overlay_say(overlay, titles[kind], "");
		overlay->message.gauge = kind;
		overlay->message_until_us = clock_now_us() + ms_to_us(INDICATOR_MS);
	}
}

const struct message *overlay_message(const struct overlay *overlay, uint64_t now_us) {
	return now_us < overlay->message_until_us ? &overlay->message : NULL;
}

/* The legend */

void overlay_show_legend(struct overlay *overlay, bool show) {
	overlay->dismisses_legend |= overlay->subjects.game->is_kiosk &&
		!overlay->subjects.platform->is_public && overlay->wants_legend && !show;
	overlay->wants_legend = show;
	overlay->panel.is_summoned |= show;
}

/* The panel writes this empty file. */
static bool legend_was_dismissed(void) {
	char path[PATH_MAX];
	return state_path("legend-dismissed", path) && access(path, F_OK) == 0;
}

static bool legend_takes_finger(struct own_screen *input, struct point output_px, uint64_t now_us) {
	const struct overlay *overlay = wl_container_of(input, overlay, legend_screen);
	return overlay->wants_legend && !facts_of(overlay)->focus_loss &&
		!overlay_claims(overlay, output_px);
}

static void touch_legend(struct own_screen *input, const struct touch *touch, uint64_t now_us) {
	struct overlay *overlay = wl_container_of(input, overlay, legend_screen);
	if (touch->phase == TOUCH_UP) {
		overlay_show_legend(overlay, false);
	}
}

/* Restart */

/* Over a hung game it keeps clear of the middle, where its player is still tapping. */
struct rect overlay_restart_px(const struct overlay *overlay) {
	static const struct control_settings buttons[] = {
		{.anchor = ANCHOR_CENTRE, .width = {.value = 48}, .height = {.value = 16}},
		{.anchor = ANCHOR_TOP,
			.x = {.value = 19},
			.y = {.value = 18},
			.width = {.value = 36},
			.height = {.value = 12}}};
	return overlay->notice == NOTICE_NONE || overlay->notice == NOTICE_COUNTDOWN
		? (struct rect){0}
		: layout_control(&buttons[overlay->notice == NOTICE_HUNG], &facts_of(overlay)->screen);
}

static enum notice notice_due(const struct overlay *overlay, uint64_t now_us) {
	const struct visit *visit = overlay->subjects.visit;
	if (visit_countdown_s(visit, filter_settings(overlay->subjects.filter), now_us)) {
		return NOTICE_COUNTDOWN;
	}
	if (facts_of(overlay)->focus_loss & FOCUS_LOST_WINDOW) {
		return game_notice(overlay->subjects.game);
	}
	return visit_tells_of_hang(visit, now_us) ? NOTICE_HUNG : NOTICE_NONE;
}

static bool restart_listens(const struct overlay *overlay, uint64_t now_us) {
	return !rect_empty(overlay_restart_px(overlay)) && now_us >= overlay->deaf_until_us &&
		!(facts_of(overlay)->focus_loss & FOCUS_LOST_BLANK);
}

static bool restart_takes_finger(
	struct own_screen *input, struct point output_px, uint64_t now_us) {
	const struct overlay *overlay = wl_container_of(input, overlay, restart_screen);
	return restart_listens(overlay, now_us) &&
		rect_contains(overlay_restart_px(overlay), output_px);
}

static void touch_restart(struct own_screen *input, const struct touch *touch, uint64_t now_us) {
	struct overlay *overlay = wl_container_of(input, overlay, restart_screen);
	if (touch->phase == TOUCH_UP && restart_takes_finger(input, touch->output_px, now_us)) {
		game_restart(overlay->subjects.game);
	}
}

/* Esc on a real keyboard closes a modal page, and Enter or a click restarts. */
static bool takes_press(struct own_screen *input, uint16_t code, uint64_t now_us) {
	struct overlay *overlay = wl_container_of(input, overlay, restart_screen);
	if (code == KEY_ESC && facts_of(overlay)->own.is_modal) {
		panel_queue(&overlay->panel, (struct panel_input){.called_code = code});
		return true;
	}
	bool restarts = restart_listens(overlay, now_us) && (code == BTN_LEFT || code == KEY_ENTER);
	if (restarts) {
		game_restart(overlay->subjects.game);
	}
	return restarts;
}

/* The panel's fingers */

bool overlay_claims(const struct overlay *overlay, struct point output_px) {
	bool claims = false;
	for (int i = 0; i < CLAIMS_MAX; i++) {
		claims |= rect_contains(overlay->panel.view.claims[i].area_px, output_px);
	}
	return claims;
}

/* A menu that has been called has every finger, so that none meant for it reaches the game. */
static bool claim_takes_finger(struct own_screen *input, struct point output_px, uint64_t now_us) {
	struct claim_screen *screen = wl_container_of(input, screen, input);
	bool is_called = panel_is_called(&screen->overlay->panel);
	bool takes = is_called || rect_contains(screen->claim->area_px, output_px);
	if (takes) {
		snprintf(screen->route, WORD_MAX, "%s", is_called ? "menu" : screen->claim->route);
	}
	return takes;
}

static void touch_claim(struct own_screen *input, const struct touch *touch, uint64_t now_us) {
	const struct claim_screen *screen = wl_container_of(input, screen, input);
	panel_queue(&screen->overlay->panel, (struct panel_input){.touch = *touch, .time_us = now_us});
}

/* The step */

unsigned overlay_menu_items(const struct overlay *overlay) {
	unsigned items = filter_settings(overlay->subjects.filter)->menu.items;
	unsigned windows = menu_item_bit(MENU_FULLSCREEN) | menu_item_bit(MENU_MINIMISE);
	unsigned all = ((1U << MENU_ITEM_COUNT) - 1) & ~windows;
	if (start_screen_shows(overlay->subjects.start_screen)) {
		return 0;
	}
	// A tablet's desktop may have no other way out, whatever a kiosk's file says.
	if (overlay->subjects.outputs->nested && !overlay->subjects.game->is_kiosk) {
		all |= windows;
		items |= items ? windows | menu_item_bit(MENU_QUIT) : 0;
	}
	for (enum gauge_kind kind = 0; kind < GAUGE_COUNT; kind++) {
		all &= overlay->gauge_tellers[kind] ? all : ~menu_item_bit(menu_item_of_gauge(kind));
	}
	if (overlay->subjects.platform->is_public) {
		unsigned harmless = menu_item_bit(MENU_KEYBOARD) | menu_item_bit(MENU_ESCAPE) |
			menu_item_bit(MENU_MAGNIFIER) | menu_item_bit(MENU_LEGEND);
		return overlay->subjects.visit->owner_is_in
			? all & ~menu_item_bit(MENU_QUIT) & ~menu_item_bit(MENU_MODE)
			: (items & harmless) | menu_item_bit(MENU_RESTART);
	}
	bool offers_all = items & menu_item_bit(MENU_ITEMS_AUTO) && !overlay->subjects.game->is_kiosk;
	// Settings has the mode as well.
	return offers_all ? all & (items | ~menu_item_bit(MENU_MODE)) : items & all;
}

void overlay_run_builtins(struct overlay *overlay, unsigned builtins) {
	if (builtins & builtin_bit(CODE_LEGEND)) {
		overlay_show_legend(overlay, !overlay->wants_legend);
	}
	for (int code = CODE_MAGNIFIER; code >= CODE_MENU; code--) {
		if (builtins & builtin_bit((uint16_t)code) &&
			(code != CODE_MENU || overlay_menu_items(overlay))) {
			panel_queue(&overlay->panel, (struct panel_input){.called_code = (uint16_t)code});
		}
	}
}

void overlay_steer_zoom(struct overlay *overlay) {
	const struct panel_view *view = &overlay->panel.view;
	struct zoom zoom = filter_zoom(overlay->subjects.filter);
	if (view->zoom != overlay->bars_zoom.factor ||
		facts_of(overlay)->focus_loss & FOCUS_LOST_WINDOW) {
		zoom.factor = fmax(1, view->zoom);
	}
	if (!point_equal(view->focus, overlay->bars_zoom.focus)) {
		zoom.focus = view->focus;
	}
	overlay->bars_zoom = (struct zoom){view->zoom, view->focus};
	filter_set_zoom(overlay->subjects.filter, zoom);
}

struct own_facts overlay_facts(const struct overlay *overlay) {
	const struct panel_view *view = &overlay->panel.view;
	bool is_loupe = filter_settings(overlay->subjects.filter)->magnifier.form == MAGNIFIER_LOUPE;
	return (struct own_facts){.has_menu = overlay_menu_items(overlay) != 0,
		.is_modal = view->is_modal || panel_is_called(&overlay->panel),
		.hides_controls = view->hides_controls,
		.has_loupe = view->has_magnifier && is_loupe};
}

struct framing overlay_framing(const struct overlay *overlay, const struct screen *screen) {
	const struct panel_view *view = &overlay->panel.view;
	const struct settings *settings = filter_settings(overlay->subjects.filter);
	struct rect room_px = {0, 0, screen->output_px.width, screen->output_px.height};
	if (view->docked_px < room_px.height) {
		room_px.height -= view->docked_px;
	}
	if (settings->overlay.place == PLACE_BESIDE) {
		struct filter_status status = filter_status(overlay->subjects.filter);
		room_px = status.controls_shown ? layout_room(settings, status.layer, screen) : room_px;
	}
	return (struct framing){.room_px = room_px,
		.zoom = filter_zoom(overlay->subjects.filter).factor,
		.focus = filter_zoom(overlay->subjects.filter).focus,
		.covered_px = view->covered_px};
}

struct rect overlay_dialog_game_px(const struct overlay *overlay) {
	const struct windows *windows = overlay->subjects.windows;
	bool has_bar =
		filter_settings(overlay->subjects.filter)->overlay.dialog_bar && windows_dialog(windows);
	return has_bar ? window_shown_rect(windows_dialog(windows), windows_main(windows))
				   : (struct rect){0};
}

static bool needs_panel(const struct overlay *overlay, uint64_t now_us) {
	const struct filter *filter = overlay->subjects.filter;
	const struct settings *settings = filter_settings(filter);
	bool has_face = false;
	for (int i = 0; i < settings->control_count && !has_face; i++) {
		has_face = filter_control_look(filter, i) != LOOK_ABSENT;
	}
	return has_face || start_screen_shows(overlay->subjects.start_screen) ||
		settings->feedback.debug || facts_of(overlay)->legend_open || overlay->dismisses_legend ||
		overlay->notice != NOTICE_NONE || overlay->question != QUESTION_NONE ||
		overlay_message(overlay, now_us) || !rect_empty(overlay_dialog_game_px(overlay)) ||
		!rect_empty(filter_lens(filter).to_px);
}

void overlay_follow_facts(struct overlay *overlay, double output_scale) {
	const struct facts *facts = facts_of(overlay);
	struct size output = facts->screen.output_px;
	wlr_scene_node_set_enabled(&overlay->dimmer->node, facts->own.is_modal);
	wlr_scene_rect_set_size(overlay->dimmer, (int)ceil(output.width / output_scale),
		(int)ceil(output.height / output_scale));
}

/* A script may have started tapbooth, so a failure does not wait for a tap without end. */
static uint64_t end_failure(struct overlay *overlay, uint64_t now_us) {
	const struct start_screen *screen = overlay->subjects.start_screen;
	if (!screen->failure[0] || screen->lists_games) {
		return NEVER;
	}
	if (now_us >= overlay->failure_until_us) {
		game_quit(overlay->subjects.game);
	}
	return overlay->failure_until_us;
}

uint64_t overlay_update(struct overlay *overlay, double output_scale, uint64_t now_us) {
	const struct facts *facts = facts_of(overlay);
	const struct game *game = overlay->subjects.game;
	struct panel *panel = &overlay->panel;
	if (overlay->notice == NOTICE_NONE) {
		overlay->deaf_until_us = now_us + ms_to_us(game->settings->game.restart_guard_ms);
	}
	overlay->notice = notice_due(overlay, now_us);

	uint64_t next_us = overlay_message(overlay, now_us) ? overlay->message_until_us : NEVER;
	next_us = earlier(next_us, end_failure(overlay, now_us));
	if (panel_waits(panel)) {
		state_tell_panel(overlay, output_scale, now_us);
	}
	next_us = earlier(next_us, panel_tend(panel, needs_panel(overlay, now_us), now_us));
	// A legend that nothing draws must not take a tap from the game.
	if (panel->helper.retry_us > now_us && facts->legend_open) {
		overlay->wants_legend = false;
		platform_note_change(overlay->subjects.platform);
	}

	bool is_drawn = panel->resource && panel->has_answered;
	struct rect restart_px = is_drawn ? (struct rect){0} : overlay_restart_px(overlay);
	return earlier(next_us,
		marks_update(&overlay->marks, overlay->subjects.filter, restart_px, output_scale, now_us));
}

/* Life */

struct overlay *overlay_create(const struct overlay_subjects *subjects) {
	struct overlay *overlay = allocate(sizeof *overlay);
	struct wlr_scene_tree *parent = &subjects->platform->scene->tree;
	overlay->subjects = *subjects;
	overlay->canvas_revision = 1;
	overlay->failure_until_us = clock_now_us() + ms_to_us(FAILURE_MS);
	overlay->wants_legend =
		subjects->platform->is_public || (subjects->game->is_kiosk && !legend_was_dismissed());
	overlay->lower = wlr_scene_tree_create(parent);
	overlay->marks.tree = wlr_scene_tree_create(parent);
	overlay->lens = wlr_scene_tree_create(parent);
	overlay->dimmer = wlr_scene_rect_create(parent, 0, 0, (const float[]){0, 0, 0, 0.45F});
	overlay->upper = wlr_scene_tree_create(parent);
	panel_init(&overlay->panel, subjects->platform, subjects->filter, subjects->supervisor,
		&panel_requests);

	overlay->restart_screen = (struct own_screen){.name = "restart",
		.takes_finger = restart_takes_finger,
		.touch = touch_restart,
		.takes_press = takes_press};
	filter_add_screen(subjects->filter, &overlay->restart_screen);
	for (int i = 0; i < CLAIMS_MAX; i++) {
		struct claim_screen *screen = &overlay->claim_screens[i];
		*screen = (struct claim_screen){.input = {.name = screen->route,
											.takes_finger = claim_takes_finger,
											.touch = touch_claim},
			.overlay = overlay,
			.claim = &overlay->panel.view.claims[i]};
		filter_add_screen(subjects->filter, &screen->input);
	}
	overlay->legend_screen = (struct own_screen){.name = "legend",
		.yields_edge = true,
		.takes_finger = legend_takes_finger,
		.touch = touch_legend};
	filter_add_screen(subjects->filter, &overlay->legend_screen);
	return overlay;
}

void overlay_destroy(struct overlay *overlay) {
	panel_finish(&overlay->panel);
	layer_drop(&overlay->edit);
	free(overlay);
}
