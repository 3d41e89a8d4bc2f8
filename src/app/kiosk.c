#include "app/kiosk.h"

#include <wlr/interfaces/wlr_keyboard.h>

#include "session/changes.h"
#include "util/clock.h"
#include "util/log.h"

enum { UNATTENDED_LOOK_MS = 5000 };

/* The game's own part goes with its sandbox, and the zoom and the open pages with the panel. */
static void clear_visit(struct app *app) {
	visit_end(&app->visit);
	reader_begin_visit(app->configuration);
	panel_dismiss(&app->overlay->panel);
	filter_reset_controls(app->filter, clock_now_us());
	wlr_keyboard_notify_modifiers(&app->keyboard.wlr, 0, 0, 0, 0);
	app->overlay->message_until_us = 0;
	app->overlay->wants_legend = true;
}

/* "Visitors start from here" */

static void tell_not_kept(struct app *app, const char *cause) {
	say("the game's files and settings were not kept: %s", cause);
	overlay_say(app->overlay, "Nothing was kept", cause);
}

static void give_up_home(struct app *app, const char *cause) {
	tell_not_kept(app, cause);
	game_order_home(app->game, HOME_AS_IS);
}

/* The settings are saved between the draft and its keeping, so that both are kept or neither is. */
static void save_for_home(struct app *app) {
	struct configuration *configuration = app->configuration;
	struct config_error error;
	if (!app->saves_for_home &&
		!change_save(configuration, configuration->config->layers.at[LAYER_SET], &error)) {
		give_up_home(app, config_cause(&error));
		return;
	}
	app->saves_for_home = writer_is_awaited(&configuration->writer);
	if (!app->saves_for_home && configuration->writer.error.text[0]) {
		give_up_home(app, config_cause(&configuration->writer.error));
	} else if (!app->saves_for_home) {
		game_order_home(app->game, HOME_KEPT);
	}
}

static void follow_home(struct app *app, uint64_t now_us) {
	const struct game_run *run = &app->game->run;
	if (app->game->phase != GAME_RUNNING || run->wanted_home == HOME_AS_IS) {
		app->saves_for_home = false;
		return;
	}
	visit_note_input(&app->visit, now_us); // or a long copy would end the visit
	if (run->report.home == HOME_FAILED) {
		give_up_home(app, run->report.home_error);
	} else if (run->report.home == HOME_KEPT) {
		game_restart(app->game);
	} else if (run->report.home == HOME_DRAFTED && run->wanted_home == HOME_DRAFTED) {
		save_for_home(app);
	}
}

/* The step */

void kiosk_note_start(struct app *app) {
	// A game that keeps failing must not throw out the owner who has come to mend it.
	if (app->configuration->settings->kiosk.is_public && !game_keeps_failing(app->game) &&
		(app->visit.has_begun || !app->game->launch.is_sandboxed) && app->game->starts > 0) {
		clear_visit(app);
	}
	const struct game_run *last = &app->game->run;
	if (last->wanted_home != HOME_AS_IS && last->report.home != HOME_KEPT) {
		tell_not_kept(app, app->game->fate);
	}
}

uint64_t kiosk_follow(struct app *app, uint64_t now_us) {
	uint64_t next_us = systemd_reassure(&app->systemd, now_us);
	const struct settings *settings = filter_settings(app->filter);
	struct visit *visit = &app->visit;
	if (!app->game->is_kiosk) {
		return next_us;
	}
	follow_home(app, now_us);
	// With nobody there a game gets no ping, since it may be loading. A stopped one is not.
	if (settings->kiosk.is_public) {
		struct game_run *run = &app->game->run;
		run->has_visitor |= windows_main(&app->windows) && visit->last_input_us > run->started_us;
		watchdog_look(&app->watchdog, UNATTENDED_LOOK_MS / 2, now_us);
		next_us = earlier(next_us, now_us + ms_to_us(UNATTENDED_LOOK_MS));
	}
	visit_note_game(
		visit, app->game->phase == GAME_RUNNING && watchdog_is_alarmed(&app->watchdog), now_us);
	if (visit_game_hangs(visit, now_us) && !app->has_logged_hang) {
		say("the game has not answered for %d s", HUNG_NOTICE_MS / 1000);
	}
	app->has_logged_hang = visit_game_hangs(visit, now_us);
	if (visit_is_over(visit, settings, now_us)) {
		clear_visit(app);
		game_restart(app->game);
	}
	return earlier(next_us, visit_deadline(visit, settings, now_us));
}
