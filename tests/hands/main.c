/*
 * hands [COUNT [SEED]] plays that many gestures of each kind through the core with the default
 * settings, and judges each by what the game was sent. It fails unless the targets are met.
 */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "config/config.h"
#include "hands.h"

enum { ROUNDS_PER_PANEL = 20, PRESSES_MAX = 4, QUIET_US = 800000 };

static const double LEAST_READ_SHARE = 0.99;
static const double MOST_CLICKED_SHARE = 0.001;

static const char *const intent_names[INTENT_COUNT] = {[MEANS_TAP] = "tap",
	[MEANS_DOUBLE_TAP] = "double tap",
	[MEANS_OVERLAPPING_TAPS] = "overlapping taps",
	[MEANS_LONG_PRESS] = "long press",
	[MEANS_DRAG] = "drag",
	[MEANS_CREEP] = "creeping drag",
	[MEANS_PAN] = "pan",
	[MEANS_PAN_PUT_BACK] = "pan, finger put back",
	[MEANS_PINCH] = "pinch",
	[MEANS_ANCHORED_PINCH] = "anchored pinch",
	[MEANS_SCROLL] = "scroll"};

/* What the game was sent for one gesture. */
static struct received {
	int left_count, right_count, notches_up, notches_down;
	struct press {
		struct point down_px, up_px;
	} presses[PRESSES_MAX];
} received;

static struct filter *filter;
static uint64_t gesture_began_us;

static void receive(void *data, const struct event *event) {
	if (event->kind == EVENT_WHEEL) {
		(*(event->code == CODE_WHEEL_UP ? &received.notches_up : &received.notches_down))++;
	} else if (event->kind == EVENT_BUTTON) {
		if (event->pressed) {
			(*(event->code == BTN_LEFT ? &received.left_count : &received.right_count))++;
		}
		struct press *press =
			&received.presses[(received.left_count + received.right_count - 1) % PRESSES_MAX];
		*(event->pressed ? &press->down_px : &press->up_px) = event->at;
	}
}

static void wait_until(uint64_t time_us) {
	for (uint64_t due_us; (due_us = filter_deadline(filter)) <= time_us;) {
		filter_advance(filter, due_us);
	}
}

static void read_touch(const struct touch *touch, double time_s) {
	uint64_t now_us = gesture_began_us + (uint64_t)(time_s * 1e6);
	wait_until(now_us);
	filter_touch(filter, touch, now_us);
}

static bool is_near(struct point at_px, struct point meant_mm, double tolerance_mm) {
	return point_distance(point_scale(at_px, 1.0 / PX_PER_MM), meant_mm) <= tolerance_mm;
}

/* A slow panel first sees a finger when it has rolled. */
static bool clicked(int index, const struct hand_finger *finger) {
	const struct press *press = &received.presses[index];
	return is_near(press->down_px, finger->start_mm, 2.5) &&
		point_equal(press->down_px, press->up_px);
}

static bool dragged(struct point travel_mm, double tolerance_mm) {
	const struct press *press = &received.presses[0];
	return is_near(point_sub(press->up_px, press->down_px), travel_mm, tolerance_mm);
}

static bool got_only(int left_count, int right_count) {
	return received.left_count == left_count && received.right_count == right_count &&
		received.notches_up + received.notches_down == 0;
}

static bool was_read(const struct hand *hand) {
	const struct hand_finger *fingers = hand->fingers;
	struct point travel_mm =
		point_scale(point_add(fingers[0].travel_mm, fingers[1].travel_mm), 0.5);
	const struct press *first = &received.presses[0];
	switch (hand->intent) {
	case MEANS_TAP:
		return got_only(1, 0) && clicked(0, &fingers[0]);
	case MEANS_DOUBLE_TAP:
		return got_only(2, 0) && clicked(0, &fingers[0]) &&
			point_equal(first->down_px, received.presses[1].down_px);
	case MEANS_OVERLAPPING_TAPS:
		return got_only(2, 0) && clicked(0, &fingers[0]) && clicked(1, &fingers[1]);
	case MEANS_LONG_PRESS:
		return got_only(0, 1) && clicked(0, &fingers[0]);
	case MEANS_DRAG:
	case MEANS_CREEP:
		return got_only(1, 0) && is_near(first->down_px, fingers[0].start_mm, 2.5) &&
			dragged(fingers[0].travel_mm, 5);
	case MEANS_PAN:
		return got_only(0, 1) && dragged(travel_mm, 5);
	case MEANS_PAN_PUT_BACK: // what the fingers travel while one is up is no part of it
		return got_only(0, 1) && dragged(travel_mm, 0.55 * hypot(travel_mm.x, travel_mm.y) + 2);
	default:
		return received.left_count + received.right_count == 0 &&
			(received.notches_up - received.notches_down) * hand->wheel_sign > 0;
	}
}

/* Whether a gesture that moves has pressed a button that it does not mean, or its own twice. */
static bool added_a_click(enum intent intent) {
	bool drags = intent == MEANS_DRAG || intent == MEANS_CREEP;
	bool pans = intent == MEANS_PAN || intent == MEANS_PAN_PUT_BACK;
	return received.left_count > (drags ? 1 : 0) || received.right_count > (pans ? 1 : 0);
}

static bool moves(enum intent intent) {
	return intent != MEANS_TAP && intent != MEANS_DOUBLE_TAP && intent != MEANS_OVERLAPPING_TAPS &&
		intent != MEANS_LONG_PRESS;
}

struct tally {
	long read, clicked;
};

static void play(const struct panel *panel, enum intent intent, struct tally *tally) {
	struct hand hand = hand_make(intent);
	received = (struct received){0};
	panel_play(panel, &hand, read_touch);
	gesture_began_us += (uint64_t)(hand.end_s * 1e6) + QUIET_US;
	wait_until(gesture_began_us);
	if (was_read(&hand)) {
		tally->read++;
	}
	if (moves(intent) && added_a_click(intent)) {
		tally->clicked++;
	}
}

/* Every other panel is faulty, and the core meets each knowing nothing of it. */
static void play_all(long count, struct tally tallies[INTENT_COUNT]) {
	struct panel panel = {0};
	for (long round = 0; round < count; round++) {
		if (round % ROUNDS_PER_PANEL == 0) {
			filter_cancel_source(filter, &panel, gesture_began_us);
			panel = panel_make(round / ROUNDS_PER_PANEL % 2 == 1);
		}
		int first = (int)between(0, INTENT_COUNT);
		for (int i = 0; i < INTENT_COUNT; i++) {
			enum intent intent = (enum intent)((first + i) % INTENT_COUNT);
			play(&panel, intent, &tallies[intent]);
		}
	}
}

static bool print_table(long count, const struct tally tallies[INTENT_COUNT]) {
	bool passed = true;
	puts("| Gesture | Read as meant | Added a click |\n|---|---|---|");
	for (enum intent intent = 0; intent < INTENT_COUNT; intent++) {
		double read = (double)tallies[intent].read / (double)count;
		double clicked = (double)tallies[intent].clicked / (double)count;
		printf("| %s | %.2f%% |", intent_names[intent], 100 * read);
		if (moves(intent)) {
			printf(" %.2f%%", 100 * clicked);
		}
		puts(" |");
		passed &= read >= LEAST_READ_SHARE && clicked < MOST_CLICKED_SHARE;
	}
	return passed;
}

int main(int argc, char *argv[]) {
	long count = argc > 1 ? strtol(argv[1], NULL, 10) : 10000;
	chance_seed(argc > 2 ? strtoull(argv[2], NULL, 10) : 1);
	struct config_error error;
	struct config *config = config_load(&(struct config_sources){.file = "/dev/null"}, &error);
	if (!config || count < 1) {
		fprintf(stderr, "%s\n", config ? "usage: hands [COUNT [SEED]]" : error.text);
		config_destroy(config);
		return 2;
	}
	struct rect whole_px = {.width = SCREEN_WIDTH_PX, .height = SCREEN_HEIGHT_PX};
	struct facts facts = {.screen = {.output_px = {SCREEN_WIDTH_PX, SCREEN_HEIGHT_PX},
							  .picture_px = whole_px,
							  .game_px = whole_px,
							  .px_per_mm = PX_PER_MM}};
	filter = filter_create(&config->settings, (struct sink){.emit = receive});
	filter_set_facts(filter, &facts, QUIET_US);
	gesture_began_us = 2ULL * QUIET_US;

	struct tally tallies[INTENT_COUNT] = {0};
	play_all(count, tallies);
	filter_destroy(filter);
	config_destroy(config);
	return print_table(count, tallies) ? 0 : 1;
}
