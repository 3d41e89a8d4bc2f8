#include "ipc/wire/command.h"

#include <ctype.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* parse_argument() reads `arguments`, so help cannot disagree with what is accepted. */
const struct usage usages[VERB_COUNT] = {
	[VERB_TAP] = {"tap", "X Y [MS]", "Tap with one finger"},
	[VERB_DOUBLE_TAP] = {"double-tap", "X Y [MS]", "Tap twice"},
	[VERB_LONG_PRESS] = {"long-press", "X Y [MS]", "Rest one finger"},
	[VERB_DRAG] = {"drag", "X1 Y1 X2 Y2 [MS]", "Move one finger along a line"},
	[VERB_PAN] = {"pan", "X1 Y1 X2 Y2 [MS]", "Move two fingers along a line"},
	[VERB_PINCH] = {"pinch", "X Y SPAN1 SPAN2 [MS]", "Spread or close two fingers"},
	[VERB_TOUCH] = {"touch", "[after MS] CHANGE...", "One frame of down|move ID X Y, up|cancel ID"},
	[VERB_PEN] = {"pen", "[after MS] STATE", "A pen: X Y [tip|eraser|button1|button2...], away"},
	[VERB_KEY] = {"key", "CHORD [down|up]", "Press and release keys or buttons"},
	[VERB_TYPE] = {"type", "TEXT", "Type any text, whatever the layout"},
	[VERB_STATUS] = {"status", "", "Show the present state"},
	[VERB_STATS] = {"stats", "", "Show counters and latency"},
	[VERB_LEGEND] = {"legend", "[show|hide]", "List the bindings; open or close the legend"},
	[VERB_CONTROLS] = {"controls", "", "List all that can be touched, with its place"},
	[VERB_GET] = {"get", "[KEY]", "Read one setting, or all"},
	[VERB_SET] = {"set", "KEY VALUE", "Change a setting until the next reload"},
	[VERB_TRY] = {"try", "[KEY VALUE]", "Change a setting for this connection; put all back"},
	[VERB_EXPERIMENT] = {"experiment", "", "End this connection's trial at the player's touch"},
	[VERB_SAVE] = {"save", "[KEY...]", "Keep the changed settings for this game"},
	[VERB_LEARN] = {"learn", "KEY=VALUE...", "Store what was found out about this game"},
	[VERB_FORGET] = {"forget", "", "Drop what was learnt about this game"},
	[VERB_PROFILE] = {"profile", "[NAME|FILE]", "Name the profile, or switch to another"},
	[VERB_RELOAD] = {"reload", "", "Read the settings files again"},
	[VERB_HOLD] = {"hold", "cursor|edge-scroll", "Show the cursor, or stop edge scrolling"},
	[VERB_RELEASE] = {"release", "cursor|edge-scroll", "Give back a hold"},
	[VERB_CURSOR] = {"cursor", "show|hide|auto", "Force the cursor, or stop doing so"},
	[VERB_FOCUS] = {"focus", "on|off", "Take focus from the game, or give it back"},
	[VERB_LAYER] = {"layer", "NAME", "Switch the layer of on-screen controls"},
	[VERB_SAY] = {"say", "TEXT", "Show a message on the screen"},
	[VERB_ASK] = {"ask", "offer|orders|keep|cursor|cursor-keep|kind|drag|marks",
		"Ask the player a question"},
	[VERB_SCREEN] = {"screen", "on|off", "Switch the screen, as a power button does"},
	[VERB_ORIENT] = {"orient", "normal|90|180|270", "Tell which way up the tablet is"},
	[VERB_GAUGE] = {"gauge", "NAME [PERCENT]", "Tell of volume, brightness or battery"},
	[VERB_STEER] = {"steer", "SERIAL MS NUMBER...", "Tell how far a pan has moved the map"},
	[VERB_LEAD] = {"lead", "SERIAL WORD [X Y]", "Tell a checked gesture what to send"},
	[VERB_THUMBNAIL] = {"thumbnail", "SIDE", "Give a small grey copy of the game's picture"},
	[VERB_SUBSCRIBE] = {"subscribe", "[TOPIC...]", "Stream touch gesture pointer key focus game"},
	[VERB_WAIT] = {"wait", "window|idle [MS]", "Wait for the game's window, or for idle"},
	[VERB_SLEEP] = {"sleep", "MS", "Wait for a time"},
	[VERB_RESTART] = {"restart", "", "End the game and start it again"},
	[VERB_QUIT] = {"quit", "", "End the game and tapbooth"},
	[VERB_HELP] = {"help", "[COMMAND]", "List the commands"},
};

const char *const phase_names[] = {"down", "move", "up", "cancel", "frame"};

static const char phase_choices[] = "down|move|up|cancel";
static const char topic_choices[] = "touch|gesture|pointer|key|focus|game|tablet|watch|keystroke";
static const char spaces[] = " \t\r";

struct parser {
	char *rest;
	struct size screen_px;
	int pixel_count;
	struct command *command;
	struct command_error *error;
};

__attribute__((format(printf, 2, 3))) static bool fail(
	struct parser *parser, const char *format, ...) {
	va_list arguments;
	va_start(arguments, format);
	vsnprintf(parser->error->text, sizeof(parser->error->text), format, arguments);
	va_end(arguments);
	return false;
}

/* `found` is NULL at the end of the line. */
static bool expected(struct parser *parser, const char *what, const char *found) {
	const struct usage *usage = &usages[parser->command->verb];
	if (found) {
		return fail(parser, "%s: expected %s, not \"%.40s\"", usage->name, what, found);
	}
	return fail(
		parser, "%s: missing %s; usage: %s %s", usage->name, what, usage->name, usage->arguments);
}

static bool at_end(struct parser *parser) {
	parser->rest += strspn(parser->rest, spaces);
	return *parser->rest == '\0' || *parser->rest == '#';
}

/* Cuts at the first of `ends`, and moves on past it. */
static char *take_until(struct parser *parser, const char *ends) {
	char *word = parser->rest;
	parser->rest += strcspn(word, ends);
	if (*parser->rest) {
		*parser->rest++ = '\0';
	}
	return word;
}

static char *take_word(struct parser *parser) {
	return at_end(parser) ? NULL : take_until(parser, spaces);
}

static char *take_rest(struct parser *parser) {
	char *text = parser->rest + strspn(parser->rest, spaces);
	char *end = text + strlen(text);
	while (end > text && strchr(spaces, end[-1])) {
		*--end = '\0';
	}
	parser->rest = end;
	return text;
}

/* Stores which of `choices`, "a|b|c", the next word is. */
static bool take_choice(struct parser *parser, const char *choices, int *index) {
	const char *word = take_word(parser);
	*index = 0;
	for (const char *choice = choices; word && *choice; ++*index) {
		size_t length = strcspn(choice, "|");
		if (length == strlen(word) && strncasecmp(choice, word, length) == 0) {
			return true;
		}
		choice += length + (choice[length] == '|');
	}
	return expected(parser, choices, word);
}

/* Accepts 0 <= value < limit + 1, so that the last pixel has its fractions too. */
static bool take_number(struct parser *parser, const char *name, double limit, double *value) {
	const char *word = take_word(parser);
	if (!word) {
		return expected(parser, name, NULL);
	}
	char *end = NULL;
	*value = strtod(word, &end);
	if (!*end && *value >= 0 && *value < limit + 1) {
		return true;
	}
	char what[128];
	snprintf(what, sizeof(what), "%s from 0 to %.0f%s", name, limit,
		*end == ',' ? " (with a decimal point, and no comma)" : "");
	return expected(parser, what, word);
}

static bool take_pixels(struct parser *parser, const char *name, double *value) {
	double side_px = name[0] == 'Y' ? parser->screen_px.height : parser->screen_px.width;
	if (side_px < 1) {
		return fail(parser, "%s: there is no screen to touch", usages[parser->command->verb].name);
	}
	return take_number(parser, name, side_px - 1, value);
}

static bool take_duration(struct parser *parser) {
	double duration_ms = 0;
	if (!take_number(parser, "MS", DURATION_MAX_MS, &duration_ms)) {
		return false;
	}
	parser->command->duration_us = (uint64_t)llround(duration_ms * 1000);
	return true;
}

static bool take_change(struct parser *parser, struct touch *change) {
	int phase = 0;
	double id = 0;
	if (!take_choice(parser, phase_choices, &phase) || !take_number(parser, "ID", INT32_MAX, &id)) {
		return false;
	}
	if (id != floor(id)) {
		return fail(parser, "touch: expected a whole number for ID, not %g", id);
	}
	*change = (struct touch){.phase = (enum touch_phase)phase, .id = (int32_t)id};
	return !phase_has_point(change->phase) ||
		(take_pixels(parser, "X", &change->output_px.x) &&
			take_pixels(parser, "Y", &change->output_px.y));
}

/* Takes the next word only if it is that one. */
static bool take_keyword(struct parser *parser, const char *keyword) {
	size_t length = strlen(keyword);
	bool found = !at_end(parser) && strcspn(parser->rest, spaces) == length &&
		strncasecmp(parser->rest, keyword, length) == 0;
	parser->rest += found ? length : 0;
	return found;
}

static bool parse_pen(struct parser *parser) {
	struct pen_report *pen = &parser->command->pen;
	if (take_keyword(parser, "after") && !take_duration(parser)) {
		return false;
	}
	if (take_keyword(parser, "away")) {
		return at_end(parser) || expected(parser, "nothing after away", take_word(parser));
	}
	pen->in_range = true;
	if (!take_pixels(parser, "X", &pen->output_px.x) ||
		!take_pixels(parser, "Y", &pen->output_px.y)) {
		return false;
	}
	while (!at_end(parser)) {
		enum pen_switch which = 0;
		while (which < PEN_SWITCH_COUNT && !take_keyword(parser, pen_switch_name(which))) {
			which++;
		}
		if (which == PEN_SWITCH_COUNT) {
			return expected(parser, "tip|eraser|button1|button2", take_word(parser));
		}
		pen->pressed[which] = true;
	}
	return true;
}

static bool parse_gauge(struct parser *parser) {
	struct command *command = parser->command;
	if (!take_choice(parser, "volume|brightness|battery", &command->choice)) {
		return false;
	}
	command->gauge.is_known = !at_end(parser);
	if (command->gauge.is_known && !take_number(parser, "PERCENT", 100, &command->gauge.percent)) {
		return false;
	}
	command->gauge.is_charging = take_keyword(parser, "charging");
	command->gauge.shows = take_keyword(parser, "show");
	return at_end(parser) || expected(parser, "charging, then show", take_word(parser));
}

/* Its size must be at least `least`, whichever its sign. */
static bool take_signed(struct parser *parser, const char *what, double least, double *value) {
	const char *word = take_word(parser);
	if (!word) {
		return expected(parser, what, NULL);
	}
	char *end = NULL;
	*value = strtod(word, &end);
	return (fabs(*value) >= least && fabs(*value) <= 1e8 && !*end) || expected(parser, what, word);
}

static bool take_serial(struct parser *parser, uint32_t *serial) {
	double number = 0;
	bool is_ok = take_number(parser, "SERIAL", UINT32_MAX, &number);
	*serial = is_ok ? (uint32_t)number : 0;
	return is_ok;
}

static bool parse_steer(struct parser *parser) {
	struct steering *steering = &parser->command->steering;
	double least_ms = 0;
	if (!take_serial(parser, &steering->serial) || !take_number(parser, "MS", 1000, &least_ms)) {
		return false;
	}
	steering->least_ms = (int)least_ms;
	return take_signed(parser, "an offset in pixels", 0, &steering->offset_px.x) &&
		take_signed(parser, "an offset in pixels", 0, &steering->offset_px.y) &&
		take_signed(parser, "a rate other than 0", 1e-3, &steering->rate.x) &&
		take_signed(parser, "a rate other than 0", 1e-3, &steering->rate.y) &&
		take_number(parser, "a slack", 1e8, &steering->slack_px.x) &&
		take_number(parser, "a slack", 1e8, &steering->slack_px.y) &&
		(at_end(parser) || expected(parser, "nothing more", take_word(parser)));
}

static bool parse_lead(struct parser *parser) {
	struct lead *lead = &parser->command->lead;
	int kind = 0;
	if (!take_serial(parser, &lead->serial) ||
		!take_choice(parser, "pan|wheel|test|send|picture|done", &kind)) {
		return false;
	}
	lead->kind = (enum lead_kind)kind;
	if ((kind == LEAD_TEST || kind == LEAD_SEND) &&
		!(take_signed(parser, "X", 0, &lead->sent.x) &&
			take_signed(parser, "Y", 0, &lead->sent.y))) {
		return false;
	}
	return at_end(parser) || expected(parser, "nothing more", take_word(parser));
}

static bool take_side(struct parser *parser) {
	double side_px = 0;
	if (!take_number(parser, "SIDE", THUMBNAIL_SIDE_MAX_PX, &side_px)) {
		return false;
	}
	parser->command->side_px = (int)side_px;
	return true;
}

static bool parse_touch(struct parser *parser) {
	struct command *command = parser->command;
	if (take_keyword(parser, "after") && !take_duration(parser)) {
		return false;
	}
	do {
		if (command->change_count == CHANGES_MAX) {
			return fail(parser, "touch: more than %d changes in one frame", CHANGES_MAX);
		}
		if (!take_change(parser, &command->changes[command->change_count++])) {
			return false;
		}
	} while (!at_end(parser));
	return true;
}

/* The key ends at a space or an equals sign. Quotes let it hold either, as a device's name may. */
static bool parse_assignment(struct parser *parser) {
	if (at_end(parser)) {
		return expected(parser, "KEY", NULL);
	}
	bool has_equals = false;
	if (*parser->rest == '"') {
		parser->rest++;
		parser->command->name = take_until(parser, "\"");
	} else {
		has_equals = parser->rest[strcspn(parser->rest, " \t\r=")] == '=';
		parser->command->name = take_until(parser, " \t\r=");
	}
	parser->rest = take_rest(parser);
	if (!has_equals && *parser->rest == '=') {
		has_equals = true;
		parser->rest++;
	}
	parser->command->text = take_rest(parser);
	return has_equals || *parser->command->text || expected(parser, "VALUE", NULL);
}

static bool parse_topics(struct parser *parser) {
	for (int topic = 0; !at_end(parser);) {
		if (!take_choice(parser, topic_choices, &topic)) {
			return false;
		}
		parser->command->topics |= 1U << topic;
	}
	return true;
}

static bool parse_argument(struct parser *parser, const char *name) {
	struct command *command = parser->command;
	if (islower((unsigned char)name[0])) {
		return take_choice(parser, name, &command->choice);
	}
	if (name[0] == 'X' || name[0] == 'Y' || strstr(name, "SPAN")) {
		return take_pixels(parser, name, &command->pixels[parser->pixel_count++]);
	}
	if (strcmp(name, "SIDE") == 0) {
		return take_side(parser);
	}
	if (strcmp(name, "MS") == 0) {
		return take_duration(parser);
	}
	if (strcmp(name, "TOPIC...") == 0) {
		return parse_topics(parser);
	}
	if (at_end(parser)) {
		return expected(parser, name, NULL);
	}
	if (strcmp(name, "CHORD") == 0) {
		command->name = take_word(parser);
	} else {
		command->text = take_rest(parser);
	}
	return true;
}

static bool parse_arguments(struct parser *parser) {
	const struct usage *usage = &usages[parser->command->verb];
	for (const char *next = usage->arguments; *next;) {
		if (*next == '[' && at_end(parser)) {
			break;
		}
		char name[64];
		next += *next == '[';
		size_t length = strcspn(next, "] ");
		snprintf(name, sizeof(name), "%.*s", (int)length, next);
		next += length + strspn(next + length, "] ");
		if (!parse_argument(parser, name)) {
			return false;
		}
	}
	return at_end(parser) ||
		fail(parser, "%s: unexpected \"%.40s\"; usage: %s%s%s", usage->name, take_word(parser),
			usage->name, *usage->arguments ? " " : "", usage->arguments);
}

bool command_is_blank(const char *line, size_t length) {
	size_t indent = strspn(line, spaces);
	return indent >= length || line[indent] == '#';
}

enum touch_phase phase_named(const char *name) {
	enum touch_phase phase = 0;
	while (phase < TOUCH_FRAME && strcmp(phase_names[phase], name) != 0) {
		phase++;
	}
	return phase;
}

enum verb verb_named(const char *name) {
	enum verb verb = 0;
	while (verb < VERB_COUNT && strcasecmp(usages[verb].name, name) != 0) {
		verb++;
	}
	return verb;
}

bool command_parse(char *line, size_t length, struct size screen_px, struct command *command,
	struct command_error *error) {
	struct parser parser = {.screen_px = screen_px, .command = command, .error = error};
	parser.rest = line;
	*command = (struct command){.duration_us = NEVER, .choice = -1};
	for (size_t i = 0; i < length; i++) {
		unsigned char byte = (unsigned char)line[i];
		if (iscntrl(byte) && byte != '\t' && byte != '\r') {
			return fail(&parser, "byte 0x%02x in column %zu is not text", byte, i + 1);
		}
	}
	const char *name = at_end(&parser) ? "" : take_word(&parser);
	command->verb = verb_named(name);
	switch (command->verb) {
	case VERB_COUNT:
		return fail(&parser, "unknown command \"%.40s\"; try help", name);
	case VERB_TOUCH:
		return parse_touch(&parser);
	case VERB_PEN:
		return parse_pen(&parser);
	case VERB_STEER:
		return parse_steer(&parser);
	case VERB_LEAD:
		return parse_lead(&parser);
	case VERB_GAUGE:
		return parse_gauge(&parser);
	case VERB_TYPE:
		command->text = take_rest(&parser); // a "#" is text too
		return *command->text || expected(&parser, "TEXT", NULL);
	case VERB_SET:
		return parse_assignment(&parser);
	case VERB_TRY:
		return at_end(&parser) || parse_assignment(&parser);
	default:
		return parse_arguments(&parser);
	}
}
