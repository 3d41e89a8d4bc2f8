/*
 * The output of Android's `getevent -lt`, after that of `getevent -lp` if there is any. Without the
 * latter only the events themselves tell what the touchscreen is, so all are read before any is
 * played.
 */
#include <errno.h>
#include <fnmatch.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "ctl/touchscreen.h"

// A device is the N of /dev/input/eventN.
enum { UNNAMED = 256, DEVICE_COUNT = UNNAMED + 1, NOT_FOUND = -1 };

struct logged_event {
	struct kernel_event event;
	int64_t device, line_number;
};

struct log {
	struct text *text;
	FILE *events;  // of struct logged_event
	int described; // the device that the next lines of -lp are about
	int touched;   // the first device to report a contact's place
	struct logged_device {
		bool lists_contacts; // protocol A
		struct touchscreen_range ranges[AXIS_COUNT];
		int32_t furthest[AXIS_COUNT];
	} devices[DEVICE_COUNT];
};

/* A label that matters, or hexadecimal digits; else NOT_FOUND. */
static int64_t number_of(const char *word) {
	static const struct {
		const char *label;
		int number;
	} labels[] = {{"EV_SYN", EV_SYN}, {"EV_ABS", EV_ABS}, {"SYN_REPORT", SYN_REPORT},
		{"SYN_MT_REPORT", SYN_MT_REPORT}, {"SYN_DROPPED", SYN_DROPPED},
		{"ABS_MT_SLOT", ABS_MT_SLOT}, {"ABS_MT_TRACKING_ID", ABS_MT_TRACKING_ID},
		{"ABS_MT_POSITION_X", ABS_MT_POSITION_X}, {"ABS_MT_POSITION_Y", ABS_MT_POSITION_Y},
		{"ABS_MT_TOOL_TYPE", ABS_MT_TOOL_TYPE}, {"MT_TOOL_PALM", MT_TOOL_PALM}};
	for (size_t i = 0; i < sizeof labels / sizeof *labels; i++) {
		if (strcmp(word, labels[i].label) == 0) {
			return labels[i].number;
		}
	}
	size_t digits = strspn(word, "0123456789abcdef");
	return digits > 0 && digits <= 8 && !word[digits] ? strtoll(word, NULL, 16) : NOT_FOUND;
}

static bool is_position(int64_t code) {
	return code == ABS_MT_POSITION_X || code == ABS_MT_POSITION_Y;
}

static enum axis axis_of(int64_t code) {
	return code == ABS_MT_POSITION_X ? AXIS_X : AXIS_Y;
}

/* Moves `rest` past the device's path, if it has one. */
static int take_device(const char **rest) {
	static const char prefix[] = "/dev/input/event";
	const char *path = strstr(*rest, prefix);
	if (!path) {
		return UNNAMED;
	}
	char *end = NULL;
	unsigned long number = strtoul(path + strlen(prefix), &end, 10);
	*rest = end + (*end == ':');
	return (int)(number % UNNAMED);
}

static bool read_event(struct log *log, const char *line) {
	char *end = NULL;
	double time_s = strtod(line + 1, &end);
	const char *rest = end + (*end == ']');
	struct logged_event logged = {
		.device = take_device(&rest), .line_number = log->text->line_number};
	char type[32], code[32], value[32];
	if (*end != ']' || !(time_s >= 0 && time_s < UINT32_MAX) ||
		sscanf(rest, "%31s %31s %31s", type, code, value) != 3) {
		return text_fail(log->text, "expected \"[SECONDS] TYPE CODE VALUE\"");
	}
	int64_t time_us = llround(time_s * 1e6);
	struct kernel_event *event = &logged.event;
	*event = (struct kernel_event){.seconds = time_us / 1000000,
		.microseconds = time_us % 1000000,
		.type = number_of(type),
		.code = number_of(code),
		.value = (int32_t)number_of(value)};
	struct logged_device *device = &log->devices[logged.device];
	device->lists_contacts |= event->type == EV_SYN && event->code == SYN_MT_REPORT;
	if (event->type == EV_ABS && is_position(event->code)) {
		if (number_of(value) == NOT_FOUND) {
			return text_fail(log->text, "expected a hexadecimal value");
		}
		int32_t *furthest = &device->furthest[axis_of(event->code)];
		*furthest = (int32_t)fmax(*furthest, (double)event->value);
		log->touched = log->touched == NOT_FOUND ? (int)logged.device : log->touched;
	}
	return fwrite(&logged, sizeof logged, 1, log->events) == 1 ||
		text_fail(log->text, "cannot keep the events: %s", strerror(errno));
}

/* As in "ABS (0003): ABS_MT_POSITION_X : value 0, min 0, max 1079, fuzz 0". */
static void read_range(struct log *log, const char *line) {
	char label[32] = "";
	const char *heading = strstr(line, "): ");
	sscanf(heading ? heading + 2 : line, " %31[^: ]", label);
	if (is_position(number_of(label))) {
		struct touchscreen_range range = {.present = true,
			.minimum = (int32_t)strtol(strstr(line, " min ") + strlen(" min "), NULL, 10),
			.maximum = (int32_t)strtol(strstr(line, " max ") + strlen(" max "), NULL, 10)};
		log->devices[log->described].ranges[axis_of(number_of(label))] = range;
		log->devices[UNNAMED].ranges[axis_of(number_of(label))] = range;
	}
}

static bool read_lines(struct log *log) {
	struct text *text = log->text;
	while (text_next_content(text)) {
		const char *line = text_content(text);
		if (line[0] == '[') {
			if (!read_event(log, line)) {
				return false;
			}
		} else if (fnmatch("add device*", line, 0) == 0) {
			log->described = take_device(&line);
		} else if (fnmatch("*: value * min * max *", line, 0) == 0) {
			read_range(log, line);
		} else if (fnmatch("/dev/input/event*: *", line, 0) == 0 || fnmatch("EV_*", line, 0) == 0) {
			return text_fail(text, "this getevent log has no times; record it with getevent -lt");
		}
	}
	return !*text->error &&
		(log->touched != NOT_FOUND ||
			text_fail(text, "this getevent log has no events of a multi-touch screen"));
}

/* With no ranges its units are taken for pixels, made smaller until every point is on the screen.
 */
static void describe(struct touchscreen *touchscreen, const struct logged_device *device) {
	struct size screen_px = touchscreen->recording->screen_px;
	double sides_px[AXIS_COUNT] = {screen_px.width, screen_px.height};
	double units_per_px = fmax(1,
		fmax((device->furthest[AXIS_X] + 1.0) / screen_px.width,
			(device->furthest[AXIS_Y] + 1.0) / screen_px.height));
	for (enum axis axis = 0; axis < AXIS_COUNT; axis++) {
		struct touchscreen_range range = device->ranges[axis];
		touchscreen_add_axis(touchscreen, axis == AXIS_X ? ABS_MT_POSITION_X : ABS_MT_POSITION_Y,
			range.minimum,
			range.present ? range.maximum : llround(sides_px[axis] * units_per_px) - 1);
	}
	touchscreen->has_slots = !device->lists_contacts;
}

static bool play(struct recording *recording, const struct log *log) {
	struct touchscreen touchscreen = {.recording = recording};
	describe(&touchscreen, &log->devices[log->touched]);
	const char *objection = touchscreen_objection(&touchscreen);
	if (objection) {
		return text_fail(log->text, "this getevent log is of %s", objection);
	}
	if (fseek(log->events, 0, SEEK_SET) != 0) {
		return text_fail(log->text, "cannot keep the events: %s", strerror(errno));
	}
	for (struct logged_event logged; fread(&logged, sizeof logged, 1, log->events) == 1;) {
		log->text->line_number = logged.line_number;
		if (logged.device == log->touched && !touchscreen_event(&touchscreen, &logged.event)) {
			return false;
		}
	}
	return true;
}

bool getevent_read(struct recording *recording) {
	struct log log = {
		.text = &recording->text, .events = tmpfile(), .described = UNNAMED, .touched = NOT_FOUND};
	if (!log.events) {
		return text_fail(log.text, "cannot keep the events: %s", strerror(errno));
	}
	bool played = read_lines(&log) && play(recording, &log);
	fclose(log.events);
	return played;
}
