/* The game's process: starting it, restarting it, and ending it with all its children. */
#pragma once

#include "app/server.h"

enum notice { NOTICE_NONE, NOTICE_RESTART, NOTICE_FAILURE };

enum game_phase {
	GAME_WAITING, // for an output: few games start without one
	GAME_RUNNING,
	GAME_ENDING,  // told to end, or ended and leaving children
	GAME_RESTING, // until the back-off ends or Restart is tapped
	GAME_OVER,
};

struct game {
	struct server *server;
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

struct game *game_create(struct server *server, char *const *argv);
void game_destroy(struct game *game);
/* Starts it if it has been waiting and there is an output now. */
void game_start_when_ready(struct game *game);
void game_restart(struct game *game);
/* Ends it, then the event loop. */
void game_quit(struct game *game);
/* What to show while it has no window. */
enum notice game_notice(const struct game *game);
