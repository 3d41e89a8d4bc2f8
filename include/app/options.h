/* The command line. */
#pragma once

#include "config/config.h"

enum { EXIT_USAGE = 2 };

enum task { TASK_RUN, TASK_CHECK_CONFIG, TASK_PRINT_CONFIG, TASK_LIST_DEVICES };

struct options {
	enum task task;
	bool headless, fullscreen, kiosk, verbose;
	enum presence touch; // --touch shows, --no-touch hides
	const char *socket_path;
	struct config_sources sources;
	char *const *game_argv; // ended by NULL, and empty if none was given
};

/* Exits after --help, --version or a mistake. `overrides` must have room for argc entries. */
struct options options_parse(int argc, char **argv, const char **overrides);
