/* tapboothctl: its options, and the commands that take a file. */
#include <errno.h>
#include <getopt.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include "ctl/calibrate.h"
#include "ctl/kiosk.h"
#include "ctl/looking.h"
#include "ctl/share.h"
#include "util/install.h"

enum tool {
	TOOL_SCRIPT,
	TOOL_RECORD,
	TOOL_REPLAY,
	TOOL_FIT,
	TOOL_EXPORT,
	TOOL_IMPORT,
	TOOL_HEALTH,
	TOOL_PIN,
	TOOL_CALIBRATE,
	TOOL_COUNT
};

static const struct usage tools[TOOL_COUNT] = {
	[TOOL_SCRIPT] = {"script", "[FILE]", "Run a file of commands on one connection"},
	[TOOL_RECORD] = {"record", "[FILE]", "Write touches as a trace until interrupted"},
	[TOOL_REPLAY] = {"replay", "[--speed FACTOR] FILE [EVENTS]",
		"Play a trace, evemu, libinput or getevent log"},
	[TOOL_FIT] = {"fit", "", "Learn how the game's map moves and zooms, and save it"},
	[TOOL_EXPORT] = {"export", "", "Print this game's set-up as a profile to share"},
	[TOOL_IMPORT] = {"import", "FILE", "Take in such a profile, without what could do harm"},
	[TOOL_HEALTH] = {"health", "", "Fail, with the cause, if a visitor could not play"},
	[TOOL_PIN] = {"pin", "", "Hash the PIN on standard input, for kiosk.pin"},
	[TOOL_CALIBRATE] = {"calibrate", "", "Correct a mirrored, turned or offset touchscreen"},
};

/* Commands that tapboothctl runs itself, from its command line or from a script. */
static const struct {
	struct usage usage;
	enum outcome (*run)(struct session *session, char *arguments);
} own_commands[] = {
	{{"screenshot", "[FILE] [X Y W H]", "Write a PNG of the screen, or of a region"},
		run_screenshot},
	{{"wait still", "[X Y W H] [MS]", "Wait until the picture has come to rest"}, run_wait_still},
	{{"wait change", "[FILE] [X Y W H] [MS]", "Wait until the picture differs"}, run_wait_change},
	{{"press", "NAME [MS]", "Wait for a control, and tap it"}, run_press},
};

enum { OWN_COMMAND_COUNT = sizeof own_commands / sizeof *own_commands };

struct options {
	const char *socket;
	enum style style;
	double speed;
	bool answered; // --help or --version
};

static void print_help(void) {
	puts("Usage: tapboothctl [OPTIONS] COMMAND [ARGS...]\n\n"
		 "Options:\n"
		 "  -s, --socket PATH   Use this socket, not TAPBOOTH_SOCKET or the lone instance\n"
		 "  -j, --json          Print JSON, even on a terminal\n"
		 "  -p, --pretty        Print text, even into a pipe\n"
		 "  -q, --quiet         Print only errors\n"
		 "  -h, --help          Show this help\n"
		 "  -v, --version       Show the version\n\n"
		 "Commands:");
	for (enum verb verb = 0; verb < VERB_COUNT; verb++) {
		print_usage_row(&usages[verb]);
	}
	for (int i = 0; i < OWN_COMMAND_COUNT; i++) {
		print_usage_row(&own_commands[i].usage);
	}
	for (enum tool tool = 0; tool < TOOL_COUNT; tool++) {
		print_usage_row(&tools[tool]);
	}
	puts("\nX and Y are output pixels, MS is milliseconds. See tapboothctl(1).");
}

static bool assigns(enum verb verb) {
	return verb == VERB_SET || verb == VERB_TRY;
}

/* Options may come anywhere, but a negative number or the text of `set` or `type` is none. */
static bool is_word(const char *word, int word_count, char *const words[]) {
	bool is_value = (word_count >= 2 && assigns(verb_named(words[0]))) ||
		(word_count >= 1 && verb_named(words[0]) == VERB_TYPE);
	return is_value || word[0] != '-' || !word[1] || strchr("0123456789.", word[1]);
}

static bool take_option(int option, struct options *options) {
	char *end = NULL;
	switch (option) {
	case 's':
		options->socket = optarg;
		return true;
	case 'j':
		options->style = STYLE_JSON;
		return true;
	case 'p':
		options->style = STYLE_TEXT;
		return true;
	case 'q':
		options->style = STYLE_QUIET;
		return true;
	case 'S':
		options->speed = strtod(optarg, &end);
		return (!*end && options->speed >= 0.001 && options->speed <= 1000) ||
			!complain(
				"--speed: expected a factor from 0.001 to 1000, such as 0.5, not \"%s\"", optarg);
	case 'h':
		print_help();
		return options->answered = true;
	case 'v':
		puts("tapboothctl " TAPBOOTH_VERSION);
		return options->answered = true;
	default:
		return !complain("try tapboothctl --help");
	}
}

/* Moves the words of the command to `words` and returns how many there are, or -1. */
static int parse_options(int argc, char *argv[], struct options *options, char *words[]) {
	static const struct option known[] = {
		{"socket", required_argument, NULL, 's'},
		{"json", no_argument, NULL, 'j'},
		{"pretty", no_argument, NULL, 'p'},
		{"quiet", no_argument, NULL, 'q'},
		{"speed", required_argument, NULL, 'S'},
		{"help", no_argument, NULL, 'h'},
		{"version", no_argument, NULL, 'v'},
		{0},
	};
	int count = 0;
	for (bool only_words = false; optind < argc;) {
		if (only_words || is_word(argv[optind], count, words)) {
			words[count++] = argv[optind++];
			continue;
		}
		int option = getopt_long(argc, argv, "+s:jpqhv", known, NULL);
		only_words = option == -1;
		if (!only_words && !take_option(option, options)) {
			return -1;
		}
	}
	return count;
}

/* Writes an argument so that tapbooth reads what the shell was given. */
static void write_argument(FILE *line, enum verb verb, int index, const char *word) {
	char path[PATH_MAX];
	int key_length = (int)strcspn(word, "=");
	if (assigns(verb) && index == 1 && memchr(word, ' ', (size_t)key_length)) {
		fprintf(line, " \"%.*s\"%s", key_length, word, word + key_length);
	} else if (verb == VERB_PROFILE && strpbrk(word, "./") && realpath(word, path)) {
		fprintf(line, " %s", path); // tapbooth has a working directory of its own
	} else {
		fprintf(line, assigns(verb) && index == 2 ? " = %s" : " %s", word);
	}
}

static bool print_event(void *data, json_object *event) {
	const struct session *session = data;
	print_message(session->style, event);
	return !ferror(stdout);
}

/* What follows those words at the start of the line, or NULL if it starts otherwise. */
static char *after_words(char *line, const char *words) {
	while (*words) {
		size_t length = strcspn(words, " ");
		line += strspn(line, " \t");
		if (strcspn(line, " \t") != length || strncasecmp(line, words, length) != 0) {
			return NULL;
		}
		line += length;
		words += length + (words[length] == ' ');
	}
	return line;
}

/* `wait window` also waits for tapbooth itself. */
static bool connect_for(struct session *session, const char *socket_path, char *line) {
	const char *rest = after_words(line, "wait window");
	char *end = NULL;
	double patience_ms = rest ? clamp(strtod(rest, &end), 0, DURATION_MAX_MS) : 0;
	return session_open(
		session, socket_path, ms_to_us(rest && end == rest ? WAIT_DEFAULT_MS : (int)patience_ms));
}

static enum outcome run_line(struct session *session, char *line) {
	for (int i = 0; i < OWN_COMMAND_COUNT; i++) {
		char *arguments = after_words(line, own_commands[i].usage.name);
		if (arguments) {
			char *comment = session->source ? strstr(arguments, " #") : NULL;
			if (comment) {
				*comment = '\0';
			}
			return own_commands[i].run(session, arguments);
		}
	}
	return session_request(session, line, NULL);
}

/* The caller frees it. */
static char *join_words(int count, char *words[]) {
	enum verb verb = verb_named(words[0]);
	char *line = NULL;
	size_t length = 0;
	FILE *stream = open_memstream(&line, &length);
	if (!stream) {
		abort();
	}
	fputs(words[0], stream);
	for (int i = 1; i < count; i++) {
		write_argument(stream, verb, i, words[i]);
	}
	fclose(stream);
	if (verb == VERB_TYPE && count > 1) {
		json_object *text = json_object_new_string(line + strlen(words[0]) + 1);
		free(line);
		if (asprintf(&line, "type %s", json_line(text)) < 0) {
			abort();
		}
		json_object_put(text);
	}
	return line;
}

static enum outcome run_command(
	struct session *session, const char *socket_path, int count, char *words[]) {
	enum verb verb = verb_named(words[0]);
	bool stays = verb == VERB_SUBSCRIBE || verb == VERB_HOLD || (verb == VERB_TRY && count > 1);
	char *line = join_words(count, words);
	enum outcome outcome = OUTCOME_ERROR;
	if (command_is_blank(line, strlen(line)) || strchr(line, '\n')) {
		complain("expected one command, without line breaks");
	} else if (connect_for(session, socket_path, line)) {
		if (stays) {
			session_catch_signals(session);
		}
		outcome = run_line(session, line);
	}
	free(line);
	return stays && !outcome ? session_listen(session, print_event, session) : outcome;
}

static enum outcome run_script(
	struct session *session, const char *socket_path, FILE *stream, const char *name) {
	struct text text = {.stream = stream};
	bool is_typed = isatty(fileno(stream));
	text.held = !is_typed && text_next_content(&text);
	if (!connect_for(session, socket_path, text.line)) {
		return OUTCOME_ERROR;
	}
	session->source = is_typed ? NULL : &text;
	session->source_name = name;
	enum outcome outcome = OUTCOME_OK;
	while (!*text.error && (!outcome || (is_typed && outcome == OUTCOME_REFUSED)) &&
		text_next_content(&text)) {
		outcome = run_line(session, text.line);
	}
	session->source = NULL;
	return *text.error ? complain_of_text(&text, name) : outcome;
}

static enum outcome run_replay(struct session *session, int count, char *words[], double speed) {
	struct recording_files files;
	enum outcome outcome = recording_files_open(&files, words[1], count == 3 ? words[2] : NULL)
		? replay(session, &files, speed)
		: OUTCOME_ERROR;
	recording_files_close(&files);
	return outcome;
}

static enum outcome run_script_or_record(
	struct session *session, const char *socket_path, enum tool tool, const char *path) {
	bool writes = tool == TOOL_RECORD;
	bool is_standard = strcmp(path, "-") == 0;
	FILE *stream = writes ? stdout : stdin;
	const char *name = writes ? "standard output" : "standard input";
	if (writes) {
		umask(S_IRWXG | S_IRWXO); // or another user could open a recording before it is private
	}
	if (!is_standard) {
		stream = fopen(path, writes ? "w" : "r");
		name = path;
	}
	if (!stream) {
		return complain("%s: %s", path, strerror(errno));
	}
	enum outcome outcome =
		writes ? record(session, stream, name) : run_script(session, socket_path, stream, name);
	if (!is_standard) {
		fclose(stream);
	}
	return outcome;
}

static bool takes_arguments(enum tool tool, int count) {
	switch (tool) {
	case TOOL_REPLAY:
		return count == 1 || count == 2;
	case TOOL_IMPORT:
		return count == 1;
	case TOOL_FIT:
	case TOOL_EXPORT:
	case TOOL_HEALTH:
	case TOOL_PIN:
	case TOOL_CALIBRATE:
		return count == 0;
	default:
		return count <= 1;
	}
}

/* Becomes the watcher, which connects for itself to the socket that was found. */
static enum outcome fit(const struct session *session, const char *socket_path) {
	struct sockaddr_un found = {0};
	const char *inherited = getenv("TAPBOOTH_SOCKET");
	getpeername(fileno(session->stream), (struct sockaddr *)&found, &(socklen_t){sizeof found - 1});
	if (socket_path || !inherited || !*inherited) {
		setenv("TAPBOOTH_SOCKET", socket_path ? socket_path : found.sun_path, true);
	}
	char path[PATH_MAX];
	install_find_helper("watcher", path);
	execl(path, path, session->style == STYLE_QUIET ? "fit-quietly" : "fit", (char *)NULL);
	return complain("fit: %s: %s", path, strerror(errno));
}

int main(int argc, char *argv[]) {
	struct options options = {.style = isatty(STDOUT_FILENO) ? STYLE_TEXT : STYLE_JSON, .speed = 1};
	char **words = argv + 1; // each word moves only towards the front
	int count = parse_options(argc, argv, &options, words);
	if (count < 0 || options.answered) {
		return count < 0 ? OUTCOME_ERROR : OUTCOME_OK;
	}
	if (count == 0) {
		return complain("missing COMMAND; try tapboothctl --help");
	}
	enum tool tool = 0;
	while (tool < TOOL_COUNT && strcmp(tools[tool].name, words[0]) != 0) {
		tool++;
	}
	if (tool < TOOL_COUNT && !takes_arguments(tool, count - 1)) {
		return complain("usage: tapboothctl %s %s", tools[tool].name, tools[tool].arguments);
	}
	if (tool == TOOL_IMPORT) {
		return import_profile(words[1], options.style);
	}
	if (tool == TOOL_PIN) {
		return hash_pin();
	}
	struct session session = {.style = options.style};
	if (tool != TOOL_SCRIPT && tool < TOOL_COUNT && !session_open(&session, options.socket, 0)) {
		return OUTCOME_ERROR;
	}
	enum outcome outcome = OUTCOME_OK;
	if (tool == TOOL_REPLAY) {
		outcome = run_replay(&session, count, words, options.speed);
	} else if (tool == TOOL_FIT) {
		outcome = fit(&session, options.socket);
	} else if (tool == TOOL_HEALTH) {
		outcome = health(&session);
	} else if (tool == TOOL_CALIBRATE) {
		outcome = calibrate(&session);
	} else if (tool == TOOL_EXPORT) {
		outcome = export_profile(&session, stdout);
	} else if (tool < TOOL_COUNT) {
		outcome = run_script_or_record(&session, options.socket, tool, count == 2 ? words[1] : "-");
	} else {
		outcome = run_command(&session, options.socket, count, words);
	}
	if (session.stream) {
		fclose(session.stream);
	}
	shot_free(&session.seen);
	return ferror(stdout) && !outcome ? complain("cannot write to standard output") : outcome;
}
