#include "rig.h"

#include <math.h>
#include <stdio.h>

#include "core/input/layout.h"
#include "storage/vet.h"

struct rig rig;

static char last_poll[64];

static void append(char *record, const char *word) {
	size_t length = strlen(record);
	snprintf(record + length, RIG_TEXT_MAX - length, "%s%s", length ? " " : "", word);
}

static void name_code(uint16_t code, char name[ACTION_TEXT_MAX]) {
	if (code >= BTN_LEFT && code <= BTN_MIDDLE) {
		snprintf(name, ACTION_TEXT_MAX, "%c", "LRM"[code - BTN_LEFT]);
	} else {
		code_name(rig.config->keymap, code, name);
	}
}

static void receive_switch(const struct event *event) {
	char name[ACTION_TEXT_MAX];
	char word[2 * ACTION_TEXT_MAX];
	name_code(event->code, name);
	if (code_is_held(event->code)) {
		// Whatever a test does, the game never gets two presses or two releases in a row.
		assert_int_not_equal(rig.down[event->code], event->pressed);
		rig.down[event->code] = event->pressed;
		rig.changed_us[event->code] = event->time_us;
	}
	const char *sign = event->pressed ? "+" : "-";
	int length = snprintf(word, sizeof word, "%s%s", name, code_is_held(event->code) ? sign : "");
	append(rig.sent, word);
	if (event->kind == EVENT_BUTTON) {
		snprintf(word + length, sizeof word - (size_t)length, "@%g,%g", rig.pointer_px.x,
			rig.pointer_px.y);
	}
	append(rig.switched, word);
}

static void receive(void *data, const struct event *event) {
	char word[64];
	if (event->kind == EVENT_MOTION) {
		rig.pointer_px = event->at;
		snprintf(word, sizeof word, "@%g,%g", event->at.x, event->at.y);
		append(rig.sent, word);
	} else if (event->kind == EVENT_DELTA || event->kind == EVENT_STEP) {
		rig.delta_total = point_add(rig.delta_total, event->delta);
		snprintf(word, sizeof word, "%c%g,%g", event->kind == EVENT_DELTA ? '~' : '^',
			event->delta.x, event->delta.y);
		append(rig.sent, word);
	} else if (event->kind == EVENT_AXIS) {
		rig.axes[event->code] = event->value;
		snprintf(word, sizeof word, "%s=%.3g", axis_names[event->code], event->value + 0);
		append(rig.sent, word);
	} else if (event->kind >= EVENT_BUTTON) {
		receive_switch(event);
	}
	if (rig.watch) {
		rig.watch(event);
	}
}

/* The worst case: the next frame reads its input before the compositor hears of this one. */
static void draw_frame(void) {
	char poll[sizeof last_poll];
	snprintf(poll, sizeof poll, "%g,%g%s%s%s", rig.pointer_px.x, rig.pointer_px.y,
		rig.down[BTN_LEFT] ? "L" : "", rig.down[BTN_RIGHT] ? "R" : "",
		rig.down[KEY_ESC] ? "E" : "");
	if (strcmp(poll, last_poll) != 0) {
		memcpy(last_poll, poll, sizeof poll);
		append(rig.polled, poll);
	}
	rig.next_frame_us += rig.frame_us;
	filter_game_frame(rig.filter, rig.now_us);
}

void wait_ms(double ms) {
	uint64_t end_us = rig.now_us + (uint64_t)(ms * 1000);
	for (;;) {
		uint64_t deadline_us = filter_deadline(rig.filter);
		uint64_t frame_us = rig.frame_us ? rig.next_frame_us : NEVER;
		// A deadline that is not in the future would spin the compositor.
		assert_true(deadline_us > rig.now_us);
		if (earlier(deadline_us, frame_us) > end_us) {
			break;
		}
		rig.now_us = earlier(deadline_us, frame_us);
		if (rig.now_us == frame_us) {
			draw_frame();
		} else {
			filter_advance(rig.filter, rig.now_us);
		}
	}
	rig.now_us = end_us;
}

void settle(void) {
	for (int tries = 0; !filter_drained(rig.filter); tries++) {
		assert_true(tries < 100000);
		wait_ms(5);
	}
	wait_ms(2.0 * (double)rig.frame_us / 1000);
}

void forget(void) {
	rig.sent[0] = rig.switched[0] = rig.polled[0] = '\0';
	rig.delta_total = (struct point){0, 0};
}

static void adopt(struct config *config, const struct config_error *error) {
	if (!config) {
		fail_msg("%s", error->text);
		return;
	}
	if (rig.filter) {
		filter_set_settings(rig.filter, &config->settings, rig.now_us);
	}
	config_destroy(rig.config);
	rig.config = config;
}

struct config *config_setting(const char *key, const char *value, struct config_error *error) {
	struct layers layers = layers_share(&rig.config->layers);
	struct config *config = config_edit(rig.config, &layers.at[LAYER_SET], key, value, error)
		? config_resolve(&layers, rig.config, error)
		: NULL;
	layers_drop(&layers);
	return config;
}

void set(const char *key, const char *value) {
	struct config_error error;
	adopt(config_setting(key, value, &error), &error);
}

struct config *load_config(const struct config_sources *sources, struct config_error *error) {
	char *const command[] = {(char *)sources->game, NULL};
	struct loaded *loaded = loaded_create(&(struct sources){.file = sources->file,
		.profile = sources->profile,
		.overrides = sources->overrides,
		.override_count = sources->override_count,
		.command = command});
	bool is_read =
		load_machine(loaded, true, error) && (!sources->game || load_game(loaded, error));
	struct config *config = is_read ? vet(loaded, NULL, error) : NULL;
	if (config && !loaded_is_whole(loaded, error)) {
		config_destroy(config);
		config = NULL;
	}
	loaded_destroy(loaded);
	return config;
}

void use_profile(const char *name) {
	char path[1024];
	snprintf(path, sizeof path, PROFILES "/%s.ini", name);
	struct config_error error;
	const char *const shown[] = {"overlay.show=show"};
	adopt(load_config(
			  &(struct config_sources){
				  .file = "/dev/null", .profile = path, .overrides = shown, .override_count = 1},
			  &error),
		&error);
}

void tell_facts(void) {
	filter_set_facts(rig.filter, &rig.facts, rig.now_us);
}

void lose_focus(bool lost) {
	rig.facts.focus_loss = lost ? FOCUS_LOST_HOST : 0;
	tell_facts();
}

void use_screen(double width, double height) {
	struct rect whole = {0, 0, width, height};
	rig.facts.screen = (struct screen){{width, height}, whole, whole, 10};
	tell_facts();
	wait_ms(1000);
	forget();
}

void draw_at(double fps) {
	rig.frame_us = fps > 0 ? (uint64_t)(1e6 / fps) : 0;
	rig.next_frame_us = rig.now_us + rig.frame_us;
	wait_ms(1000);
	forget();
}

int rig_setup(void **state) {
	memset(&rig, 0, sizeof rig);
	last_poll[0] = '\0';
	rig.now_us = 1000000000;
	struct config_error error;
	adopt(config_resolve(&(struct layers){0}, NULL, &error), &error);
	rig.filter = filter_create(&rig.config->settings, (struct sink){receive, NULL});
	use_screen(1920, 1080);
	return 0;
}

int rig_setup_tablet(void **state) {
	rig_setup(state);
	use_screen(1280, 800);
	rig.facts.screen.px_per_mm = 6;
	tell_facts();
	return 0;
}

int rig_teardown(void **state) {
	filter_destroy(rig.filter);
	config_destroy(rig.config);
	return 0;
}

void touch(enum touch_phase phase, int id, double x, double y) {
	filter_touch(rig.filter,
		&(struct touch){.phase = phase, .source = &rig, .id = id, .output_px = {x, y}}, rig.now_us);
}

static void framed(enum touch_phase phase, int id, double x, double y) {
	touch(phase, id, x, y);
	touch(TOUCH_FRAME, 0, 0, 0);
}

static void jump(int id, double x, double y) {
	filter_touch(rig.filter,
		&(struct touch){
			.phase = TOUCH_MOVE, .source = &rig, .id = id, .output_px = {x, y}, .trusted = true},
		rig.now_us);
}

void sample(int id, double x, double y) {
	framed(TOUCH_MOVE, id, x, y);
}

void down(int id, double x, double y) {
	framed(TOUCH_DOWN, id, x, y);
}

void move(int id, double x, double y) {
	jump(id, x, y);
	touch(TOUCH_FRAME, 0, 0, 0);
}

void up(int id) {
	framed(TOUCH_UP, id, 0, 0);
}

void cancel(int id) {
	framed(TOUCH_CANCEL, id, 0, 0);
}

void move_both(double x1, double y1, double x2, double y2) {
	jump(1, x1, y1);
	move(2, x2, y2);
}

void tap(double x, double y) {
	down(9, x, y);
	wait_ms(80);
	up(9);
}

void drag(int id, double from_x, double from_y, double to_x, double to_y) {
	down(id, from_x, from_y);
	wait_ms(100);
	move(id, to_x, to_y);
	wait_ms(100);
}

void slide(int count, struct point at_px[], struct point by_px, double ms) {
	int steps = (int)(ms / 8);
	for (int step = 1; step <= steps; step++) {
		wait_ms(ms / steps);
		for (int i = 0; i < count; i++) {
			touch(TOUCH_MOVE, i + 1, round(at_px[i].x + by_px.x * step / steps),
				round(at_px[i].y + by_px.y * step / steps));
		}
		touch(TOUCH_FRAME, 0, 0, 0);
	}
	for (int i = 0; i < count; i++) {
		at_px[i] = point_add(at_px[i], by_px);
	}
}

void real_key(uint16_t code, bool pressed) {
	filter_device_switch(rig.filter, code, pressed, rig.now_us);
}

struct point control_centre(const char *name) {
	const struct settings *settings = &rig.config->settings;
	int i = 0;
	while (i < settings->control_count && strcmp(settings->controls[i].name, name) != 0) {
		i++;
	}
	assert_true(i < settings->control_count);
	return rect_centre(layout_control(&settings->controls[i], &rig.facts.screen));
}

int count_of(const char *text, const char *word) {
	int count = 0;
	for (const char *found = strstr(text, word); found; found = strstr(found + 1, word)) {
		count++;
	}
	return count;
}
