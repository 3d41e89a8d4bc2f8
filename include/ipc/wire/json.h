/* Short ways to build replies and events with json-c. Keys must be constant strings. */
#pragma once

#include <json.h>
#include <stdarg.h>

#include "core/base/pen.h"

/* Any bytes become valid JSON: what is not UTF-8 turns into U+FFFD, and NULL into null. */
json_object *json_text(const char *text);
/* Rounded to thousandths, and without a fraction when whole. */
json_object *json_number(double value);
/* The names of the bits set in a mask. */
json_object *json_bit_names(unsigned mask, const char *const names[]);

/* Returns `value`, which now belongs to `object`. */
json_object *put(json_object *object, const char *key, json_object *value);
void put_text(json_object *object, const char *key, const char *text);
void put_bool(json_object *object, const char *key, bool value);
void put_count(json_object *object, const char *key, uint64_t value);
void put_number(json_object *object, const char *key, double value);
void put_point(json_object *object, struct point point);
void put_rect(json_object *object, struct rect rect);
void put_pen(json_object *object, const struct pen_report *pen);
/* Adds an empty object to a list and returns it. */
json_object *append_object(json_object *list);

json_object *reply_ok(void);
__attribute__((format(printf, 2, 3))) json_object *reply_error(
	const char *code, const char *format, ...);
__attribute__((format(printf, 2, 0))) json_object *reply_verror(
	const char *code, const char *format, va_list arguments);

/* A missing or mistyped field gives "" and NAN. */
const char *get_text(const json_object *object, const char *key);
double get_number(const json_object *object, const char *key);

/* The object on one line, without the newline. It lasts until the object changes. */
const char *json_line(json_object *object);
