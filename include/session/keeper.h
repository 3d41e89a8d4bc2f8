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

struct keeper_launch {
	struct launch_settings settings;
	int launch_word;                // the index of the game's word that `arguments` follow
	struct rlimit descriptor_limit; // the game's
	bool is_sandboxed, has_network;
};

struct keeper_orders {
	pid_t window_pid; // 0 while the game has no window
	int wait_s, stop_timeout_ms;
	int wake_count;                        // how often `wants_pause` has ended
	int wants_pause, must_end, keeps_home; // not bool, so that there is no padding to compare
};

struct keeper_report {
	pid_t pid;                 // the first process or, after it, one that it left; 0 for none
	bool is_suspended;         // by SIGSTOP or the like
	bool is_paused;            // by the keeper
	int wake_count;            // of the orders that it has carried out
	int status;                // 128 + signal if it was killed
	bool went_wrong;           // in a way that the game itself will not have logged
	char fate[FATE_MAX_BYTES]; // how the run ended, for people
};
