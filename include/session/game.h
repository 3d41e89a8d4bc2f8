/* The game's life: starting it, following its processes, restarting it, and ending it. */
#pragma once

#include <sys/resource.h>
#include <sys/types.h>
#include <wayland-server-core.h>
#include <wordexp.h>

#include "core/base/settings.h"

enum notice { NOTICE_NONE, NOTICE_RESTART, NOTICE_FAILURE };

enum game_phase {
	GAME_WAITING, // for an output: few games start without one
	GAME_RUNNING,
	GAME_ENDING,  // its processes have been told to end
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
	char *const *argv;
	int launch_word;                  // the index in `argv` that [launch] arguments follow
	wordexp_t environment, arguments; // of [launch]
	struct wl_event_loop *loop;
	struct rlimit descriptor_limit; // as tapbooth inherited it
	struct wl_signal changed;       // with a struct game_news, or NULL for a lesser change

	enum game_phase phase;
	enum { THEN_AS_CONFIGURED, THEN_START, THEN_QUIT } after_ending;
	uint64_t dark_since_us; // NEVER while the screen is lit
	int starts;
	int quick_exits; // in a row
	int status;
	char fate[256]; // how the last run ended, for people

	struct game_run {
		pid_t keeper_pid;
		int keeper_fd;
		struct wl_event_source *keeper_source;
		pid_t pid;        // the first process or, after it, one that it left; 0 for none
		pid_t window_pid; // the last owner of the game's window
		bool suspended;   // by SIGSTOP or the like
		bool is_paused;   // by us
		int resumes_owed; // that the keeper has yet to confirm
		bool launcher_has_gone;
		bool status_is_final;
		uint64_t started_us, ended_us;
		uint64_t windowless_since_us; // NEVER while there is a window
	} run;
};

/* Raises tapbooth's own limit on descriptors: each buffer of each window takes one. */
struct game *game_create(struct wl_event_loop *loop, const struct settings *settings, bool is_kiosk,
	char *const *argv, int launch_word);
/* What still runs is ended by the keeper. */
void game_destroy(struct game *game);

/* Only in GAME_WAITING. The game inherits our environment. */
void game_start(struct game *game);
void game_restart(struct game *game);
/* Ends it for good: GAME_OVER follows. */
void game_quit(struct game *game);
/* For `game.pause`. game_advance() acts on it. */
void game_note_dark(struct game *game, bool is_dark, uint64_t now_us);
/* Acts on the time and the settings. `window_pid` owns the game's window; 0 if there is none. */
void game_advance(struct game *game, pid_t window_pid, uint64_t now_us);
/* When to call that again at the latest, or NEVER. */
uint64_t game_deadline(const struct game *game);

/* Whether it is stopped by `game.pause`, or not yet known to have gone on. */
bool game_is_paused(const struct game *game);
/* Whether the player may quit. */
bool game_allows_quit(const struct game *game);
/* What to show while it has no window. */
enum notice game_notice(const struct game *game);
