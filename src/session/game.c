#include "session/game.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "core/base/event.h"
#include "util/clock.h"
#include "util/log.h"
#include "util/memory.h"
#include "util/process.h"

enum {
	QUICK_EXIT_MS = 10000, // a shorter run lengthens the back-off
	QUICK_EXITS_TO_FAIL = 3,
	// How long the keeper may take. It removes an old home before it starts the game.
	START_LIMIT_MS = 60000,
	HOME_LIMIT_MS = 600000,
	END_GRACE_MS = 3000, // beyond game.stop_timeout_ms
	STRAYS_POLL_MS = 20,
};

static enum restart restart_policy(const struct game *game) {
	enum restart restart = game->settings->game.restart;
	if (restart != RESTART_AUTO) {
		return restart;
	}
	return game->is_kiosk ? RESTART_ALWAYS : RESTART_NEVER;
}

enum notice game_notice(const struct game *game) {
	if (game->phase == GAME_RESTING && restart_policy(game) == RESTART_TAP) {
		return NOTICE_RESTART;
	}
	// It stays up through the next attempts, until one of them has a window.
	return game_keeps_failing(game) ? NOTICE_FAILURE : NOTICE_NONE;
}

bool game_keeps_failing(const struct game *game) {
	return game->quick_exits >= QUICK_EXITS_TO_FAIL && restart_policy(game) == RESTART_ALWAYS &&
		game->after_ending != THEN_QUIT;
}

bool game_allows_quit(const struct game *game) {
	return !game->settings->kiosk.is_public &&
		(!game->is_kiosk || game->settings->kiosk.allow_quit);
}

static void announce(struct game *game, struct game_news *news) {
	wl_signal_emit_mutable(&game->changed, news);
}

bool game_is_paused(const struct game *game) {
	return game->phase == GAME_RUNNING &&
		(game->run.report.is_paused || game->run.report.wake_count != game->run.orders.wake_count);
}

static void tell_keeper(struct game *game, pid_t window_pid, bool is_dark) {
	const struct keeper_orders *old = &game->run.orders;
	bool wants_pause = is_dark && game->settings->game.pause == PAUSE_BLANK;
	struct keeper_orders orders = {.window_pid = window_pid,
		.wait_s = game->settings->launch.wait_s,
		.stop_timeout_ms = game->settings->game.stop_timeout_ms,
		.wake_count = old->wake_count + (old->wants_pause && !wants_pause),
		.wants_pause = wants_pause,
		.must_end = game->phase == GAME_ENDING,
		.home = game->run.wanted_home};
	if (game->run.keeper_source && memcmp(&orders, old, sizeof orders) != 0 &&
		send(game->run.keeper_fd, &orders, sizeof orders, MSG_DONTWAIT | MSG_NOSIGNAL) > 0) {
		game->run.orders = orders;
	}
}

/* Ending */

static double backoff_ms(const struct game *game) {
	return fmin(game->settings->game.backoff_max_ms,
		game->settings->game.backoff_ms * exp2(fmax(0, game->quick_exits - 1)));
}

/* No process of the game's is left. */
static void carry_on(struct game *game) {
	game->run.ended_us = clock_now_us();
	// A visitor who chooses the game's own Quit has not made it fail, however soon that is.
	if (game->after_ending == THEN_AS_CONFIGURED && game->run.has_visitor && game->status == 0 &&
		restart_policy(game) == RESTART_ALWAYS) {
		game->quick_exits = 0;
		game->after_ending = THEN_START;
	}
	if (game->after_ending == THEN_START) {
		game->phase = GAME_WAITING;
	} else if (game->after_ending == THEN_QUIT) {
		game->phase = GAME_OVER;
		game->status = EXIT_SUCCESS;
	} else {
		bool quick = game->run.ended_us - game->run.started_us < ms_to_us(QUICK_EXIT_MS);
		game->quick_exits = quick ? game->quick_exits + 1 : 0;
		game->phase = GAME_RESTING;
		if (restart_policy(game) == RESTART_ALWAYS) {
			say("%s; restarting it in %g s", game->fate, backoff_ms(game) / 1000);
		} else if (game->run.report.went_wrong) {
			say("%s", game->fate);
		}
	}
	announce(game, NULL);
}

static void end(struct game *game) {
	if (game->phase == GAME_RUNNING) {
		game->phase = GAME_ENDING;
		game->run.asked_us = clock_now_us();
		announce(game, NULL);
	} else if (game->phase == GAME_WAITING || game->phase == GAME_RESTING) {
		carry_on(game);
	}
}

void game_restart(struct game *game) {
	if (game->after_ending != THEN_QUIT) {
		game->after_ending = THEN_START;
		end(game);
	}
}

void game_order_home(struct game *game, enum home_step step) {
	game->run.wanted_home = step;
	game->run.asked_us = clock_now_us();
	announce(game, NULL);
}

void game_quit(struct game *game) {
	game->after_ending = THEN_QUIT;
	end(game);
}

/* Time */

static uint64_t rest_end_us(const struct game *game) {
	return game->phase == GAME_RESTING && restart_policy(game) == RESTART_ALWAYS
		? game->run.ended_us + ms_to_us((int)backoff_ms(game))
		: NEVER;
}

/* When this run has lasted long enough to wipe out the failures before it. */
static uint64_t proven_us(const struct game *game) {
	return game->phase == GAME_RUNNING && game->quick_exits > 0
		? game->run.started_us + ms_to_us(QUICK_EXIT_MS)
		: NEVER;
}

uint64_t game_deadline(const struct game *game) {
	if (game->phase == GAME_ORPHANED) {
		return game->run.ended_us + ms_to_us(STRAYS_POLL_MS);
	}
	return earlier(rest_end_us(game), proven_us(game));
}

static uint64_t keepers_limit_us(const struct game *game) {
	const struct game_run *run = &game->run;
	if (game->phase == GAME_ENDING) {
		return run->asked_us + ms_to_us(game->settings->game.stop_timeout_ms + END_GRACE_MS);
	}
	if (game->phase == GAME_RUNNING && !run->pid) {
		return run->started_us + ms_to_us(START_LIMIT_MS);
	}
	bool awaits_home = game->phase == GAME_RUNNING && run->wanted_home != run->report.home;
	return awaits_home ? run->asked_us + ms_to_us(HOME_LIMIT_MS) : NEVER;
}

/* A process that is stuck on a disk cannot die, and is not waited for without end. */
static void end_strays(struct game *game, uint64_t now_us) {
	struct game_run *run = &game->run;
	run->ended_us = now_us;
	if (!supervisor_kill_strays(game->supervisor, run->keeper_start_ticks) ||
		now_us >= run->asked_us + ms_to_us(END_GRACE_MS)) {
		carry_on(game);
	}
}

void game_advance(struct game *game, pid_t window_pid, bool is_dark, uint64_t now_us) {
	bool has_network = game->settings->kiosk.has_network;
	if (game->phase == GAME_RUNNING &&
		(game->launch.is_sandboxed != game->settings->kiosk.is_public ||
			(game->launch.is_sandboxed && game->launch.has_network != has_network))) {
		game_restart(game);
	}
	if (game->phase == GAME_ORPHANED && now_us >= game_deadline(game)) {
		end_strays(game, now_us);
	}
	tell_keeper(game, window_pid, is_dark);
	game->keeper.limit_us = keepers_limit_us(game);
	if (now_us >= proven_us(game)) {
		game->quick_exits = 0;
	}
	if (game->phase == GAME_RESTING && restart_policy(game) == RESTART_NEVER) {
		game->phase = GAME_OVER;
	} else if (now_us >= rest_end_us(game)) {
		game_restart(game);
	}
}

/* The keeper */

static void note_keepers_failure(struct game *game) {
	game->status = game->keeper.exit_status;
	snprintf(game->fate, sizeof game->fate, "tapbooth-keeper failed: %s", game->keeper.cause);
}

static void stop_listening(struct game_run *run) {
	if (run->keeper_source) {
		wl_event_source_remove(run->keeper_source);
		run->keeper_source = NULL;
	}
}

static int take_reports(int fd, uint32_t mask, void *data) {
	struct game *game = data;
	struct game_run *run = &game->run;
	ssize_t size = 0;
	// A keeper that left orders unread gives ECONNRESET once, and then the rest of its reports.
	while ((size = recv(fd, &run->report, sizeof run->report, MSG_DONTWAIT)) > 0 ||
		(size < 0 && errno == ECONNRESET)) {
		bool has_just_started = run->report.pid && !run->pid;
		run->pid = run->report.pid ? run->report.pid : run->pid;
		game->starts += has_just_started;
		announce(game, has_just_started ? &(struct game_news){GAME_STARTED, run->pid} : NULL);
	}
	if (size == 0) {
		stop_listening(run);
	}
	return 0;
}

static void handle_keeper_ended(struct helper *keeper) {
	struct game *game = wl_container_of(keeper, game, keeper);
	struct game_run *run = &game->run;
	take_reports(run->keeper_fd, 0, game);
	stop_listening(run);
	close(run->keeper_fd);
	game->status = run->report.status;
	memcpy(game->fate, run->report.fate, sizeof game->fate);
	if (keeper->cause[0]) {
		note_keepers_failure(game);
	}
	if (run->pid) {
		announce(game, &(struct game_news){.kind = GAME_EXITED, .value = game->status});
	}
	run->pid = 0;
	if (keeper->cause[0]) {
		game->phase = GAME_ORPHANED;
		run->asked_us = clock_now_us();
		end_strays(game, run->asked_us);
	} else {
		carry_on(game);
	}
}

void game_start(struct game *game, const char *x11_display) {
	struct game_run *run = &game->run;
	struct keeper_launch *launch = &game->launch;
	game->after_ending = THEN_AS_CONFIGURED;
	launch->is_sandboxed = game->settings->kiosk.is_public;
	launch->has_network = game->settings->kiosk.has_network;
	snprintf(launch->x11_display, sizeof launch->x11_display, "%s", x11_display ? x11_display : "");
	*run = (struct game_run){.started_us = clock_now_us()};
	run->keeper_fd = helper_start(&game->keeper, SOCK_SEQPACKET, game->argv, run->started_us);
	if (run->keeper_fd < 0) {
		note_keepers_failure(game);
		carry_on(game);
		return;
	}
	game->phase = GAME_RUNNING;
	game->keeper.limit_us = keepers_limit_us(game);
	run->keeper_start_ticks = process_read(game->keeper.pid).start_ticks;
	run->keeper_source =
		wl_event_loop_add_fd(game->loop, run->keeper_fd, WL_EVENT_READABLE, take_reports, game);
	send(run->keeper_fd, launch, sizeof *launch, MSG_NOSIGNAL);
	tell_keeper(game, 0, false);
}

struct game *game_create(const struct game *plan) {
	struct game *game = allocate(sizeof *game);
	*game = *plan;
	game->launch.settings = game->settings->launch;
	// Killing a keeper that is stopped would cost the player the game.
	game->keeper =
		(struct helper){.name = "keeper", .is_continued = true, .ended = handle_keeper_ended};
	supervisor_add(game->supervisor, &game->keeper);
	wl_signal_init(&game->changed);
	return game;
}

void game_destroy(struct game *game) {
	stop_listening(&game->run);
	if (game->keeper.pid) {
		close(game->run.keeper_fd);
	}
	helper_remove(&game->keeper);
	free(game);
}
