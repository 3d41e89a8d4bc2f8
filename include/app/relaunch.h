/* tapbooth starts itself anew for each game, since a game's settings are read once, at the start.
 */
#pragma once

#include "app/options.h"
#include "overlay/start_screen.h"

struct relaunch {
	char **argv;
	char **environment; // as it was at the start, before it named our own display
	int failed_status;  // to exit with, once the last run's failure has been shown
};

/*
 * Call it first. It takes a failure that the last run has left. If Steam's libraries are in the
 * environment, it starts anew without them, and the keeper gives them back to the game.
 */
void relaunch_init(struct relaunch *relaunch, char **argv, char failure[FATE_MAX_BYTES]);
void relaunch_finish(struct relaunch *relaunch);

/* These keep the options. They return only if they fail, and have then logged why. */

void relaunch_with_game(
	struct relaunch *relaunch, const struct options *options, const char *command);
/* `failure` may be empty. */
void relaunch_without_game(
	struct relaunch *relaunch, const struct options *options, int status, const char *failure);
