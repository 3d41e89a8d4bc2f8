/* evemu files: a letter, a colon and numbers on each line. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "ctl/touchscreen.h"

/* Values are padded with zeros, so the base is never guessed. */
static bool take_number(const char **rest, int base, int64_t *value) {
	char *end = NULL;
	*value = strtoll(*rest, &end, base);
	bool found = end != *rest && (!*end || strchr(" \t#", *end));
	*rest = end;
	return found;
}

static bool take_time(const char **rest, struct kernel_event *event) {
	char *end = NULL;
	event->seconds = strtoll(*rest, &end, 10);
	if (end == *rest || *end != '.') {
		return false;
	}
	for (int weight = 100000; isdigit((unsigned char)*++end); weight /= 10) {
		event->microseconds += (int64_t)(*end - '0') * weight;
	}
	*rest = end;
	return true;
}

static bool check_touchscreen(const struct touchscreen *touchscreen) {
	const char *objection = touchscreen_objection(touchscreen);
	return !objection ||
		text_fail(&touchscreen->recording->text,
			"this evemu file is of %s; replay needs a touchscreen or a pen", objection);
}

static bool read_event(struct touchscreen *touchscreen, const char *rest) {
	struct kernel_event event = {0};
	if (!take_time(&rest, &event) || !take_number(&rest, 16, &event.type) ||
		!take_number(&rest, 16, &event.code) || !take_number(&rest, 10, &event.value)) {
		return text_fail(
			&touchscreen->recording->text, "expected \"E: SECONDS.MICROSECONDS TYPE CODE VALUE\"");
	}
	return check_touchscreen(touchscreen) && touchscreen_event(touchscreen, &event);
}

static bool read_axis(struct touchscreen *touchscreen, const char *rest) {
	int64_t code = 0;
	int64_t minimum = 0;
	int64_t maximum = 0;
	if (!take_number(&rest, 16, &code) || !take_number(&rest, 10, &minimum) ||
		!take_number(&rest, 10, &maximum)) {
		return text_fail(&touchscreen->recording->text, "expected \"A: CODE MINIMUM MAXIMUM ...\"");
	}
	touchscreen_add_axis(touchscreen, code, minimum, maximum);
	return true;
}

static bool read_properties(struct touchscreen *touchscreen, const char *rest) {
	int64_t bits = 0;
	if (!take_number(&rest, 16, &bits)) {
		return text_fail(&touchscreen->recording->text, "expected hexadecimal bytes after \"P:\"");
	}
	for (int bit = 0; bit < 8; bit++) {
		if (bits & 1 << bit) {
			touchscreen_add_property(touchscreen, bit);
		}
	}
	return true;
}

/* Each "B: 01" line gives the next eight bytes of a mask of keys. */
static void read_keys(struct touchscreen *touchscreen, const char *rest, int64_t *next_code) {
	int64_t type = 0;
	int64_t bits = 0;
	if (!take_number(&rest, 16, &type) || type != EV_KEY) {
		return;
	}
	for (; take_number(&rest, 16, &bits); *next_code += 8) {
		for (int bit = 0; bit < 8; bit++) {
			if (bits & 1 << bit) {
				touchscreen_add_key(touchscreen, *next_code + bit);
			}
		}
	}
}

static bool read_lines(struct touchscreen *touchscreen, bool *has_events) {
	struct text *text = &touchscreen->recording->text;
	int64_t next_key_code = 0;
	bool valid = true;
	while (valid && text_next_content(text)) {
		const char *line = text_content(text);
		if (!isupper((unsigned char)line[0]) || line[1] != ':') {
			return text_fail(text, "expected an evemu line, such as \"E: ...\"");
		}
		switch (line[0]) {
		case 'E':
			*has_events = true;
			valid = read_event(touchscreen, line + 2);
			break;
		case 'A':
			valid = read_axis(touchscreen, line + 2);
			break;
		case 'P':
			valid = read_properties(touchscreen, line + 2);
			break;
		case 'B':
			read_keys(touchscreen, line + 2, &next_key_code);
			break;
		case 'N': // a description begins, perhaps for the second time
			next_key_code = 0;
			break;
		default:
			break;
		}
	}
	return !*text->error && valid;
}

bool evemu_read(struct recording *recording) {
	struct touchscreen touchscreen = {.recording = recording};
	bool has_events = false;
	if (!read_lines(&touchscreen, &has_events) || !check_touchscreen(&touchscreen)) {
		return false;
	}
	if (recording->events_stream) {
		recording->text = (struct text){.stream = recording->events_stream};
		if (!read_lines(&touchscreen, &has_events)) {
			return false;
		}
	}
	return has_events ||
		text_fail(&recording->text,
			"this evemu file has no events; a description needs its .events file after it");
}
