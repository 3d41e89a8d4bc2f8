/* tapbooth's command line. */
#pragma once

#include "storage/load.h"

struct options {
	enum { TASK_RUN, TASK_CHECK, TASK_PRINT, TASK_LIST_DEVICES, TASK_ANSWERED, TASK_WRONG } task;
	struct sources sources;
	const char *socket_path; // NULL for the usual place
	int option_count;        // of the words after the program's name, before the game's
	bool lists_games, mice_are_fingers, ignores_fingers, is_fullscreen, is_headless, is_verbose;
};

/* It answers --help and --version, and logs a mistake. Free `sources.overrides` afterwards. */
struct options options_parse(int argc, char **argv);
