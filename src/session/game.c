#include "session/game.h"

#include <errno.h>
#include <limits.h>
#include <math.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/base/event.h"
#include "session/keeper.h"
#include "util/clock.h"
#include "util/log.h"
#include "util/memory.h"
#include "util/process.h"
#include "util/text.h"

enum {
	QUICK_EXIT_MS = 10000, // a shorter run lengthens the back-off
	QUICK_EXITS_TO_FAIL = 3,
	PAUSE_DELAY_MS = 500, // for the game to read its releases and its loss of focus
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

static void announce(struct game *game, struct game_news *news) {
	wl_signal_emit_mutable(&game->changed, news);
}

static void tell_keeper(const struct game *game, int request) {
	send(game->run.keeper_fd, &request, sizeof request, MSG_DONTWAIT | MSG_NOSIGNAL);
}

/* Pausing */

void game_note_dark(struct game *game, bool is_dark, uint64_t now_us) {
	game->dark_since_us = is_dark ? earlier(game->dark_since_us, now_us) : NEVER;
}

bool game_is_paused(const struct game *game) {
	return game->phase == GAME_RUNNING && (game->run.is_paused || game->run.resumes_owed > 0);
}

/* Not without a window, or the wait for a launcher's game would run out while it is stopped. */
static uint64_t pause_from_us(const struct game *game) {
	bool pauses = game->settings->game.pause == PAUSE_BLANK && game->phase == GAME_RUNNING &&
		game->dark_since_us != NEVER && game->run.windowless_since_us == NEVER;
	return pauses ? game->dark_since_us + ms_to_us(PAUSE_DELAY_MS) : NEVER;
}

static void follow_pause(struct game *game, uint64_t now_us) {
	bool pauses = now_us >= pause_from_us(game);
	if (game->phase == GAME_RUNNING && pauses != game->run.is_paused) {
		game->run.is_paused = pauses;
		game->run.resumes_owed += pauses ? 0 : 1;
		tell_keeper(game, pauses ? KEEPER_PAUSE : KEEPER_RESUME);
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
		}
	}
	announce(game, NULL);
}

static void end(struct game *game) {
	if (game->phase == GAME_RUNNING) {
		game->phase = GAME_ENDING;
		tell_keeper(game, game->settings->game.stop_timeout_ms);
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

void game_quit(struct game *game) {
	game->after_ending = THEN_QUIT;
	end(game);
}

/* Time */

static uint64_t phase_end_us(const struct game *game) {
	const struct game_run *run = &game->run;
	if (game->phase == GAME_RESTING && restart_policy(game) == RESTART_ALWAYS) {
		return run->ended_us + ms_to_us((int)backoff_ms(game));
	}
	if (game->phase == GAME_RUNNING && run->launcher_has_gone &&
		run->windowless_since_us != NEVER) {
		return run->windowless_since_us + ms_to_us(game->settings->launch.wait_s * 1000);
	}
	return NEVER;
}

/* When this run has lasted long enough to wipe out the failures before it. */
static uint64_t proven_us(const struct game *game) {
	return game->phase == GAME_RUNNING && game->quick_exits > 0
		? game->run.started_us + ms_to_us(QUICK_EXIT_MS)
		: NEVER;
}

uint64_t game_deadline(const struct game *game) {
	uint64_t pause_us = game->run.is_paused ? NEVER : pause_from_us(game);
	return earlier(earlier(phase_end_us(game), proven_us(game)), pause_us);
}

void game_advance(struct game *game, pid_t window_pid, uint64_t now_us) {
	struct game_run *run = &game->run;
	run->window_pid = window_pid ? window_pid : run->window_pid;
	run->windowless_since_us = window_pid ? NEVER : earlier(run->windowless_since_us, now_us);
	follow_pause(game, now_us);
	if (now_us >= proven_us(game)) {
		game->quick_exits = 0;
	}
	if (game->phase == GAME_RESTING && restart_policy(game) == RESTART_NEVER) {
		game->phase = GAME_OVER;
	} else if (game->phase == GAME_RESTING && now_us >= phase_end_us(game)) {
		game_restart(game);
	} else if (now_us >= phase_end_us(game)) {
		end(game);
	}
}

/* The keeper's reports */

static void note_exit(struct game *game, int wait_status) {
	if (WIFEXITED(wait_status)) {
		game->status = WEXITSTATUS(wait_status);
		snprintf(game->fate, sizeof game->fate, "%.160s exited with status %d", game->argv[0],
			game->status);
	} else {
		game->status = STATUS_SIGNALLED + WTERMSIG(wait_status);
		snprintf(game->fate, sizeof game->fate, "%.160s was ended by signal %d (%s)", game->argv[0],
			WTERMSIG(wait_status), strsignal(WTERMSIG(wait_status)));
	}
	make_printable(game->fate);
}

static void note_failure(struct game *game, const char *program, int error) {
	game->status = error == ENOENT ? STATUS_NOT_FOUND : STATUS_NOT_RUNNABLE;
	snprintf(game->fate, sizeof game->fate, "cannot run %.160s: %s", program, strerror(error));
	make_printable(game->fate);
	if (restart_policy(game) != RESTART_ALWAYS) {
		say("%s", game->fate);
	}
}

/* After a launcher, the status is that of the window's owner, else of the last to end by itself. */
static void follow_child(struct game *game, pid_t pid, int wait_status) {
	struct game_run *run = &game->run;
	bool is_first = pid == run->pid && !run->launcher_has_gone;
	if (pid == run->pid) {
		run->suspended = WIFSTOPPED(wait_status);
	}
	if (!WIFEXITED(wait_status) && !WIFSIGNALED(wait_status)) {
		return;
	}
	if (is_first) {
		note_exit(game, wait_status);
		run->launcher_has_gone = true;
		run->windowless_since_us = NEVER; // the wait for a window starts now
		if (game->status != EXIT_SUCCESS) {
			end(game);
		}
	} else if (run->launcher_has_gone && !run->status_is_final &&
		(game->phase == GAME_RUNNING || game->after_ending != THEN_AS_CONFIGURED)) {
		note_exit(game, wait_status);
		run->status_is_final = pid == run->window_pid;
	}
}

static void close_keeper(struct game_run *run) {
	wl_event_source_remove(run->keeper_source);
	close(run->keeper_fd);
	run->keeper_source = NULL;
}

/* Its socket closes as it exits, so the wait is short. */
static void bury_keeper(struct game *game) {
	int wait_status = 0;
	close_keeper(&game->run);
	waitpid(game->run.keeper_pid, &wait_status, 0);
	if (wait_status != 0) {
		note_exit(game, wait_status);
	}
	if (game->run.pid) {
		announce(game, &(struct game_news){.kind = GAME_EXITED, .value = game->status});
	}
	game->run.pid = 0;
	game->run.suspended = false;
	carry_on(game);
}

static int handle_keeper_report(int fd, uint32_t mask, void *data) {
	struct game *game = data;
	struct keeper_report report;
	ssize_t size = recv(fd, &report, sizeof report, MSG_DONTWAIT);
	if (size == 0) {
		bury_keeper(game);
	} else if (size < 0) {
		return 0; // a request that it never read is reported once, before its last reports
	} else if (report.kind == KEEPER_STARTED) {
		game->run.pid = report.pid;
		game->starts++;
		announce(game, &(struct game_news){.kind = GAME_STARTED, .value = report.pid});
	} else if (report.kind == KEEPER_CANNOT_RUN) {
		note_failure(game, game->argv[0], report.value);
	} else if (report.kind == KEEPER_CHILD_NEWS) {
		follow_child(game, report.pid, report.value);
		announce(game, NULL);
	} else if (report.kind == KEEPER_RESUMED) {
		game->run.resumes_owed--;
		announce(game, NULL);
	} else if (report.pid) {
		game->run.pid = report.pid;
	}
	return 0;
}

/* Starting */

static void raise_descriptor_limit(const struct game *game) {
	rlim_t most = game->descriptor_limit.rlim_max;
	setrlimit(RLIMIT_NOFILE, &(struct rlimit){.rlim_cur = most, .rlim_max = most});
}

static void append_word(struct wl_array *argv, char *word) {
	char **slot = (char **)wl_array_add(argv, sizeof *slot);
	if (!slot) {
		abort();
	}
	*slot = word;
}

static void append_words(struct wl_array *argv, char *const *words) {
	for (; words && *words; words++) {
		append_word(argv, *words);
	}
}

/* In a session of its own, so that what kills tapbooth's process group spares it. Returns an errno.
 */
static int spawn_keeper(struct game *game, char *path, int socket_fd) {
	char timeout_ms[16];
	snprintf(timeout_ms, sizeof timeout_ms, "%d", game->settings->game.stop_timeout_ms);
	struct wl_array argv = {0};
	append_words(&argv, (char *[]){path, timeout_ms, NULL});
	append_words(&argv, game->environment.we_wordv);
	append_word(&argv, "--");
	for (int i = 0; i <= game->launch_word; i++) {
		append_word(&argv, game->argv[i]);
	}
	append_words(&argv, game->arguments.we_wordv);
	append_words(&argv, game->argv + game->launch_word + 1);
	append_word(&argv, NULL);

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
	posix_spawn_file_actions_t actions;
	posix_spawn_file_actions_init(&actions);
	posix_spawn_file_actions_adddup2(&actions, socket_fd, KEEPER_SOCKET_FD);
	// Old games use select(), which breaks past the usual limit.
	setrlimit(RLIMIT_NOFILE, &game->descriptor_limit);
	int error = posix_spawn(
		&game->run.keeper_pid, path, &actions, &attributes, (char **)argv.data, environ);
	raise_descriptor_limit(game);
	posix_spawn_file_actions_destroy(&actions);
	posix_spawnattr_destroy(&attributes);
	wl_array_release(&argv);
	return error;
}

void game_start(struct game *game) {
	game->after_ending = THEN_AS_CONFIGURED;
	game->run = (struct game_run){.started_us = clock_now_us()};
	// SDL would drop the first click after focus returns, and minimise when it goes.
	setenv("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1", false);
	setenv("SDL_VIDEO_MINIMIZE_ON_FOCUS_LOSS", "0", false);
	char path[PATH_MAX];
	process_find_program("keeper", TAPBOOTH_KEEPER_DIR, "tapbooth-keeper", path);
	int ends[2] = {-1, -1};
	int error = socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) == 0
		? spawn_keeper(game, path, ends[1])
		: errno;
	close(ends[1]);
	if (error) {
		close(ends[0]);
		note_failure(game, path, error);
		carry_on(game);
		return;
	}
	game->phase = GAME_RUNNING;
	game->run.keeper_fd = ends[0];
	game->run.keeper_source =
		wl_event_loop_add_fd(game->loop, ends[0], WL_EVENT_READABLE, handle_keeper_report, game);
}

struct game *game_create(struct wl_event_loop *loop, const struct settings *settings, bool is_kiosk,
	char *const *argv, int launch_word) {
	struct game *game = allocate(sizeof *game);
	*game = (struct game){.settings = settings,
		.is_kiosk = is_kiosk,
		.argv = argv,
		.launch_word = launch_word,
		.loop = loop,
		.dark_since_us = NEVER};
	wl_signal_init(&game->changed);
	// Once, so that nothing on the socket can choose what runs.
	wordexp(settings->launch.environment, &game->environment, WRDE_NOCMD);
	wordexp(settings->launch.arguments, &game->arguments, WRDE_NOCMD);
	getrlimit(RLIMIT_NOFILE, &game->descriptor_limit);
	raise_descriptor_limit(game);
	return game;
}

void game_destroy(struct game *game) {
	if (game->run.keeper_source) {
		close_keeper(&game->run);
	}
	wordfree(&game->environment);
	wordfree(&game->arguments);
	free(game);
}
