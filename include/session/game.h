/* The game's process: starting it, restarting it, and ending it with all its children. */
#pragma once

#include <sys/types.h>
#include <wayland-server-core.h>

#include "core/base/settings.h"

enum notice { NOTICE_NONE, NOTICE_RESTART, NOTICE_FAILURE };

enum game_phase {
	GAME_WAITING, // for an output: few games start without one
	GAME_RUNNING,
	GAME_ENDING,  // told to end, or ended and leaving children
	GAME_RESTING, // until the back-off ends or Restart is tapped
	GAME_OVER,
};

struct game_news {
	enum { GAME_STARTED, GAME_EXITED } kind;
	int value; // the pid; or the status, which is 128 + signal if it was killed
};

struct game {
	const struct settings *settings;
	bool is_kiosk;
	struct wl_signal changed; // with a struct game_news, or NULL for a lesser change
	char *const *argv;
	struct wl_event_source *child_signal, *timer;

	enum game_phase phase;
	pid_t group; // also the first process's id
	bool leader_alive;
	bool suspended; // by SIGSTOP or the like
	enum { THEN_AS_CONFIGURED, THEN_START, THEN_QUIT } after_ending;
	uint64_t started_us, kill_us;
	int starts;
	int quick_exits; // in a row
	int status;
	char fate[256]; // how the last run ended, for people
};

struct game *game_create(
	struct wl_event_loop *loop, const struct settings *settings, bool is_kiosk, char *const *argv);
void game_destroy(struct game *game);
/* Only in GAME_WAITING. The game inherits our environment. */
void game_start(struct game *game);
void game_restart(struct game *game);
/* Ends it for good: GAME_OVER follows. */
void game_quit(struct game *game);
/* Whether the player may do that. */
bool game_allows_quit(const struct game *game);
/* What to show while it has no window. */
enum notice game_notice(const struct game *game);
