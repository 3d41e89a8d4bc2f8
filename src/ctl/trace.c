/* tapbooth's own recordings: a header, then one frame a line, all JSON. */
#include <ctype.h>
#include <math.h>
#include <string.h>

#include "ctl/recording.h"
#include "ipc/wire/json.h"

static const char format_name[] = "tapbooth-trace";
enum { TRACE_VERSION = 2 };

json_object *trace_header(struct size screen_px) {
	json_object *header = json_object_new_object();
	put_text(header, "format", format_name);
	put_count(header, "version", TRACE_VERSION);
	put_number(header, "width", screen_px.width);
	put_number(header, "height", screen_px.height);
	return header;
}

static bool get_bool(const json_object *object, const char *key) {
	return json_object_get_boolean(json_object_object_get(object, key));
}

json_object *trace_frame(const struct frame *frame) {
	json_object *line = json_object_new_object();
	put_count(line, "time_us", frame->time_us);
	json_object *changes = put(line, "changes", json_object_new_array());
	for (int i = 0; i < frame->count; i++) {
		const struct touch *touch = &frame->changes[i];
		json_object *change = append_object(changes);
		put_text(change, "phase", phase_names[touch->phase]);
		put_number(change, "id", touch->id);
		if (phase_has_point(touch->phase)) {
			put_point(change, touch->output_px);
		}
	}
	if (frame->has_pen) {
		put_pen(put(line, "pen", json_object_new_object()), &frame->pen);
	}
	if (frame->key) {
		put_text(line, "key", frame->key);
		put_bool(line, "pressed", frame->is_pressed);
	}
	if (frame->text) {
		put_text(line, "text", frame->text);
	}
	return line;
}

/* A key's name goes into a command, so it must be one plain word. */
bool trace_read_keystroke(const json_object *object, struct frame *frame) {
	const char *key = get_text(object, "key");
	const char *text = get_text(object, "text");
	frame->key = *key ? key : NULL;
	frame->text = *text ? text : NULL;
	frame->is_pressed = get_bool(object, "pressed");
	size_t length = 0;
	while (isalnum((unsigned char)key[length]) || key[length] == '_' || key[length] == '-') {
		length++;
	}
	return !key[length] && length < ACTION_TEXT_MAX && strlen(text) <= TYPED_MAX_BYTES;
}

bool trace_read_pen(const json_object *object, struct pen_report *pen) {
	*pen = (struct pen_report){.in_range = get_bool(object, "in_range")};
	if (!pen->in_range) {
		return true;
	}
	pen->output_px = (struct point){get_number(object, "x"), get_number(object, "y")};
	for (enum pen_switch which = 0; which < PEN_SWITCH_COUNT; which++) {
		pen->pressed[which] = get_bool(object, pen_switch_name(which));
	}
	return !isnan(pen->output_px.x + pen->output_px.y);
}

static json_object *parse_line(struct text *text) {
	json_tokener *tokener = json_tokener_new();
	json_object *object = json_tokener_parse_ex(tokener, text->line, (int)text->length + 1);
	enum json_tokener_error error = json_tokener_get_error(tokener);
	size_t end = json_tokener_get_parse_end(tokener);
	json_tokener_free(tokener);
	if (!json_object_is_type(object, json_type_object) || end < text->length) {
		text_fail(text, "expected one JSON object on each line of a trace%s%s", error ? ": " : "",
			error ? json_tokener_error_desc(error) : "");
		json_object_put(object);
		return NULL;
	}
	return object;
}

static bool read_header(struct text *text, const json_object *header, struct size *size_px) {
	if (strcmp(get_text(header, "format"), format_name) != 0) {
		return text_fail(text, "this JSON is no trace: it lacks \"format\":\"%s\"", format_name);
	}
	double version = get_number(header, "version");
	if (version != 1 && version != TRACE_VERSION) {
		return text_fail(text, "this trace is of version %g; replay reads versions 1 to %d",
			version, TRACE_VERSION);
	}
	*size_px = (struct size){get_number(header, "width"), get_number(header, "height")};
	return (size_px->width >= 1 && size_px->height >= 1) ||
		text_fail(text, "expected a width and a height of at least 1");
}

static bool read_change(struct recording *recording, struct frame *frame, const json_object *change,
	struct size size_px) {
	struct text *text = &recording->text;
	enum touch_phase phase = phase_named(get_text(change, "phase"));
	double id = get_number(change, "id");
	struct point fraction = {
		get_number(change, "x") / size_px.width, get_number(change, "y") / size_px.height};
	if (phase == TOUCH_FRAME) {
		return text_fail(text, "expected a phase of down, move, up or cancel");
	}
	if (!(id >= 0 && id < FINGER_IDS && id == floor(id))) {
		return text_fail(text, "expected a whole id from 0 to %d", FINGER_IDS - 1);
	}
	if (phase_has_point(phase) && isnan(fraction.x + fraction.y)) {
		return text_fail(text, "expected numbers for x and y");
	}
	if (recording_add(recording, frame, phase, (int)id, fraction)) {
		return true;
	}
	if (recording->is_down[(int)id] == (phase == TOUCH_DOWN)) {
		return text_fail(text, "finger %g is %s down", id, phase == TOUCH_DOWN ? "already" : "not");
	}
	return text_fail(text, "more than %d fingers, or %d changes", CONTACTS_MAX, CHANGES_MAX);
}

static bool read_frame(struct recording *recording, const json_object *line, struct size size_px) {
	double time_us = get_number(line, "time_us");
	const json_object *changes = json_object_object_get(line, "changes");
	if (!(time_us >= 0 && time_us < 0x1p53) || !json_object_is_type(changes, json_type_array)) {
		return text_fail(&recording->text, "expected a time_us from 0 and a list of changes");
	}
	struct frame frame = {.time_us = (uint64_t)time_us};
	for (size_t i = 0; i < json_object_array_length(changes); i++) {
		if (!read_change(recording, &frame, json_object_array_get_idx(changes, i), size_px)) {
			return false;
		}
	}
	const json_object *pen_object = json_object_object_get(line, "pen");
	if (pen_object) {
		struct pen_report pen;
		if (!trace_read_pen(pen_object, &pen)) {
			return text_fail(&recording->text, "expected numbers for the pen's x and y");
		}
		recording_add_pen(recording, &frame, pen,
			(struct point){pen.output_px.x / size_px.width, pen.output_px.y / size_px.height});
	}
	if (!trace_read_keystroke(line, &frame)) {
		return text_fail(&recording->text, "expected a key's name, or a text of at most %d bytes",
			TYPED_MAX_BYTES);
	}
	return recording_emit(recording, &frame);
}

bool trace_read(struct recording *recording) {
	struct text *text = &recording->text;
	struct size size_px = {0};
	bool valid = true;
	while (valid && text_next_content(text)) {
		json_object *line = parse_line(text);
		valid = line &&
			(size_px.width > 0 ? read_frame(recording, line, size_px)
							   : read_header(text, line, &size_px));
		json_object_put(line);
	}
	return valid;
}
