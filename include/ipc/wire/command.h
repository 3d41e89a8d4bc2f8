/* The table of commands, and the parser that its usage lines drive. No I/O and no state. */
#pragma once

#include <stddef.h>

#include "core/base/event.h"
#include "core/base/steering.h"

enum {
	LINE_MAX_BYTES = 64 * 1024,
	DURATION_MAX_MS = 3600 * 1000,
	WAIT_DEFAULT_MS = 10000,
	TYPED_MAX_BYTES = 1024,
	THUMBNAIL_SIDE_MAX_PX = 640,
	CHANGES_MAX = 2 * CONTACTS_MAX, // in one frame every finger may lift and another land
};

enum verb {
	VERB_TAP,
	VERB_DOUBLE_TAP,
	VERB_LONG_PRESS,
	VERB_DRAG,
	VERB_PAN,
	VERB_PINCH,
	VERB_TOUCH,
	VERB_PEN,
	VERB_KEY,
	VERB_TYPE,
	VERB_STATUS,
	VERB_STATS,
	VERB_LEGEND,
	VERB_CONTROLS,
	VERB_GET,
	VERB_SET,
	VERB_TRY,
	VERB_EXPERIMENT,
	VERB_SAVE,
	VERB_LEARN,
	VERB_FORGET,
	VERB_PROFILE,
	VERB_RELOAD,
	VERB_HOLD,
	VERB_RELEASE,
	VERB_CURSOR,
	VERB_FOCUS,
	VERB_LAYER,
	VERB_SAY,
	VERB_ASK,
	VERB_SCREEN,
	VERB_ORIENT,
	VERB_GAUGE,
	VERB_STEER,
	VERB_LEAD,
	VERB_THUMBNAIL,
	VERB_SUBSCRIBE,
	VERB_WAIT,
	VERB_SLEEP,
	VERB_RESTART,
	VERB_QUIT,
	VERB_HELP,
	VERB_COUNT,
};

struct usage {
	const char *name, *arguments, *summary;
};

extern const struct usage usages[VERB_COUNT];

enum topic {
	TOPIC_TOUCH,
	TOPIC_GESTURE,
	TOPIC_POINTER,
	TOPIC_KEY,
	TOPIC_FOCUS,
	TOPIC_GAME,
	TOPIC_TABLET,
	TOPIC_WATCH,
	TOPIC_KEYSTROKE,
};
// Not the rest: `tablet` takes the side buttons from the game, and `watch` the watcher's place.
enum { TOPICS_USUAL = (2 << TOPIC_GAME) - 1 };

/* Indexed by enum touch_phase. */
extern const char *const phase_names[];
/* Returns TOUCH_FRAME for an unknown name. */
enum touch_phase phase_named(const char *name);

static inline bool phase_has_point(enum touch_phase phase) {
	return phase == TOUCH_DOWN || phase == TOUCH_MOVE;
}

/* What a line asks for. Its strings point into that line. */
struct command {
	enum verb verb;
	double pixels[4];     // X, Y and SPAN arguments, in order
	uint64_t duration_us; // MS, or NEVER when left out
	int choice;           // which of a|b|c, or -1 when left out
	const char *name;     // CHORD, or the KEY of `set` and `try`
	const char *text;     // the rest of the line, or NULL when left out
	unsigned topics;      // bit n is enum topic n
	int change_count;
	struct touch changes[CHANGES_MAX];
	struct pen_report pen;
	struct steering steering;
	struct lead lead;
	int side_px;
	struct {
		double percent;
		bool is_known, is_charging, shows;
	} gauge;
};

static inline uint64_t command_duration_us(const struct command *command, int default_ms) {
	return command->duration_us == NEVER ? ms_to_us(default_ms) : command->duration_us;
}

struct command_error {
	char text[256];
};

/* Whether a line is empty or a comment, and so gets no reply. */
bool command_is_blank(const char *line, size_t length);
/*
 * Parses `length` bytes, which must be followed by a NUL, and changes them. Points must lie on the
 * screen. Returns false and fills `error` on failure.
 */
bool command_parse(char *line, size_t length, struct size screen_px, struct command *command,
	struct command_error *error);
/* Returns VERB_COUNT for an unknown name. */
enum verb verb_named(const char *name);
