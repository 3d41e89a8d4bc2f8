#include "app/step.h"

#include <stdlib.h>
#include <string.h>
#include <wlr/backend/session.h>

#include "compositor/input/turning.h"
#include "compositor/shell/xwayland.h"
#include "util/clock.h"
#include "util/process.h"

/* Requests */

/* Built-in actions call back into the filter, so they have waited for it to return. */
static void run_requests(struct app *app) {
	struct legend_screen *legend = &app->overlay->legend;
	unsigned due = app->builtins_due;
	app->builtins_due = 0;
	if (due & builtin_bit(CODE_LEGEND)) {
		legend_screen_show(legend, !legend->wanted);
	}
	menu_act(&app->overlay->menu, due, clock_now_us());
	if (due & builtin_bit(CODE_RESTART)) {
		game_restart(app->game);
	}
	if ((due & builtin_bit(CODE_QUIT) && game_allows_quit(app->game)) || app->platform.failed ||
		outputs_window_is_closed(app->outputs)) {
		game_quit(app->game);
	}
}

static void start_game(struct app *app) {
	const char *x11_display = xwayland_display(app->xwayland);
	if (x11_display) {
		setenv("DISPLAY", x11_display, true);
	} else {
		unsetenv("DISPLAY");
	}
	setenv("WAYLAND_DISPLAY", app->platform.display_name, true);
	setenv("TAPBOOTH_SOCKET", ipc_path(app->ipc), true);
	game_start(app->game);
}

/* Facts */

static unsigned focus_loss(const struct app *app) {
	const struct outputs *outputs = app->outputs;
	const struct wlr_session *session = app->platform.session;
	return (outputs->nested && outputs->nested->unfocused ? FOCUS_LOST_HOST : 0) |
		(session && !session->active ? FOCUS_LOST_SESSION : 0) |
		(outputs->chosen ? 0 : FOCUS_LOST_OUTPUT) | (outputs->blank ? FOCUS_LOST_BLANK : 0) |
		(windows_main(&app->windows) ? 0 : FOCUS_LOST_WINDOW) |
		(ipc_withholds_focus(app->ipc) ? FOCUS_LOST_COMMAND : 0);
}

static bool legend_is_open(const struct app *app) {
	return app->overlay->legend.wanted && windows_main(&app->windows);
}

/* All but the picture's place, which is known once it has been arranged. */
static struct facts gather_facts(struct app *app) {
	return (struct facts){
		.screen = {.output_px = outputs_size_px(app->outputs),
			.px_per_mm = devices_density(&app->devices).px_per_mm},
		.focus_loss = focus_loss(app),
		.has_touch_device = devices_have_touch(&app->devices),
		.has_gamepad = gamepad_is_plugged(&app->gamepad),
		.touch_disabled = app->options->touch == PRESENCE_HIDE,
		.legend_open = legend_is_open(app),
		.menu_open = windows_have_menu(&app->windows),
		.own = menu_facts(&app->overlay->menu),
		.game_unresponsive = watchdog_is_alarmed(&app->watchdog),
	};
}

static bool same_canvas(const struct screen *a, const struct screen *b) {
	return size_equal(a->output_px, b->output_px) && a->px_per_mm == b->px_per_mm &&
		rect_equal(a->picture_px, b->picture_px);
}

static void act_on_focus_change(struct app *app, unsigned old_loss, unsigned loss) {
	if (loss & ~old_loss & FOCUS_LOST_HOST && app->outputs->nested->loses_key_releases) {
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
	char executable[NAME_MAX + 1];
	process_executable(window->kind->pid(window), executable);
	const char *window_class = window->kind->class_name(window);
	configuration_follow_window(&app->configuration, executable, window_class ? window_class : "");
}

static void plug_gamepad(struct app *app) {
	int error = gamepad_follow_settings(&app->gamepad, filter_settings(app->filter));
	if (error) {
		char cause[WIDGET_TEXT_MAX];
		snprintf(cause, sizeof cause, "/dev/uinput: %s", strerror(error));
		menu_tell(&app->overlay->menu, "No gamepad, so these press keys", cause, clock_now_us());
	}
}

static void act_on_facts(struct app *app) {
	plug_gamepad(app);
	struct windows *windows = &app->windows;
	// First, because the game's settings shape all that follows.
	if (windows_main(windows) && windows_main(windows) != app->announced_window) {
		recognise_game(app, windows_main(windows));
	}
	windows_fit(windows, outputs_logical_size_px(app->outputs),
		filter_settings(app->filter)->picture.size_px);
	const struct wlr_output *output = app->outputs->chosen;
	xwayland_fit_screen(app->xwayland, output ? output->refresh : 0);
	struct facts old = *filter_facts(app->filter);
	struct facts facts = gather_facts(app);
	app->framing = menu_framing(&app->overlay->menu, &facts.screen);
	bool rearranged = picture_arrange(app->picture, app->framing, &facts.screen);
	if (!same_canvas(&old.screen, &facts.screen)) {
		overlay_invalidate(app->overlay);
	}

	// In this order: buttons go up and the pointer parks, locks end, and then the game is told.
	constraints_tell_filter(&app->constraints);
	filter_set_facts(app->filter, &facts, clock_now_us());
	constraints_apply(&app->constraints);
	struct window *focused = facts.focus_loss ? NULL : windows_focused(windows);
	if (windows_activate(windows, focused)) {
		seat_keyboard_focus(&app->keyboard, focused ? focused->surface : NULL);
	}
	if (rearranged) {
		filter_restate_pointer(app->filter, clock_now_us());
	}

	if (facts.focus_loss != old.focus_loss) {
		act_on_focus_change(app, old.focus_loss, facts.focus_loss);
	}
	if (windows_main(windows) != app->announced_window) {
		app->announced_window = windows_main(windows);
		ipc_publish_window(app->ipc, app->announced_window != NULL);
	}
	const struct window *main = windows_main(windows);
	game_note_dark(app->game, app->outputs->blank, clock_now_us());
	game_advance(app->game, main ? main->kind->pid(main) : 0, clock_now_us());
	if (app->game->phase == GAME_WAITING && app->outputs->chosen) {
		start_game(app);
	}
	notice_screen_follow_game(&app->overlay->notice, clock_now_us());
}

static bool facts_are_stale(const struct app *app) {
	const struct facts *told = filter_facts(app->filter);
	struct own_facts own = menu_facts(&app->overlay->menu);
	struct framing framing = menu_framing(&app->overlay->menu, &told->screen);
	return app->platform.facts_stale || legend_is_open(app) != told->legend_open ||
		!own_facts_equal(&own, &told->own) || !framing_equal(&framing, &app->framing);
}

/* The step */

/* What follows from the filter's state, and costs little to check after every event. */
static void show_state(struct app *app) {
	struct nested *nested = app->outputs->nested;
	constraints_apply(&app->constraints);
	// A mouse that plays a finger must stay free to be aimed.
	if (nested && nested->restrain && !app->devices.context.mice_are_fingers) {
		nested->restrain(nested, constraints_restraint(&app->constraints));
	}
	cursor_draw(app->cursor);
	picture_show_lens(
		app->picture, app->overlay->lens, filter_lens(app->filter), outputs_scale(app->outputs));
	menu_list(&app->overlay->menu);
	app->redraw_us = overlay_draw(app->overlay, outputs_scale(app->outputs), clock_now_us());
	ipc_wake(app->ipc);
}

void step_run(struct app *app) {
	if (!app->can_step) {
		return;
	}
	app->can_step = false;
	uint64_t now_us = clock_now_us();
	if (filter_deadline(app->filter) <= now_us) {
		if (!filter_drained(app->filter)) {
			watchdog_probe(&app->watchdog);
		}
		filter_advance(app->filter, now_us);
	}
	if (game_deadline(app->game) <= now_us) {
		platform_note_change(&app->platform);
	}
	for (bool settled = false; !settled;) {
		run_requests(app);
		turning_follow(app->outputs, app->filter, app->devices.sensed_transform);
		bool stale = facts_are_stale(app);
		if (stale) {
			app->platform.facts_stale = false;
			act_on_facts(app);
		}
		settled = !stale && !step_is_due(app);
	}
	show_state(app);
	app->can_step = true;
}

bool step_is_due(const struct app *app) {
	return app->platform.facts_stale || app->builtins_due || menu_has_news(&app->overlay->menu);
}

uint64_t step_deadline(const struct app *app) {
	return earlier(earlier(app->redraw_us, game_deadline(app->game)), filter_deadline(app->filter));
}
