/* Random fingers from fixed seeds. The rig itself checks that presses and releases alternate. */
#include "core/map/edge.h"
#include "rig.h"

enum { RUNS = 150, ACTIONS = 200, FINGERS = 5, SERIALS = 1 << 16 };

static uint64_t random_state;
static struct point fingers[FINGERS];

static struct touch_record {
	bool panned, pinched, cancelled;
} touches[SERIALS];

static int pick(int count) {
	random_state = random_state * 6364136223846793005ULL + 1442695040888963407ULL;
	return (int)((random_state >> 33) % (uint64_t)count);
}

#define ANY(...)                                                                                   \
	(((const char *const[]){                                                                       \
		__VA_ARGS__})[pick(sizeof((const char *[]){__VA_ARGS__}) / sizeof(char *))])

static void watch(const struct event *event) {
	static uint32_t cancelling;
	static uint64_t cancelled_us, in_doubt_until_us;
	struct touch_record *record = &touches[event->serial % SERIALS];
	if (event->kind == EVENT_TOUCH) {
		cancelling = event->touch->phase == TOUCH_CANCEL ? event->serial : 0;
		cancelled_us = event->time_us;
		if (event->touch->phase == TOUCH_UP) {
			in_doubt_until_us = event->time_us + ms_to_us(rig.config->settings.touch.mend_ms);
		}
		// A lift that is still in doubt may be what drains the machine next.
		cancelling = event->time_us > in_doubt_until_us ? cancelling : 0;
	} else if (event->kind == EVENT_STATE) {
		record->panned |= strcmp(event->name, "pan") == 0;
		record->pinched |= strcmp(event->name, "pinch") == 0;
		assert_false(record->panned && record->pinched);
		// A cancel of a finger that counts drains the machine, at once and before all else.
		record->cancelled |= cancelling == event->serial && cancelled_us == event->time_us &&
			strcmp(event->name, "drained") == 0;
		cancelling = 0;
	} else if (event->kind == EVENT_BUTTON && event->pressed) {
		assert_false(event->serial && record->cancelled);
		assert_false(rig.facts.focus_loss);
	} else if (event->kind == EVENT_WHEEL) {
		assert_false(event->serial && record->panned);
	} else if (event->kind == EVENT_MOTION) {
		assert_true(rect_contains(rig.facts.screen.game_px, event->at));
	}
}

/* Often near an edge, where the band and the controls are. */
static double coordinate(int size) {
	int near = pick(130);
	int choices[] = {near, size - 1 - near, pick(size), pick(size)};
	return choices[pick(4)];
}

static void move_a_finger(void) {
	int id = pick(1 + pick(FINGERS));
	int roll = pick(20);
	struct point *at = &fingers[id];
	if (roll < 6 || roll == 19) {
		*at = (struct point){coordinate(1920), coordinate(1080)};
	} else {
		*at = rect_clamp(
			rig.facts.screen.game_px, (struct point){at->x + pick(81) - 40, at->y + pick(81) - 40});
	}
	const enum touch_phase others[] = {
		TOUCH_UP, TOUCH_UP, TOUCH_UP, TOUCH_UP, TOUCH_UP, TOUCH_CANCEL};
	enum touch_phase phase = roll < 4 ? TOUCH_DOWN : TOUCH_MOVE;
	touch(roll >= 8 && roll < 14 ? others[roll - 8] : phase, id, at->x, at->y);
	if (pick(4)) {
		touch(TOUCH_FRAME, 0, 0, 0);
	}
}

static void change_the_setup(void) {
	switch (pick(12)) {
	case 0:
		use_profile(ANY("rts", "rts-keys", "fps", "gamepad", "trackpad", "direct"));
		break;
	case 1:
		set("touch.mode", mode_names[pick(5)]);
		break;
	case 2:
		set("pan.style", ANY("drag", "steps", "keys", "edges", "joystick"));
		break;
	case 3:
		set("edge.output", ANY("pointer", "keys", "off", "none"));
		break;
	case 4: {
		const char *key = ANY("bind.drag", "bind.hold_drag");
		set(key, ANY("pan", "none", "Shift+button-left", "w"));
		break;
	}
	case 5: {
		const char *key = ANY("bind.tap", "bind.two_finger_tap", "bind.twist_left", "bind.tilt_up");
		set(key, ANY("controls", "Ctrl+wheel-up", "button-left", "Shift+a"));
		break;
	}
	case 6:
		set("edge.ends_drag", ANY("true", "false"));
		break;
	case 7:
		filter_cancel_source(rig.filter, &rig, rig.now_us);
		break;
	default:
		filter_switch_layer(rig.filter, ANY("main", "keyboard"), rig.now_us);
		break;
	}
}

static void play(bool changing) {
	const double rates[] = {0, 5, 8, 30, 60, 144};
	draw_at(rates[pick(6)]);
	for (int action = 0; action < ACTIONS; action++) {
		int roll = pick(100);
		if (roll < 2 || (rig.facts.focus_loss && roll < 30)) {
			lose_focus(!rig.facts.focus_loss);
		} else if (roll < 5 && changing) {
			change_the_setup();
		} else if (roll < 30) {
			wait_ms(pick(roll < 9 ? 800 : 40));
		} else {
			move_a_finger();
		}
		forget();
	}
	for (int id = 0; id < FINGERS; id++) {
		up(id);
	}
	// Only a latch may outlast the fingers, and it goes with its layer.
	filter_switch_layer(rig.filter, "main", rig.now_us);
	settle();
	wait_ms(600);

	for (int code = 0; code < KEY_CNT; code++) {
		assert_false(rig.down[code]);
	}
	for (enum axis axis = 0; axis < AXIS_COUNT; axis++) {
		assert_true(rig.axes[axis] == 0);
	}
	assert_true(
		rect_contains(rect_inset(rig.facts.screen.game_px, filter_status(rig.filter).band_game_px),
			rig.pointer_px));
	assert_true(filter_idle(rig.filter));
	assert_true(filter_deadline(rig.filter) == NEVER);
	lose_focus(false);
}

static void play_every_seed(bool changing) {
	memset(touches, 0, sizeof touches);
	rig.watch = watch;
	for (uint64_t seed = 1; seed <= RUNS; seed++) {
		random_state = seed;
		play(changing);
	}
	// Or the properties would have held for want of trying.
	int pans = 0;
	int pinches = 0;
	int cancels = 0;
	for (int i = 0; i < SERIALS; i++) {
		pans += touches[i].panned;
		pinches += touches[i].pinched;
		cancels += touches[i].cancelled;
	}
	assert_true(pans > 5 && pinches > 5 && cancels > 50);
	assert_true(filter_stats(rig.filter)->presses > 200);
}

static void gestures_leave_nothing_behind(void **state) {
	play_every_seed(false);
}

static void controls_layers_and_profiles_leave_nothing_behind(void **state) {
	rig.facts.has_gamepad = true;
	use_profile("rts-keys");
	play_every_seed(true);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		RIG_TEST(gestures_leave_nothing_behind),
		RIG_TEST(controls_layers_and_profiles_leave_nothing_behind),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
