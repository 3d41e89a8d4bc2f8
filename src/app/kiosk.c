#include "app/kiosk.h"

#include <wlr/interfaces/wlr_keyboard.h>

#include "util/clock.h"
#include "util/log.h"

enum { UNATTENDED_LOOK_MS = 5000 };

/* The game's own part goes with its sandbox, and the zoom and the open pages with the panel. */
static void clear_visit(struct app *app) {
	visit_end(&app->visit);
	configuration_ask(app->configuration, errand_new(ERRAND_NEXT_VISIT), NULL, NULL);
	panel_dismiss(&app->overlay->panel);
	filter_reset_controls(app->filter, clock_now_us());
	wlr_keyboard_notify_modifiers(&app->keyboard.wlr, 0, 0, 0, 0);
	app->overlay->message_until_us = 0;
	app->overlay->wants_legend = true;
}

void kiosk_note_start(struct app *app) {
	// A game that keeps failing must not throw out the owner who has come to mend it.
	if (app->configuration->settings->kiosk.is_public && !game_keeps_failing(app->game) &&
		(app->visit.has_begun || !app->game->launch.is_sandboxed) && app->game->starts > 0) {
		clear_visit(app);
	}
}

uint64_t kiosk_follow(struct app *app, uint64_t now_us) {
	uint64_t next_us = supervisor_reassure(&app->supervisor, now_us);
	const struct settings *settings = app->configuration->settings;
	struct visit *visit = &app->visit;
	if (!app->game->is_kiosk) {
		return next_us;
	}
	// With nobody there a game gets no ping, since it may be loading. A stopped one is not.
	if (settings->kiosk.is_public) {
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
