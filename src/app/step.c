#include "app/step.h"

#include <math.h>
#include <string.h>
#include <wlr/backend/session.h>

#include "app/kiosk.h"
#include "compositor/input/turning.h"
#include "compositor/shell/xwayland.h"
#include "core/input/layout.h"
#include "core/view.h"
#include "util/clock.h"

/* Requests */

/* Built-in actions call back into the filter, so they have waited for it to return. */
static void run_requests(struct app *app) {
	unsigned due = app->builtins_due;
	app->builtins_due = 0;
	overlay_run_builtins(app->overlay, due);
	overlay_steer_zoom(app->overlay);
	if (due & builtin_bit(CODE_RESTART)) {
		game_restart(app->game);
	}
	bool is_closed = guest_follow_closing(&app->guest, app->outputs, &app->windows);
	app->is_dismissed |= is_closed;
	if ((due & builtin_bit(CODE_QUIT) && game_allows_quit(app->game)) || app->platform.failed ||
		is_closed) {
		game_quit(app->game);
	}
}

static void start_game(struct app *app) {
	kiosk_note_start(app);
	game_start(app->game, xwayland_display(app->xwayland));
}

/* Facts */

static unsigned focus_loss(const struct app *app) {
	const struct outputs *outputs = app->outputs;
	const struct nested *nested = outputs->nested;
	const struct wlr_session *session = app->platform.session;
	return (nested && (nested->unfocused || nested->was_unfocused) ? FOCUS_LOST_HOST : 0) |
		(session && !session->active ? FOCUS_LOST_SESSION : 0) |
		(outputs->chosen ? 0 : FOCUS_LOST_OUTPUT) | (outputs->blank ? FOCUS_LOST_BLANK : 0) |
		(windows_main(&app->windows) ? 0 : FOCUS_LOST_WINDOW) |
		(ipc_withholds_focus(app->ipc) ? FOCUS_LOST_COMMAND : 0);
}

static bool legend_is_open(const struct app *app) {
	return app->overlay->wants_legend && windows_main(&app->windows);
}

/* All but the picture's place, which is known once it has been arranged. */
static struct facts gather_facts(struct app *app) {
	return (struct facts){
		.screen = {.output_px = outputs_size_px(app->outputs),
			.px_per_mm = devices_density(&app->devices).px_per_mm},
		.focus_loss = focus_loss(app),
		.has_touch_device = devices_have_touch(&app->devices),
		.has_gamepad = gamepad_is_plugged(&app->gamepad),
		.touch_disabled = app->options->ignores_fingers,
		.legend_open = legend_is_open(app),
		.menu_open = windows_have_menu(&app->windows),
		.own = overlay_facts(app->overlay),
		.game_unresponsive = watchdog_is_alarmed(&app->watchdog),
	};
}

static bool same_canvas(const struct screen *a, const struct screen *b) {
	return size_equal(a->output_px, b->output_px) && a->px_per_mm == b->px_per_mm;
}

static void act_on_focus_change(struct app *app, unsigned old_loss, unsigned loss) {
	const struct nested *nested = app->outputs->nested;
	if (loss & ~old_loss & FOCUS_LOST_HOST && nested && nested->loses_key_releases) {
		devices_forget_held_keys(&app->devices);
	}
	if (loss & ~old_loss & FOCUS_LOST_SESSION) {
		app->devices.suspended = true;
	}
	if (old_loss & ~loss & FOCUS_LOST_SESSION) {
		idle_switch_screen(&app->idle, true);
		outputs_apply(app->outputs);
	}
	ipc_publish_focus(app->ipc, loss);
}

static void recognise_game(struct app *app, const struct window *window) {
	const char *window_class = window->kind->class_name(window);
	reader_follow_window(
		app->configuration, window->kind->pid(window), window_class ? window_class : "");
}

static void plug_gamepad(struct app *app) {
	int error = gamepad_follow_settings(&app->gamepad, filter_settings(app->filter));
	if (error) {
		char cause[MESSAGE_TEXT_MAX];
		snprintf(cause, sizeof cause, "/dev/uinput: %s", strerror(error));
		overlay_say(app->overlay, "No gamepad, so these press keys", cause);
	}
}

/* The size to ask the game for. 0x0 stands for the whole output. */
static struct size game_size_px(const struct app *app, const struct facts *facts) {
	const struct settings *settings = filter_settings(app->filter);
	if (settings->picture.size_px.width > 0 || settings->overlay.place != PLACE_BESIDE ||
		!filter_wants_controls(app->filter, facts)) {
		return settings->picture.size_px;
	}
	// By the first layer, so that the game keeps its size as layers and pages come and go.
	struct rect room_px = layout_room(settings, settings->overlay.layer, &facts->screen);
	double scale = outputs_scale(app->outputs);
	return (struct size){floor(room_px.width / scale), floor(room_px.height / scale)};
}

static void act_on_facts(struct app *app) {
	plug_gamepad(app);
	struct windows *windows = &app->windows;
	// First, because the game's settings shape all that follows.
	if (windows_main(windows) && windows_main(windows) != app->announced_window) {
		recognise_game(app, windows_main(windows));
	}
	outputs_set_auto_scale(app->outputs, devices_auto_scale(&app->devices));
	struct facts old = *filter_facts(app->filter);
	struct facts facts = gather_facts(app);
	windows_fit(windows, outputs_logical_size_px(app->outputs), game_size_px(app, &facts));
	const struct wlr_output *output = app->outputs->chosen;
	xwayland_fit_screen(app->xwayland, output ? output->refresh : 0);
	facts.framing = overlay_framing(app->overlay, &facts.screen);
	bool rearranged = picture_arrange(app->picture, facts.framing, &facts.screen);
	if (!same_canvas(&old.screen, &facts.screen)) {
		app->overlay->canvas_revision++;
	}

	// In this order: buttons go up and the pointer parks, locks end, and then the game is told.
	constraints_tell_filter(&app->constraints);
	filter_set_facts(app->filter, &facts, clock_now_us());
	constraints_apply(&app->constraints);
	overlay_follow_facts(app->overlay, outputs_scale(app->outputs));
	struct window *focused = facts.focus_loss ? NULL : windows_focused(windows);
	if (windows_activate(windows, focused)) {
		seat_keyboard_focus(&app->keyboard, focused ? focused->surface : NULL);
	}
	typing_follow(&app->typing);
	app->overlay->has_keyboard = devices_have_keyboard(&app->devices);
	if (rearranged) {
		filter_restate_pointer(app->filter, clock_now_us());
	}

	if (app->outputs->nested && app->outputs->nested->was_unfocused) {
		app->outputs->nested->was_unfocused = false;
		platform_note_change(&app->platform);
	}
	if (facts.focus_loss != old.focus_loss) {
		act_on_focus_change(app, old.focus_loss, facts.focus_loss);
	}
	if (windows_main(windows) != app->announced_window) {
		app->announced_window = windows_main(windows);
		ipc_publish_window(app->ipc, app->announced_window != NULL);
	}
	const struct window *main = windows_main(windows);
	app->has_had_window |= main != NULL;
	guest_describe(&app->guest, app->outputs->nested, main, idle_is_inhibited(&app->idle));
	game_advance(app->game, main ? main->kind->pid(main) : 0, app->outputs->blank, clock_now_us());
	if (app->game->phase == GAME_WAITING && app->outputs->chosen &&
		!start_screen_shows(app->start_screen)) {
		start_game(app);
	}
}

static bool facts_are_stale(const struct app *app) {
	const struct facts *told = filter_facts(app->filter);
	struct own_facts own = overlay_facts(app->overlay);
	struct framing framing = overlay_framing(app->overlay, &told->screen);
	return app->platform.facts_stale || legend_is_open(app) != told->legend_open ||
		!own_facts_equal(&own, &told->own) || !framing_equal(&framing, &told->framing);
}

/* The filter checks a gesture only if a watcher listens, or is about to. */
static void call_watcher(struct app *app, uint64_t now_us) {
	if (ipc_is_watched(app->ipc)) {
		filter_set_watcher(app->filter, WATCHER_LISTENING, now_us);
		return;
	}
	if (filter_needs_watcher(app->filter) ||
		(app->watcher.notes.watches_drags && filter_may_drag_map(app->filter))) {
		watcher_summon(&app->watcher, now_us);
	}
	filter_set_watcher(
		app->filter, app->watcher.for_play.pid ? WATCHER_STARTING : WATCHER_ABSENT, now_us);
}

/* The step */

/* What follows from the filter's state, and costs little to check after every event. */
static void show_state(struct app *app) {
	uint64_t now_us = clock_now_us();
	struct nested *nested = app->outputs->nested;
	constraints_apply(&app->constraints);
	// A mouse that plays a finger must stay free to be aimed.
	if (nested && nested->restrain && !app->devices.context.mice_are_fingers) {
		nested->restrain(nested, constraints_restraint(&app->constraints));
	}
	cursor_draw(app->cursor);
	picture_show_lens(
		app->picture, app->overlay->lens, filter_lens(app->filter), outputs_scale(app->outputs));
	app->redraw_us = overlay_update(app->overlay, outputs_scale(app->outputs), now_us);
	bool is_in_use = app->overlay->question != QUESTION_NONE || !filter_idle(app->filter);
	watcher_set_limits(&app->watcher, is_in_use, now_us);
	ipc_wake(app->ipc);
}

void step_run(struct app *app) {
	if (!app->can_step) {
		return;
	}
	app->can_step = false;
	uint64_t now_us = clock_now_us();
	// The presenter may be about to wake the game, which must find a pan where it is by now.
	if (filter_deadline(app->filter) <= now_us || app->presenter.is_due) {
		if (!filter_drained(app->filter)) {
			watchdog_probe(&app->watchdog);
		}
		filter_advance(app->filter, now_us);
	}
	if (game_deadline(app->game) <= now_us) {
		platform_note_change(&app->platform);
	}
	supervisor_enforce(&app->supervisor, now_us);
	app->kiosk_us = kiosk_follow(app, now_us);
	for (bool settled = false; !settled;) {
		call_watcher(app, clock_now_us());
		run_requests(app);
		turning_follow(app->outputs, app->filter, app->devices.sensed_transform);
		bool stale = facts_are_stale(app);
		if (stale) {
			app->platform.facts_stale = false;
			act_on_facts(app);
		}
		newcomer_attend(&app->newcomer, app->overlay);
		settled = !stale && !step_is_due(app);
	}
	show_state(app);
	app->can_step = true;
}

bool step_is_due(const struct app *app) {
	return app->platform.facts_stale || app->builtins_due;
}

uint64_t step_deadline(const struct app *app) {
	uint64_t session_us = earlier(game_deadline(app->game), supervisor_deadline(&app->supervisor));
	return earlier(
		earlier(app->redraw_us, app->kiosk_us), earlier(session_us, filter_deadline(app->filter)));
}
