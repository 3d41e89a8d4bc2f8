#include "watcher/watch/method.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "ipc/wire/json.h"

static const struct {
	const char *name, *words;
} STYLES[] = {[PAN_DRAG] = {"drag", "a drag"},
	[PAN_STEPS] = {"steps", "a drag, in which the game puts the pointer back"},
	[PAN_KEYS] = {"keys", "keys"},
	[PAN_EDGES] = {"edges", "the edges"},
	[PAN_TAPS] = {"taps", "taps of keys"},
	[PAN_WHEEL] = {"wheel", "the wheel"},
	[PAN_RECENTRE] = {"recentre", "clicks that recentre it"},
	[PAN_JOYSTICK] = {"joystick", "a drag that acts as a joystick"}};

static const struct {
	const char *name, *keys[DIRECTION_COUNT];
} SOURCES[SOURCE_AS_SET] = {[SOURCE_NONE] = {.name = "none"},
	[SOURCE_LEFT] = {.name = "button-left"},
	[SOURCE_MIDDLE] = {.name = "button-middle"},
	[SOURCE_RIGHT] = {.name = "button-right"},
	[SOURCE_ARROWS] = {"arrows", {"Left", "Right", "Up", "Down"}},
	[SOURCE_WASD] = {"wasd", {"a", "d", "w", "s"}}};

static const char *const KEY_SETTINGS[] = {"pan.left", "pan.right", "pan.up", "pan.down"};
enum { STYLE_COUNT = sizeof STYLES / sizeof *STYLES };

bool method_equal(const struct method *a, const struct method *b) {
	return a->style == b->style && a->source == b->source;
}

bool method_drags(const struct method *method) {
	return method->style == PAN_DRAG || method->style == PAN_STEPS;
}

bool method_holds_button(const struct method *method) {
	return method_drags(method) || method->style == PAN_JOYSTICK;
}

bool method_is_safe(const struct method *method) {
	return method->source == SOURCE_NONE;
}

static bool uses_button(const struct method *method) {
	return method_holds_button(method) || method->style == PAN_RECENTRE;
}

static bool uses_keys(const struct method *method) {
	return method->style == PAN_KEYS || method->style == PAN_TAPS;
}

/* Settings */

static bool is_source_set(const json_object *settings, const struct method *method) {
	if (uses_button(method)) {
		return strcmp(get_text(settings, "pan.button"), SOURCES[method->source].name) == 0;
	}
	for (int i = 0; i < DIRECTION_COUNT && uses_keys(method); i++) {
		const char *key = SOURCES[method->source].keys[i];
		if (!key || strcmp(get_text(settings, KEY_SETTINGS[i]), key) != 0) {
			return false;
		}
	}
	return true;
}

/* What the settings call a rate of 1. */
static struct point setting_per_rate(const struct method *method, struct units units) {
	if (method_drags(method)) {
		return (struct point){1, 1};
	}
	return point_scale(
		units.game_per_output, pan_style_is_timed(method->style) ? units.step_ms : 1);
}

static const char *rate_key(const struct method *method, bool is_across) {
	if (method_drags(method)) {
		return is_across ? "pan.ratio_x" : "pan.ratio_y";
	}
	return is_across ? "pan.step_x_px" : "pan.step_y_px";
}

static double number(const json_object *settings, const char *key) {
	return strtod(get_text(settings, key), NULL);
}

struct method method_in_force(const json_object *reply, struct units units) {
	const json_object *settings = json_object_object_get(reply, "settings");
	struct method method = {.invert = strcmp(get_text(settings, "pan.invert"), "true") == 0,
		.centre_px = {number(settings, "pan.centre_x_px") / units.game_per_output.x,
			number(settings, "pan.centre_y_px") / units.game_per_output.y}};
	while (method.style < STYLE_COUNT - 1 &&
		strcmp(STYLES[method.style].name, get_text(settings, "pan.style")) != 0) {
		method.style++;
	}
	while (method.source < SOURCE_AS_SET && !is_source_set(settings, &method)) {
		method.source++;
	}
	const char *layer = get_text(json_object_object_get(reply, "layers"), rate_key(&method, true));
	if (strcmp(layer, "shipped") != 0) {
		struct point per_rate = setting_per_rate(&method, units);
		method.rate = (struct point){number(settings, rate_key(&method, true)) / per_rate.x,
			number(settings, rate_key(&method, false)) / per_rate.y};
	}
	method.is_proven[0] = method.is_proven[1] = method.style == PAN_WHEEL || method.rate.x != 0;
	return method;
}

static void set_rate(const struct method *method, struct units units, struct finding *finding) {
	struct point per_rate = setting_per_rate(method, units);
	double least = method_drags(method) ? 0.05 : 1;
	double most = method_drags(method) ? 50 : 2000;
	finding_set(finding, rate_key(method, true), "%.4g",
		clamp(fabs(method->rate.x) * per_rate.x, least, most));
	finding_set(finding, rate_key(method, false), "%.4g",
		clamp(fabs(method->rate.y) * per_rate.y, least, most));
}

void method_select(const struct method *method, struct units units, struct finding *finding) {
	finding_tell(finding, "The map moves by %s.", STYLES[method->style].words);
	finding_set(finding, "pan.style", "%s", STYLES[method->style].name);
	finding_set(finding, "pan.invert", "%s", method->invert ? "true" : "false");
	if (uses_button(method) && method->source != SOURCE_AS_SET) {
		finding_set(finding, "pan.button", "%s", SOURCES[method->source].name);
	}
	for (int i = 0; i < DIRECTION_COUNT && uses_keys(method) && method->source != SOURCE_AS_SET;
		i++) {
		finding_set(finding, KEY_SETTINGS[i], "%s", SOURCES[method->source].keys[i]);
	}
	if (method->style == PAN_RECENTRE) {
		struct point scale = units.game_per_output;
		finding_set(finding, "pan.centre_x_px", "%.0f", round(method->centre_px.x * scale.x) + 0);
		finding_set(finding, "pan.centre_y_px", "%.0f", round(method->centre_px.y * scale.y) + 0);
		set_rate(method, units, finding); // it is how far from the centre a click goes
	}
}

void method_describe(const struct method *method, struct units units, struct finding *finding) {
	struct method upright = *method;
	upright.invert ^= method_holds_button(method) && method->rate.x < 0;
	method_select(&upright, units, finding);
	if (method->rate.x != 0 && method->style != PAN_RECENTRE) {
		set_rate(method, units, finding);
	}
}

/* Lists */

struct method *methods_find(struct methods *methods, const struct method *method) {
	for (int i = 0; i < methods->count; i++) {
		if (method_equal(&methods->items[i], method)) {
			return &methods->items[i];
		}
	}
	return NULL;
}

void methods_add(struct methods *methods, struct method method) {
	if (!methods_find(methods, &method) && methods->count < METHODS_MAX) {
		methods->items[methods->count++] = method;
	}
}

static bool has_name(const struct method *method) {
	bool is_keys = method->source == SOURCE_ARROWS || method->source == SOURCE_WASD;
	return method->source != SOURCE_NONE && method->source != SOURCE_AS_SET &&
		(is_keys ? uses_keys(method) : uses_button(method));
}

void method_name(const struct method *method, char name[NAME_MAX_BYTES]) {
	snprintf(name, NAME_MAX_BYTES, "%s:%s", STYLES[method->style].name,
		method->source == SOURCE_AS_SET ? "other" : SOURCES[method->source].name);
}

static bool parse_name(const char *word, size_t length, struct method *method) {
	for (int i = 0; i < STYLE_COUNT * SOURCE_AS_SET; i++) {
		*method = (struct method){.style = i % STYLE_COUNT, .source = i / STYLE_COUNT};
		char name[NAME_MAX_BYTES];
		method_name(method, name);
		if (has_name(method) && strlen(name) == length && strncmp(name, word, length) == 0) {
			return true;
		}
	}
	return false;
}

struct methods methods_agreed(const json_object *reply, struct units units) {
	struct methods methods = {.count = 1, .items = {method_in_force(reply, units)}};
	const char *text = get_text(json_object_object_get(reply, "settings"), "fit.methods");
	while (*(text += strspn(text, " ,"))) {
		size_t length = strcspn(text, " ,");
		struct method method;
		if (parse_name(text, length, &method)) {
			methods_add(&methods, method);
		} else {
			fprintf(stderr, "tapbooth-watcher: fit.methods: no method is called \"%.*s\"\n",
				(int)length, text);
		}
		text += length;
	}
	return methods;
}

void methods_print(const struct methods *methods, char text[TEXT_MAX_BYTES]) {
	char *end = text;
	*end = '\0';
	for (int i = 0; i < methods->count; i++) {
		char name[NAME_MAX_BYTES];
		if (!has_name(&methods->items[i])) {
			continue;
		}
		method_name(&methods->items[i], name);
		if ((size_t)(end - text) + 1 + strlen(name) < TEXT_MAX_BYTES) {
			end = stpcpy(stpcpy(end, end == text ? "" : ","), name);
		}
	}
}
