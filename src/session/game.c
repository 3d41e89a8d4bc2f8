#include "session/game.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/base/event.h"
#include "util/clock.h"
#include "util/log.h"
#include "util/memory.h"
#include "util/process.h"

enum {
	QUICK_EXIT_MS = 10000, // a shorter run lengthens the back-off
	QUICK_EXITS_TO_FAIL = 3,
	STATUS_SIGNALLED = 128,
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
		.keeps_home = game->keeps_home};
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
	if (game->after_ending == THEN_START) {
		if (game->keeps_home && game->run.report.went_wrong) {
			say("%s", game->fate);
		}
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

void game_keep_home(struct game *game) {
	game->keeps_home = game->launch.is_sandboxed;
	game_restart(game);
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
	return earlier(rest_end_us(game), proven_us(game));
}

void game_advance(struct game *game, pid_t window_pid, bool is_dark, uint64_t now_us) {
	bool has_network = game->settings->kiosk.has_network;
	if (game->phase == GAME_RUNNING &&
		(game->launch.is_sandboxed != game->settings->kiosk.is_public ||
			(game->launch.is_sandboxed && game->launch.has_network != has_network))) {
		game_restart(game);
	}
	tell_keeper(game, window_pid, is_dark);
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

static void note_keepers_failure(struct game *game, int status, const char *cause) {
	game->status = status;
	game->run.report.went_wrong = true;
	snprintf(game->fate, sizeof game->fate, "tapbooth-keeper failed: %s", cause);
}

static void close_keeper(struct game_run *run) {
	wl_event_source_remove(run->keeper_source);
	close(run->keeper_fd);
	run->keeper_source = NULL;
}

/* Its socket closes as it exits, so the wait is short. */
static void bury_keeper(struct game *game) {
	int status = 0;
	close_keeper(&game->run);
	waitpid(game->run.keeper_pid, &status, 0);
	game->status = game->run.report.status;
	memcpy(game->fate, game->run.report.fate, sizeof game->fate);
	if (WIFSIGNALED(status)) {
		note_keepers_failure(
			game, STATUS_SIGNALLED + WTERMSIG(status), strsignal(WTERMSIG(status)));
	} else if (status != 0) {
		note_keepers_failure(game, WEXITSTATUS(status), "it would not start the game");
	}
	if (game->run.pid) {
		announce(game, &(struct game_news){.kind = GAME_EXITED, .value = game->status});
	}
	game->run.pid = 0;
	carry_on(game);
}

static int handle_keeper_report(int fd, uint32_t mask, void *data) {
	struct game *game = data;
	struct game_run *run = &game->run;
	if (recv(fd, &run->report, sizeof run->report, MSG_DONTWAIT) == 0) {
		bury_keeper(game);
		return 0;
	}
	bool has_just_started = run->report.pid && !run->pid;
	run->pid = run->report.pid ? run->report.pid : run->pid;
	game->starts += has_just_started;
	announce(game, has_just_started ? &(struct game_news){GAME_STARTED, run->pid} : NULL);
	return 0;
}

void game_start(struct game *game) {
	struct game_run *run = &game->run;
	game->after_ending = THEN_AS_CONFIGURED;
	game->keeps_home = false;
	game->launch.is_sandboxed = game->settings->kiosk.is_public;
	game->launch.has_network = game->settings->kiosk.has_network;
	*run = (struct game_run){.started_us = clock_now_us()};
	char path[PATH_MAX];
	process_find_program("keeper", TAPBOOTH_KEEPER_DIR, "tapbooth-keeper", path);
	int error = process_spawn(path, game->argv, &run->keeper_pid, &run->keeper_fd);
	if (error) {
		note_keepers_failure(game, EXIT_FAILURE, strerror(error));
		carry_on(game);
		return;
	}
	game->phase = GAME_RUNNING;
	run->keeper_source = wl_event_loop_add_fd(
		game->loop, run->keeper_fd, WL_EVENT_READABLE, handle_keeper_report, game);
	send(run->keeper_fd, &game->launch, sizeof game->launch, MSG_NOSIGNAL);
	tell_keeper(game, 0, false);
}

struct game *game_create(struct wl_event_loop *loop, const struct settings *settings, bool is_kiosk,
	char *const *argv, int launch_word) {
	struct game *game = allocate(sizeof *game);
	*game = (struct game){.settings = settings,
		.is_kiosk = is_kiosk,
		.argv = argv,
		.launch = {.settings = settings->launch, .launch_word = launch_word},
		.loop = loop};
	wl_signal_init(&game->changed);
	getrlimit(RLIMIT_NOFILE, &game->launch.descriptor_limit);
	rlim_t most = game->launch.descriptor_limit.rlim_max;
	setrlimit(RLIMIT_NOFILE, &(struct rlimit){.rlim_cur = most, .rlim_max = most});
	return game;
}

void game_destroy(struct game *game) {
	if (game->run.keeper_source) {
		close_keeper(&game->run);
	}
	free(game);
}
