/* evemu files: a letter, a colon and numbers on each line. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "ctl/panel.h"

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

static bool check_panel(const struct panel *panel) {
	const char *objection = panel_objection(panel);
	return !objection ||
		text_fail(&panel->recording->text,
			"this evemu file is of %s; replay needs a multi-touch screen", objection);
}

static bool read_event(struct panel *panel, const char *rest) {
	struct kernel_event event = {0};
	if (!take_time(&rest, &event) || !take_number(&rest, 16, &event.type) ||
		!take_number(&rest, 16, &event.code) || !take_number(&rest, 10, &event.value)) {
		return text_fail(
			&panel->recording->text, "expected \"E: SECONDS.MICROSECONDS TYPE CODE VALUE\"");
	}
	return check_panel(panel) && panel_event(panel, &event);
}

static bool read_axis(struct panel *panel, const char *rest) {
	int64_t code = 0;
	int64_t minimum = 0;
	int64_t maximum = 0;
	if (!take_number(&rest, 16, &code) || !take_number(&rest, 10, &minimum) ||
		!take_number(&rest, 10, &maximum)) {
		return text_fail(&panel->recording->text, "expected \"A: CODE MINIMUM MAXIMUM ...\"");
	}
	panel_add_axis(panel, code, minimum, maximum);
	return true;
}

static bool read_properties(struct panel *panel, const char *rest) {
	int64_t bits = 0;
	if (!take_number(&rest, 16, &bits)) {
		return text_fail(&panel->recording->text, "expected hexadecimal bytes after \"P:\"");
	}
	for (int bit = 0; bit < 8; bit++) {
		if (bits & 1 << bit) {
			panel_add_property(panel, bit);
		}
	}
	return true;
}

bool evemu_read(struct recording *recording) {
	struct panel panel = {.recording = recording};
	struct text *text = &recording->text;
	while (text_next_content(text)) {
		const char *line = text_content(text);
		if (!isupper((unsigned char)line[0]) || line[1] != ':') {
			return text_fail(text, "expected an evemu line, such as \"E: ...\"");
		}
		if ((line[0] == 'E' && !read_event(&panel, line + 2)) ||
			(line[0] == 'A' && !read_axis(&panel, line + 2)) ||
			(line[0] == 'P' && !read_properties(&panel, line + 2))) {
			return false;
		}
	}
	return check_panel(&panel);
}
