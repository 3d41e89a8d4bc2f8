/* The game's life: starting it under its keeper, restarting it, and ending it. */
#pragma once

#include <wayland-server-core.h>

#include "session/keeper.h"
#include "session/supervisor.h"

enum notice { NOTICE_NONE, NOTICE_RESTART, NOTICE_FAILURE, NOTICE_HUNG, NOTICE_COUNTDOWN };

enum game_phase {
	GAME_WAITING, // for an output: few games start without one
	GAME_RUNNING,
	GAME_ENDING,   // its processes have been told to end
	GAME_ORPHANED, // its keeper has failed, and tapbooth kills what is left
	GAME_RESTING,  // until the back-off ends or Restart is tapped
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
	struct wl_event_loop *loop;
	struct supervisor *supervisor;
	struct keeper_launch launch; // fixed at the start, so that the socket cannot choose what runs
	struct helper keeper;
	struct wl_signal changed; // with a struct game_news, or NULL for a lesser change

	enum game_phase phase;
	enum { THEN_AS_CONFIGURED, THEN_START, THEN_QUIT } after_ending;
	int starts;
	int quick_exits; // in a row

	int status;
	char fate[FATE_MAX_BYTES]; // how the last run ended, for people

	struct game_run {
		uint64_t keeper_start_ticks;
		int keeper_fd;
		struct wl_event_source *keeper_source;
		struct keeper_orders orders; // as last sent
		struct keeper_report report;
		pid_t pid;        // as last reported; 0 before the game has started, and after it has ended
		bool has_visitor; // in public, someone has touched its window
		enum home_step wanted_home;
		uint64_t started_us, asked_us, ended_us; // asked: to end, or for the home's next step
	} run;
};

/* Fill the first five fields of `plan`, and its launch's word and descriptor limit. */
struct game *game_create(const struct game *plan);
/* What still runs is ended by the keeper. */
void game_destroy(struct game *game);

/* Only in GAME_WAITING. The game inherits our environment. `x11_display` may be NULL. */
void game_start(struct game *game, const char *x11_display);
void game_restart(struct game *game);
/* In public: has the keeper take that step. `run.report.home` tells when it has. */
void game_order_home(struct game *game, enum home_step step);
/* Ends it for good: GAME_OVER follows. */
void game_quit(struct game *game);
/* Acts on the time and the settings. `window_pid` owns the game's window; 0 if there is none. */
void game_advance(struct game *game, pid_t window_pid, bool is_dark, uint64_t now_us);
/* When to call that again at the latest, or NEVER. */
uint64_t game_deadline(const struct game *game);

/* Whether it is stopped by `game.pause`, or not yet known to have gone on. */
bool game_is_paused(const struct game *game);
/* Whether it has failed several times running, and is still being tried. */
bool game_keeps_failing(const struct game *game);
/* Whether the player may quit. */
bool game_allows_quit(const struct game *game);
/* What to show while it has no window. */
enum notice game_notice(const struct game *game);
