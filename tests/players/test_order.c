/*
 * Seeded players on every shipped profile, at 5 to 1,000 frames a second. What a player meant is
 * what the game receives with pacing off, so each play is compared with itself unpaced.
 */
#include <glob.h>
#include <libgen.h>
#include <math.h>
#include <stdio.h>

#include "core/input/layout.h"
#include "core/map/edge.h"
#include "rig.h"

enum { SEEDS = 24, ACTIONS = 14, PRESSES_MAX = 512 };

/* A press, and all that gives it its meaning. */
struct press {
	uint16_t code;
	struct point at_px;
	bool shift, ctrl, alt;
	bool map_moving;
	uint64_t down_us, up_us, hovered_us;
};

static struct play {
	int count;
	struct press presses[PRESSES_MAX];
	int tap_count;
	struct point taps_px[ACTIONS];
	uint16_t tap_buttons[ACTIONS];
} played;

static uint64_t random_state, moved_us;

static int pick(int count) {
	random_state = random_state * 6364136223846793005ULL + 1442695040888963407ULL;
	return (int)((random_state >> 33) % (uint64_t)count);
}

/* A slow game gets fewer of these, each worth more: test_core_pans.c adds them up. */
static bool moves_the_camera(uint16_t code) {
	const struct pan_settings *pan = &rig.config->settings.pan;
	return code == KEY_LEFT || code == KEY_RIGHT || code == KEY_UP || code == KEY_DOWN ||
		(pan->style == PAN_RECENTRE && code == chord_last(&pan->button.chord));
}

static void watch(const struct event *event) {
	bool is_switch = event->kind == EVENT_BUTTON || event->kind == EVENT_KEY;
	if (event->kind == EVENT_MOTION) {
		moved_us = event->time_us;
	} else if ((is_switch && event->pressed && !moves_the_camera(event->code)) ||
		event->kind == EVENT_WHEEL) {
		assert_true(played.count < PRESSES_MAX);
		played.presses[played.count++] = (struct press){.code = event->code,
			.at_px = rig.pointer_px,
			.shift = rig.down[KEY_LEFTSHIFT],
			.ctrl = rig.down[KEY_LEFTCTRL],
			.alt = rig.down[KEY_LEFTALT],
			// A shooter has no map, and its arrow keys do not wait for its mouse.
			.map_moving =
				filter_mode(rig.filter) != MODE_LOOK && (rig.down[KEY_LEFT] || rig.down[KEY_RIGHT]),
			.down_us = event->time_us,
			.hovered_us = moved_us};
	}
	for (int i = 0; i < played.count && is_switch && !event->pressed; i++) {
		if (played.presses[i].code == event->code && played.presses[i].up_us == 0) {
			played.presses[i].up_us = event->time_us;
		}
	}
}

/* The player */

static bool is_looking(void) {
	return filter_mode(rig.filter) == MODE_LOOK;
}

static bool is_on_a_control(struct point at_px) {
	for (int i = 0; i < rig.config->settings.control_count; i++) {
		if (filter_control_look(rig.filter, i) != LOOK_ABSENT &&
			rect_contains(
				layout_control(&rig.config->settings.controls[i], &rig.facts.screen), at_px)) {
			return true;
		}
	}
	return false;
}

static uint16_t next_button(void) {
	for (int i = 0; i < rig.config->settings.control_count; i++) {
		uint16_t code = chord_last(&rig.config->settings.controls[i].action.chord);
		if (code_is_button(code) && filter_control_look(rig.filter, i) >= LOOK_LATCHED) {
			return code;
		}
	}
	return BTN_LEFT;
}

/* Anywhere on the picture but the glass's very edge, and too far from the last for a double tap. */
static void tap_the_game(void) {
	struct point at_px;
	do {
		at_px = (struct point){30 + pick(1860), 30 + pick(1020)};
	} while (is_on_a_control(at_px) ||
		(played.tap_count > 0 &&
			point_distance(at_px, played.taps_px[played.tap_count - 1]) < 150));
	down(1, at_px.x, at_px.y);
	played.tap_buttons[played.tap_count] = next_button();
	played.taps_px[played.tap_count++] = at_px;
	wait_ms(pick(3) ? 30 + pick(120) : 0);
	up(1);
}

static void tap_a_control(void) {
	const struct settings *settings = &rig.config->settings;
	int first = pick(CONTROLS_MAX);
	for (int n = 0; n < settings->control_count; n++) {
		int i = (first + n * 7) % settings->control_count;
		const struct control_settings *control = &settings->controls[i];
		if (filter_control_look(rig.filter, i) != LOOK_ABSENT && !control_is_pad(control) &&
			!control->switch_to[0]) {
			struct point centre_px = control_centre(control->name);
			down(1, centre_px.x, centre_px.y);
			wait_ms(30 + pick(70));
			up(1);
			return;
		}
	}
}

static void move_fingers(int count) {
	double x = 500 + pick(500);
	double y = 200 + pick(600);
	for (int step = 0; step <= 12; step++) {
		for (int id = 1; id <= count; id++) {
			touch(step == 0 ? TOUCH_DOWN : TOUCH_MOVE, id, x + 200 * (id - 1) + 20 * step, y);
		}
		touch(TOUCH_FRAME, 0, 0, 0);
		wait_ms(10);
	}
	wait_ms(150);
	up(1);
	up(2);
}

static void play(const char *profile, uint64_t seed, bool paced, bool moves) {
	rig_teardown(NULL);
	rig_setup(NULL);
	use_profile(profile);
	random_state = seed;
	double fps = 5 * pow(200, (double)(seed % SEEDS) / (SEEDS - 1));
	if (moves && pick(2)) {
		set("pan.style", "keys");
	}
	if (!paced) {
		set("pacing.mode", "off");
		set("pan.min_hold_ms", "0");
	}
	draw_at(fps);
	played = (struct play){0};
	moved_us = 0;
	rig.watch = watch;
	for (int action = 0; action < ACTIONS; action++) {
		int roll = pick(moves ? 10 : 7);
		if (roll < 3 || is_looking()) {
			tap_a_control();
		} else if (roll < 7) {
			tap_the_game();
		} else if (roll < 9) {
			move_fingers(roll - 6);
		} else {
			real_key(KEY_Q, true);
			real_key(KEY_Q, false);
		}
		wait_ms(60 + pick(pick(4) ? 60 : 700));
		forget();
	}
	settle();
	wait_ms(1000);
}

static void play_every_profile(void (*check)(const char *profile, uint64_t seed)) {
	glob_t found;
	assert_int_equal(glob(PROFILES "/*.ini", 0, NULL, &found), 0);
	for (size_t i = 0; i < found.gl_pathc; i++) {
		char *name = basename(found.gl_pathv[i]);
		*strrchr(name, '.') = '\0';
		// Each profile gets a third of the frame rates, which keeps this quick.
		for (uint64_t seed = i % 3; seed < SEEDS; seed += 3) {
			check(name, seed + SEEDS * i);
		}
	}
	globfree(&found);
}

#define require(condition)                                                                         \
	if (!(condition)) {                                                                            \
		fail_msg("%s, seed %d: %s", profile, (int)seed, #condition);                               \
	}

/* The properties */

static int checked_count;

static void check_taps(const char *profile, uint64_t seed) {
	play(profile, seed, true, false);
	const struct settings *settings = &rig.config->settings;
	struct rect clickable_px = rect_inset(rig.facts.screen.game_px, settings->edge.click_margin_px);
	uint64_t reading_us = later(rig.frame_us, 1000000 / 30);
	int clicks = 0;
	for (int i = 0; i < played.count && !is_looking(); i++) {
		const struct press *press = &played.presses[i];
		if (!code_is_button(press->code)) {
			continue;
		}
		require(clicks < played.tap_count && press->code == played.tap_buttons[clicks]);
		// A trackpad clicks where its pointer is.
		struct point meant_px = settings->touch.mode == MODE_TRACKPAD
			? rect_centre(rig.facts.screen.game_px)
			: rect_clamp(clickable_px, played.taps_px[clicks]);
		require(point_equal(press->at_px, meant_px));
		// A game that reads once a frame, and at most 30 times a second, sees the hover and the
		// press.
		require(press->down_us >= press->hovered_us + reading_us);
		require(press->up_us >= press->down_us + reading_us);
		clicks++;
	}
	require(clicks == played.tap_count);
	checked_count += clicks;
}

static void each_clean_tap_is_one_click_at_its_point(void **state) {
	checked_count = 0;
	play_every_profile(check_taps);
	assert_true(checked_count > 300);
}

static bool is_of_the_mouse(const struct press *press) {
	return code_is_button(press->code) || code_is_wheel(press->code);
}

/* A shooter's keys and its mouse do not change each other, so there each keeps its own order. */
static const struct press *next_of_its_kind(
	const struct play *play, const struct press *like, int *index) {
	while (*index < play->count && is_looking() &&
		is_of_the_mouse(&play->presses[*index]) != is_of_the_mouse(like)) {
		++*index;
	}
	return *index < play->count ? &play->presses[(*index)++] : NULL;
}

static void check_order(const char *profile, uint64_t seed) {
	static struct play meant;
	play(profile, seed, false, true);
	meant = played;
	play(profile, seed, true, true);
	require(played.count == meant.count);
	int next_key = 0;
	int next_of_mouse = 0;
	for (const struct press *want = meant.presses; want < meant.presses + meant.count; want++) {
		int *index = is_looking() && is_of_the_mouse(want) ? &next_of_mouse : &next_key;
		const struct press *got = next_of_its_kind(&played, want, index);
		require(got && got->code == want->code);
		require(got->shift == want->shift && got->ctrl == want->ctrl && got->alt == want->alt);
		require(!is_of_the_mouse(want) ||
			(point_equal(got->at_px, want->at_px) && got->map_moving == want->map_moving));
		checked_count++;
	}
}

static void pacing_never_changes_what_a_press_means(void **state) {
	checked_count = 0;
	play_every_profile(check_order);
	assert_true(checked_count > 500);
}

static void check_stick(const char *profile, uint64_t seed) {
	use_profile(profile);
	if (!is_looking()) {
		return;
	}
	play(profile, seed, true, false);
	for (int action = 0; action < ACTIONS; action++) {
		tap_a_control();
		wait_ms(60);
	}
	forget();
	down(2, 400, 600);
	move(2, 400, 500);
	require(strcmp(rig.sent, "w+") == 0 || strcmp(rig.sent, "Up+") == 0);
	checked_count++;
}

static void walking_waits_for_no_button(void **state) {
	checked_count = 0;
	play_every_profile(check_stick);
	assert_true(checked_count > 10);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		RIG_TEST(each_clean_tap_is_one_click_at_its_point),
		RIG_TEST(pacing_never_changes_what_a_press_means),
		RIG_TEST(walking_waits_for_no_button),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
