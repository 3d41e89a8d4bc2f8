/* The members of JSON objects that our own programs hand each other. */
#pragma once

#include <json.h>
#include <stdbool.h>

/* These give NULL, false and 0 if the member, or the object, is missing. */

static inline json_object *member(const json_object *object, const char *name) {
	return json_object_object_get(object, name);
}

static inline const char *member_text(const json_object *object, const char *name) {
	return json_object_get_string(member(object, name));
}

static inline int member_int(const json_object *object, const char *name) {
	return json_object_get_int(member(object, name));
}

/* Unlike a reply's text, this keeps every byte: it may be a path. NULL makes it null. */
static inline void member_put_text(json_object *object, const char *name, const char *text) {
	json_object_object_add(object, name, text ? json_object_new_string(text) : NULL);
}

static inline void member_put_int(json_object *object, const char *name, int value) {
	json_object_object_add(object, name, json_object_new_int(value));
}

/* Gives `to` the member that `from` has of that name, or a null one. */
static inline void member_copy(json_object *to, const json_object *from, const char *name) {
	json_object_object_add(to, name, json_object_get(member(from, name)));
}
