/*
 * What tapbooth and tapbooth-keeper say to each other, in packets on a socket.
 *
 * The keeper is the parent of the game and adopts all that the game leaves behind. It ends them
 * when it is sent an int, the milliseconds to allow before SIGKILL, or when tapbooth has died.
 * It exits once none is left. Two negative ints stop them and let them go on.
 */
#pragma once

#include <sys/types.h>

enum { KEEPER_SOCKET_FD = 3 };
enum { KEEPER_PAUSE = -1, KEEPER_RESUME = -2 };

struct keeper_report {
	enum {
		KEEPER_STARTED,     // `pid` is the game's first process
		KEEPER_CANNOT_RUN,  // `value` is an errno
		KEEPER_CHILD_NEWS,  // `value` is what waitpid() says of `pid`
		KEEPER_CHILD_LEADS, // `pid` is left, after another has ended
		KEEPER_RESUMED,     // after all the news that KEEPER_RESUME caused
	} kind;
	pid_t pid;
	int value;
};
