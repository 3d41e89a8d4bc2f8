#include "session/game.h"

#include <errno.h>
#include <math.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/base/event.h"
#include "util/clock.h"
#include "util/log.h"
#include "util/memory.h"

enum {
	QUICK_EXIT_MS = 10000, // a shorter run lengthens the back-off
	QUICK_EXITS_TO_FAIL = 3,
	GROUP_POLL_MS = 20, // nothing signals the end of a child's child
	STATUS_NOT_RUNNABLE = 126,
	STATUS_NOT_FOUND = 127,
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
	bool failing =
		game->quick_exits >= QUICK_EXITS_TO_FAIL && restart_policy(game) == RESTART_ALWAYS;
	return failing && game->after_ending != THEN_QUIT ? NOTICE_FAILURE : NOTICE_NONE;
}

bool game_allows_quit(const struct game *game) {
	return !game->is_kiosk || game->settings->kiosk.allow_quit;
}

/* Ending */

static void rest(struct game *game) {
	const struct settings *settings = game->settings;
	bool quick = clock_now_us() - game->started_us < ms_to_us(QUICK_EXIT_MS);
	game->quick_exits = quick ? game->quick_exits + 1 : 0;
	game->phase = GAME_RESTING;
	if (restart_policy(game) == RESTART_ALWAYS) {
		double wait_ms = fmin(settings->game.backoff_max_ms,
			settings->game.backoff_ms * exp2(fmax(0, game->quick_exits - 1)));
		say("%s; restarting it in %g s", game->fate, wait_ms / 1000);
		wl_event_source_timer_update(game->timer, (int)wait_ms);
	}
}

/* No process of the game's is left. */
static void carry_on(struct game *game) {
	bool as_configured = game->after_ending == THEN_AS_CONFIGURED;
	wl_event_source_timer_update(game->timer, 0);
	if (game->after_ending == THEN_START) {
		game->phase = GAME_WAITING;
	} else if (as_configured && restart_policy(game) != RESTART_NEVER) {
		rest(game);
	} else {
		game->phase = GAME_OVER;
		game->status = as_configured ? game->status : EXIT_SUCCESS;
	}
	wl_signal_emit_mutable(&game->changed, NULL);
}

static void await_group(struct game *game) {
	bool overdue = clock_now_us() >= game->kill_us;
	bool alive = kill(-game->group, overdue ? SIGKILL : 0) == 0 && !overdue;
	if (alive || game->leader_alive) {
		wl_event_source_timer_update(game->timer, GROUP_POLL_MS);
	} else {
		carry_on(game);
	}
}

static void end(struct game *game) {
	if (game->phase == GAME_RUNNING) {
		game->phase = GAME_ENDING;
		game->kill_us = clock_now_us() + ms_to_us(game->settings->game.stop_timeout_ms);
		kill(-game->group, SIGTERM);
		kill(-game->group, SIGCONT);
	}
	if (game->phase == GAME_ENDING) {
		await_group(game);
	} else if (game->phase != GAME_OVER) {
		carry_on(game);
	}
}

void game_restart(struct game *game) {
	if (game->after_ending != THEN_QUIT) {
		game->after_ending = THEN_START;
		end(game);
	}
}

void game_quit(struct game *game) {
	if (game->after_ending != THEN_QUIT) {
		game->after_ending = THEN_QUIT;
		end(game);
	}
}

static void note_exit(struct game *game, int wait_status) {
	game->leader_alive = false;
	if (WIFEXITED(wait_status)) {
		game->status = WEXITSTATUS(wait_status);
		snprintf(
			game->fate, sizeof game->fate, "%s exited with status %d", game->argv[0], game->status);
	} else {
		game->status = STATUS_SIGNALLED + WTERMSIG(wait_status);
		snprintf(game->fate, sizeof game->fate, "%s was ended by signal %d (%s)", game->argv[0],
			WTERMSIG(wait_status), strsignal(WTERMSIG(wait_status)));
	}
	wl_signal_emit_mutable(
		&game->changed, &(struct game_news){.kind = GAME_EXITED, .value = game->status});
}

static int handle_child_signal(int number, void *data) {
	struct game *game = data;
	int wait_status = 0;
	while (game->leader_alive &&
		waitpid(game->group, &wait_status, WNOHANG | WUNTRACED | WCONTINUED) > 0) {
		game->suspended = WIFSTOPPED(wait_status);
		if (WIFEXITED(wait_status) || WIFSIGNALED(wait_status)) {
			note_exit(game, wait_status);
			end(game);
		}
		wl_signal_emit_mutable(&game->changed, NULL);
	}
	return 0;
}

static int handle_timer(void *data) {
	struct game *game = data;
	if (game->phase == GAME_ENDING) {
		await_group(game);
	} else {
		game_restart(game);
	}
	return 0;
}

/* Starting */

/* In a session of its own, so that its children can be ended with it. Returns an errno. */
static int spawn(struct game *game) {
	sigset_t none;
	sigset_t all;
	sigemptyset(&none);
	sigfillset(&all);
	posix_spawnattr_t attributes;
	posix_spawnattr_init(&attributes);
	posix_spawnattr_setsigmask(&attributes, &none);
	posix_spawnattr_setsigdefault(&attributes, &all);
	posix_spawnattr_setflags(
		&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
	int error = posix_spawnp(&game->group, game->argv[0], NULL, &attributes, game->argv, environ);
	posix_spawnattr_destroy(&attributes);
	return error;
}

void game_start(struct game *game) {
	game->after_ending = THEN_AS_CONFIGURED;
	game->started_us = clock_now_us();
	// SDL would drop the first click after focus returns, and minimise when it goes.
	setenv("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1", false);
	setenv("SDL_VIDEO_MINIMIZE_ON_FOCUS_LOSS", "0", false);
	int error = spawn(game);
	if (error) {
		game->status = error == ENOENT ? STATUS_NOT_FOUND : STATUS_NOT_RUNNABLE;
		snprintf(
			game->fate, sizeof game->fate, "cannot run %s: %s", game->argv[0], strerror(error));
		if (restart_policy(game) != RESTART_ALWAYS) {
			say("%s", game->fate);
		}
		carry_on(game);
		return;
	}
	game->phase = GAME_RUNNING;
	game->leader_alive = true;
	game->starts++;
	wl_signal_emit_mutable(
		&game->changed, &(struct game_news){.kind = GAME_STARTED, .value = game->group});
}

struct game *game_create(
	struct wl_event_loop *loop, const struct settings *settings, bool is_kiosk, char *const *argv) {
	struct game *game = allocate(sizeof *game);
	*game = (struct game){.settings = settings, .is_kiosk = is_kiosk, .argv = argv};
	wl_signal_init(&game->changed);
	game->child_signal = wl_event_loop_add_signal(loop, SIGCHLD, handle_child_signal, game);
	game->timer = wl_event_loop_add_timer(loop, handle_timer, game);
	return game;
}

void game_destroy(struct game *game) {
	wl_event_source_remove(game->child_signal);
	wl_event_source_remove(game->timer);
	free(game);
}
