#include "ipc/wire/json.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "util/text.h"

json_object *json_text(const char *text) {
	static const char replacement[] = "\xef\xbf\xbd";
	char *valid = text ? malloc(strlen(text) * strlen(replacement) + 1) : NULL;
	if (!valid) {
		return NULL;
	}
	char *end = valid;
	while (*text) {
		size_t length = utf8_length(text);
		end = length ? mempcpy(end, text, length) : stpcpy(end, replacement);
		text += length ? length : 1;
	}
	*end = '\0';
	json_object *string = json_object_new_string(valid);
	free(valid);
	return string;
}

json_object *json_number(double value) {
	if (!isfinite(value)) {
		return NULL;
	}
	char text[32];
	snprintf(text, sizeof(text), "%.15g", round(value * 1000) / 1000 + 0.0); // -0 + 0 is 0
	return json_object_new_double_s(value, text);
}

json_object *json_bit_names(unsigned mask, const char *const names[]) {
	json_object *list = json_object_new_array();
	for (unsigned bit = 0; names[bit]; bit++) {
		if (mask & 1U << bit) {
			json_object_array_add(list, json_text(names[bit]));
		}
	}
	return list;
}

json_object *put(json_object *object, const char *key, json_object *value) {
	json_object_object_add_ex(object, key, value, JSON_C_OBJECT_ADD_CONSTANT_KEY);
	return value;
}

void put_text(json_object *object, const char *key, const char *text) {
	put(object, key, json_text(text));
}

void put_bool(json_object *object, const char *key, bool value) {
	put(object, key, json_object_new_boolean(value));
}

void put_count(json_object *object, const char *key, uint64_t value) {
	put(object, key, json_object_new_uint64(value));
}

void put_number(json_object *object, const char *key, double value) {
	put(object, key, json_number(value));
}

void put_point(json_object *object, struct point point) {
	put_number(object, "x", point.x);
	put_number(object, "y", point.y);
}

void put_rect(json_object *object, struct rect rect) {
	put_point(object, (struct point){rect.x, rect.y});
	put_number(object, "width", rect.width);
	put_number(object, "height", rect.height);
}

void put_pen(json_object *object, const struct pen_report *pen) {
	put_bool(object, "in_range", pen->in_range);
	if (pen->in_range) {
		put_point(object, pen->output_px);
		for (enum pen_switch which = 0; which < PEN_SWITCH_COUNT; which++) {
			put_bool(object, pen_switch_name(which), pen->pressed[which]);
		}
	}
}

json_object *append_object(json_object *list) {
	json_object *item = json_object_new_object();
	json_object_array_add(list, item);
	return item;
}

json_object *reply_ok(void) {
	json_object *reply = json_object_new_object();
	put_bool(reply, "ok", true);
	return reply;
}

json_object *reply_verror(const char *code, const char *format, va_list arguments) {
	char text[768];
	vsnprintf(text, sizeof text, format, arguments);
	json_object *reply = json_object_new_object();
	put_bool(reply, "ok", false);
	put_text(reply, "code", code);
	put_text(reply, "error", text);
	return reply;
}

json_object *reply_error(const char *code, const char *format, ...) {
	va_list arguments;
	va_start(arguments, format);
	json_object *reply = reply_verror(code, format, arguments);
	va_end(arguments);
	return reply;
}

const char *get_text(const json_object *object, const char *key) {
	json_object *value = json_object_object_get(object, key);
	return json_object_is_type(value, json_type_string) ? json_object_get_string(value) : "";
}

double get_number(const json_object *object, const char *key) {
	const json_object *value = json_object_object_get(object, key);
	bool is_number =
		json_object_is_type(value, json_type_int) || json_object_is_type(value, json_type_double);
	return is_number && isfinite(json_object_get_double(value)) ? json_object_get_double(value)
																: NAN;
}

const char *json_line(json_object *object) {
	return json_object_to_json_string_ext(
		object, JSON_C_TO_STRING_PLAIN | JSON_C_TO_STRING_NOSLASHESCAPE);
}
