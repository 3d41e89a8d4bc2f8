/*
 * What tapbooth and tapbooth-keeper say to each other, in packets on a socket: one keeper_launch,
 * and then each side's whole state whenever that changes.
 *
 * The keeper is the parent of the game, and adopts all that the game leaves behind. It ends them
 * when it is told to, or when tapbooth has died, and exits once none is left.
 */
#pragma once

#include <sys/resource.h>
#include <sys/types.h>

#include "core/base/settings.h"

enum { FATE_MAX_BYTES = 256 };

/* tapbooth keeps LD_PRELOAD and LD_LIBRARY_PATH for the game under this prefix. */
#define GAMES_VARIABLE_PREFIX "TAPBOOTH_GAME_"

struct keeper_launch {
	struct launch_settings settings;
	int launch_word;                // the index of the game's word that `arguments` follow
	struct rlimit descriptor_limit; // the game's
	bool is_sandboxed, has_network;
	char x11_display[16]; // empty for none
};

/*
 * The steps of making the sandbox's home the one that later runs start from. The game is paused
 * from the first order until HOME_AS_IS, which drops a draft that was not kept.
 */
enum home_step { HOME_AS_IS, HOME_DRAFTED, HOME_KEPT, HOME_FAILED };

struct keeper_orders {
	pid_t window_pid; // 0 while the game has no window
	int wait_s, stop_timeout_ms;
	int wake_count;            // how often `wants_pause` has ended
	int wants_pause, must_end; // not bool, so that there is no padding to compare
	enum home_step home;       // the one to reach
};

struct keeper_report {
	pid_t pid;                 // the first process or, after it, one that it left; 0 for none
	bool is_suspended;         // by SIGSTOP or the like
	bool is_paused;            // by the keeper
	int wake_count;            // of the orders that it has carried out
	int status;                // 128 + signal if it was killed
	bool went_wrong;           // in a way that the game itself will not have logged
	char fate[FATE_MAX_BYTES]; // how the run ended, for people
	enum home_step home;       // the one that has been reached
	char home_error[FATE_MAX_BYTES / 2];
};
