/* `libinput record` files: YAML, walked event by event. The first touchscreen or pen plays. */
#include <stdlib.h>
#include <string.h>
#include <yaml.h>

#include "ctl/touchscreen.h"

enum { DEPTH_MAX = 16, ROW_NUMBERS = 5 };

struct reader {
	yaml_parser_t parser;
	yaml_event_t event; // the one being looked at
	int depth;
	struct text *text;
	size_t fed_bytes; // of the text's line, and then its newline
	long first_line_number;
	struct touchscreen touchscreen;
	const char *objection; // to the first device
	bool played;
};

/* Each is called on a node's first event and leaves the reader on its last. */
typedef bool item_reader(struct reader *reader);
typedef bool entry_reader(struct reader *reader, const char *key);

/* A line at a time, so that a recording still being written plays as it comes. */
static int feed(void *data, unsigned char *buffer, size_t size, size_t *count) {
	struct reader *reader = data;
	struct text *text = reader->text;
	*count = 0;
	if (text->held || reader->fed_bytes > text->length) {
		if (!text_next(text)) {
			return !*text->error;
		}
		reader->fed_bytes = 0;
	}
	for (; *count < size && reader->fed_bytes <= text->length; reader->fed_bytes++) {
		buffer[(*count)++] =
			reader->fed_bytes < text->length ? (unsigned char)text->line[reader->fed_bytes] : '\n';
	}
	return 1;
}

/* The parser reads ahead, so the line at fault is the one that it names. */
static bool fail_at(struct reader *reader, yaml_mark_t mark, const char *what, const char *detail) {
	if (!*reader->text->error) {
		reader->text->line_number = reader->first_line_number + (long)mark.line;
	}
	return text_fail(reader->text, "%s %s", what, detail);
}

static bool expected(struct reader *reader, const char *what) {
	return fail_at(reader, reader->event.start_mark, "expected", what);
}

static bool advance(struct reader *reader) {
	yaml_event_delete(&reader->event);
	if (!yaml_parser_parse(&reader->parser, &reader->event)) {
		const char *problem = reader->parser.problem ? reader->parser.problem : "out of memory";
		return reader->parser.error == YAML_READER_ERROR
			? text_fail(reader->text, "bad YAML: %s", problem)
			: fail_at(reader, reader->parser.problem_mark, "bad YAML:", problem);
	}
	yaml_event_type_t type = reader->event.type;
	reader->depth += type == YAML_MAPPING_START_EVENT || type == YAML_SEQUENCE_START_EVENT;
	reader->depth -= type == YAML_MAPPING_END_EVENT || type == YAML_SEQUENCE_END_EVENT;
	return reader->depth <= DEPTH_MAX || expected(reader, "less deeply nested YAML");
}

static const char *scalar(const struct reader *reader) {
	return reader->event.type == YAML_SCALAR_EVENT ? (const char *)reader->event.data.scalar.value
												   : NULL;
}

static bool skip(struct reader *reader) {
	yaml_event_type_t type = reader->event.type;
	bool opens = type == YAML_MAPPING_START_EVENT || type == YAML_SEQUENCE_START_EVENT;
	for (int outside = reader->depth - opens; reader->depth > outside;) {
		if (!advance(reader)) {
			return false;
		}
	}
	return true;
}

static bool is_empty(const struct reader *reader) {
	return scalar(reader) && (!*scalar(reader) || strcmp(scalar(reader), "null") == 0);
}

static bool each_item(struct reader *reader, item_reader *read) {
	if (reader->event.type != YAML_SEQUENCE_START_EVENT) {
		return is_empty(reader) || expected(reader, "a list");
	}
	while (advance(reader)) {
		if (reader->event.type == YAML_SEQUENCE_END_EVENT) {
			return true;
		}
		if (!read(reader)) {
			break;
		}
	}
	return false;
}

static bool each_entry(struct reader *reader, entry_reader *read) {
	if (reader->event.type != YAML_MAPPING_START_EVENT) {
		return is_empty(reader) || expected(reader, "keys and values");
	}
	while (advance(reader)) {
		if (reader->event.type == YAML_MAPPING_END_EVENT) {
			return true;
		}
		char key[32];
		snprintf(key, sizeof(key), "%s", scalar(reader) ? scalar(reader) : "");
		if (!skip(reader) || !advance(reader) || !read(reader, key)) {
			break;
		}
	}
	return false;
}

static bool read_number(struct reader *reader, int64_t *value) {
	const char *text = scalar(reader);
	char *end = NULL;
	*value = text ? strtoll(text, &end, 10) : 0;
	return (end && end != text && !*end) || expected(reader, "a whole number");
}

/* An event and an axis are both five numbers. */
static bool read_row(struct reader *reader, int64_t row[ROW_NUMBERS]) {
	static const char what[] = "a list of five numbers";
	if (reader->event.type != YAML_SEQUENCE_START_EVENT) {
		return expected(reader, what);
	}
	for (int i = 0; i < ROW_NUMBERS; i++) {
		if (!advance(reader) || !(scalar(reader) || expected(reader, what)) ||
			!read_number(reader, &row[i])) {
			return false;
		}
	}
	return advance(reader) &&
		(reader->event.type == YAML_SEQUENCE_END_EVENT || expected(reader, what));
}

static bool read_axis(struct reader *reader, const char *code) {
	int64_t row[ROW_NUMBERS] = {0};
	bool valid = read_row(reader, row);
	touchscreen_add_axis(&reader->touchscreen, strtoll(code, NULL, 10), row[0], row[1]);
	return valid;
}

static bool read_property(struct reader *reader) {
	int64_t property = 0;
	bool valid = read_number(reader, &property);
	touchscreen_add_property(&reader->touchscreen, property);
	return valid;
}

static bool read_key(struct reader *reader) {
	int64_t code = 0;
	bool valid = read_number(reader, &code);
	touchscreen_add_key(&reader->touchscreen, code);
	return valid;
}

static bool read_codes(struct reader *reader, const char *type) {
	return strtoll(type, NULL, 10) == EV_KEY ? each_item(reader, read_key) : skip(reader);
}

static bool read_description(struct reader *reader, const char *key) {
	if (strcmp(key, "codes") == 0) {
		return each_entry(reader, read_codes);
	}
	if (strcmp(key, "absinfo") == 0) {
		return each_entry(reader, read_axis);
	}
	return strcmp(key, "properties") == 0 ? each_item(reader, read_property) : skip(reader);
}

static bool read_kernel_event(struct reader *reader) {
	int64_t row[ROW_NUMBERS] = {0};
	return read_row(reader, row) &&
		touchscreen_event(
			&reader->touchscreen, &(struct kernel_event){row[0], row[1], row[2], row[3], row[4]});
}

static bool read_frame_entry(struct reader *reader, const char *key) {
	return strcmp(key, "evdev") == 0 ? each_item(reader, read_kernel_event) : skip(reader);
}

static bool read_frame(struct reader *reader) {
	return each_entry(reader, read_frame_entry);
}

static bool read_device_entry(struct reader *reader, const char *key) {
	if (!reader->played && strcmp(key, "evdev") == 0) {
		return each_entry(reader, read_description);
	}
	if (!reader->played && strcmp(key, "events") == 0 &&
		!touchscreen_objection(&reader->touchscreen)) {
		reader->played = !is_empty(reader);
		return each_item(reader, read_frame);
	}
	return skip(reader);
}

static bool read_device(struct reader *reader) {
	reader->touchscreen = (struct touchscreen){.recording = reader->touchscreen.recording};
	bool valid = each_entry(reader, read_device_entry);
	const char *objection = touchscreen_objection(&reader->touchscreen);
	if (!reader->objection || !objection) {
		reader->objection = objection ? objection : "a touchscreen that has no events";
	}
	return valid;
}

static bool read_top_entry(struct reader *reader, const char *key) {
	if (strcmp(key, "version") == 0) {
		int64_t version = 0;
		return read_number(reader, &version) &&
			(version == 1 || expected(reader, "version 1 of the libinput record format"));
	}
	return strcmp(key, "devices") == 0 ? each_item(reader, read_device) : skip(reader);
}

bool libinput_read(struct recording *recording) {
	struct reader reader = {
		.text = &recording->text,
		.first_line_number = recording->text.line_number,
		.touchscreen.recording = recording,
	};
	if (!yaml_parser_initialize(&reader.parser)) {
		return text_fail(reader.text, "out of memory");
	}
	yaml_parser_set_input(&reader.parser, feed, &reader);
	bool valid = true;
	for (int i = 0; valid && i < 3; i++) {
		valid = advance(&reader); // to the stream, the document, and its root
	}
	valid = valid && each_entry(&reader, read_top_entry);
	yaml_event_delete(&reader.event);
	yaml_parser_delete(&reader.parser);
	return valid &&
		(reader.played ||
			text_fail(reader.text, "this libinput record file is of %s; replay needs touches",
				reader.objection ? reader.objection : "no device"));
}
