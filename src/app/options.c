#include "app/options.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "util/log.h"
#include "util/memory.h"

static const char USAGE[] =
	"Usage: tapbooth [OPTIONS] -- GAME [ARGS...]\n"
	"Play a mouse-only game with fingers.\n"
	"\n"
	"  --profile NAME|FILE   such as rts, trackpad or fps, in place of the matched one\n"
	"  --config FILE         read this in place of the system and user files\n"
	"  --set SECTION.KEY=V   override one setting; may be repeated\n"
	"  --touch               make the mouse a finger (Ctrl: pinch, Shift: pan), show controls\n"
	"  --no-touch            ignore fingers, and hide the controls\n"
	"  --kiosk               restart the game; no VT switch and no quit key\n"
	"  --fullscreen          on a desktop, fill the screen\n"
	"  --games               choose among the installed games, and return there\n"
	"  --headless            use no display and no input device\n"
	"  --socket PATH         where the control socket goes\n"
	"  --check-config        check the configuration and exit\n"
	"  --print-config        print the configuration and exit\n"
	"  --list-devices        list touchscreens and outputs, with their sizes, and exit\n"
	"  --verbose             log gestures and what wlroots does\n"
	"  --version, --help\n"
	"\n"
	"See tapbooth(1) and tapbooth(5).\n";

static const struct option LONG_OPTIONS[] = {
	{"profile", required_argument, NULL, 'p'},
	{"config", required_argument, NULL, 'c'},
	{"set", required_argument, NULL, 's'},
	{"touch", no_argument, NULL, 't'},
	{"no-touch", no_argument, NULL, 'T'},
	{"kiosk", no_argument, NULL, 'k'},
	{"fullscreen", no_argument, NULL, 'f'},
	{"games", no_argument, NULL, 'g'},
	{"headless", no_argument, NULL, 'H'},
	{"socket", required_argument, NULL, 'S'},
	{"check-config", no_argument, NULL, 'C'},
	{"print-config", no_argument, NULL, 'P'},
	{"list-devices", no_argument, NULL, 'L'},
	{"verbose", no_argument, NULL, 'v'},
	{"version", no_argument, NULL, 'V'},
	{"help", no_argument, NULL, 'h'},
	{0},
};

static void take_option(struct options *options, int letter, const char **overrides) {
	struct sources *sources = &options->sources;
	switch (letter) {
	case 'p':
		sources->profile = optarg;
		break;
	case 'c':
		sources->file = optarg;
		break;
	case 's':
		overrides[sources->override_count++] = optarg;
		break;
	case 't':
	case 'T':
		options->mice_are_fingers = letter == 't';
		options->ignores_fingers = letter == 'T';
		if (letter == 't') {
			overrides[sources->override_count++] = "overlay.show=show";
		}
		break;
	case 'k':
		sources->is_kiosk = true;
		break;
	case 'f':
		options->is_fullscreen = true;
		break;
	case 'g':
		options->lists_games = true;
		break;
	case 'H':
		options->is_headless = true;
		break;
	case 'S':
		options->socket_path = optarg;
		break;
	case 'C':
		options->task = TASK_CHECK;
		break;
	case 'P':
		options->task = TASK_PRINT;
		break;
	case 'L':
		options->task = TASK_LIST_DEVICES;
		break;
	case 'v':
		options->is_verbose = true;
		break;
	default:
		fputs(letter == 'h' ? USAGE : "tapbooth " TAPBOOTH_VERSION "\n", stdout);
		options->task = TASK_ANSWERED;
	}
}

struct options options_parse(int argc, char **argv) {
	const char **overrides = (const char **)allocate((size_t)argc * sizeof *overrides);
	struct options options = {.sources.overrides = overrides};
	for (int letter; options.task != TASK_ANSWERED &&
		(letter = getopt_long(argc, argv, "+:h", LONG_OPTIONS, NULL)) != -1;) {
		if (letter == ':' || letter == '?') {
			// Without its value, which may be a secret of a game that has lost its --.
			say("%.*s: %s; see tapbooth --help", (int)strcspn(argv[optind - 1], "="),
				argv[optind - 1], letter == ':' ? "a value must follow" : "unknown option");
			options.task = TASK_WRONG;
			return options;
		}
		take_option(&options, letter, overrides);
	}
	options.sources.command = optind < argc ? &argv[optind] : NULL;
	options.option_count = optind - 1 - (optind > 1 && strcmp(argv[optind - 1], "--") == 0);
	options.sources.is_for_desktop = options.task == TASK_RUN && !options.sources.is_kiosk;
	return options;
}
