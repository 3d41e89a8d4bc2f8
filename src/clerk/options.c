#include "clerk/options.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "clerk/state.h"

static const char USAGE[] =
	"Usage: tapbooth [OPTIONS] -- GAME [ARGS...]\n"
	"Play a mouse-only game with fingers.\n"
	"\n"
	"  --profile NAME|FILE   rts (default), rts-keys, direct, trackpad, fps, or a game's\n"
	"  --config FILE         read this in place of the system and user files\n"
	"  --set SECTION.KEY=V   override one setting; may be repeated\n"
	"  --touch               make the mouse a finger (Ctrl: pinch, Shift: pan), show controls\n"
	"  --no-touch            ignore fingers, and hide the controls\n"
	"  --kiosk               restart the game; no VT switch and no quit key\n"
	"  --fullscreen          on a desktop, fill the screen\n"
	"  --headless            use no display and no input device\n"
	"  --socket PATH         where the control socket goes\n"
	"  --check-config        check the configuration and exit\n"
	"  --print-config        print the configuration and exit\n"
	"  --list-devices        show panels and outputs, with sizes and density, and exit\n"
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

static void add_word(json_object *sources, const char *list, const char *word) {
	if (!member(sources, list)) {
		json_object_object_add(sources, list, json_object_new_array());
	}
	json_object_array_add(member(sources, list), json_object_new_string(word));
}

static void take_option(const struct option *option, json_object *sources) {
	json_object *options = member_object(sources, "options");
	if (option->val == 'p' || option->val == 'c') {
		member_put_text(sources, option->val == 'p' ? "profile" : "file", optarg);
	} else if (option->val == 's') {
		add_word(sources, "overrides", optarg);
	} else if (option->has_arg) {
		member_put_text(options, option->name, optarg);
	} else {
		member_put_int(options, option->name, true);
	}
	if (option->val == 't') {
		add_word(sources, "overrides", "overlay.show=show");
	}
	if (option->val == 't' || option->val == 'T') {
		json_object_object_del(options, option->val == 't' ? "no-touch" : "touch");
	}
}

static enum options_verdict parse(
	int argc, char **argv, json_object *sources, struct config_error *error) {
	enum options_verdict verdict = OPTIONS_RUN;
	for (int letter, index = 0;
		(letter = getopt_long(argc, argv, "+:h", LONG_OPTIONS, &index)) != -1;) {
		if (letter == 'h' || letter == 'V') {
			fputs(letter == 'h' ? USAGE : "tapbooth " TAPBOOTH_VERSION "\n", stdout);
			return OPTIONS_ANSWERED;
		}
		if (letter == ':' || letter == '?') {
			config_fail(error, "%s: %s; see tapbooth --help", argv[optind - 1],
				letter == ':' ? "a value must follow" : "unknown option");
			return OPTIONS_WRONG;
		}
		verdict = letter == 'C' ? OPTIONS_CHECK : verdict;
		verdict = letter == 'P' ? OPTIONS_PRINT : verdict;
		take_option(&LONG_OPTIONS[index], sources);
	}
	for (int i = optind; i < argc; i++) {
		add_word(sources, "command", argv[i]);
	}
	return verdict;
}

enum options_verdict options_parse(
	const json_object *argv, json_object *sources, struct config_error *error) {
	char **words = words_of(argv);
	enum options_verdict verdict =
		parse((int)json_object_array_length(argv), words, sources, error);
	free((void *)words);
	return verdict;
}
