/*
 * hands [COUNT [SEED]] plays that many gestures of each kind and person through the core with the
 * default settings, and judges each by what the game was sent. It fails unless the targets are met.
 */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "config/config.h"
#include "hands.h"

enum { ROUNDS_PER_TOUCHSCREEN = 20, PRESSES_MAX = 4, QUIET_US = 800000 };

static const double MOST_CLICKED_PERCENT = 0.1;
static const double MOST_LATE_PERCENT = 2; // the slowest wait for a pinch's second finger

/* The least that must be read as meant, in percent: of the sixteen's, and of any one person's. */
static const struct {
	const char *name;
	double sixteen, anyone;
} targets[INTENT_COUNT] = {[MEANS_TAP] = {"tap", 99.5, 97},
	[MEANS_DOUBLE_TAP] = {"double tap", 99, 98},
	[MEANS_OVERLAPPING_TAPS] = {"overlapping taps", 99, 96},
	[MEANS_TWO_FINGER_TAP] = {"tap of two fingers", 95, 90},
	[MEANS_LONG_PRESS] = {"long press", 99, 88},
	[MEANS_DRAG] = {"drag", 99, 99},
	[MEANS_SHORT_DRAG] = {"slow drag of 4 to 6 mm", 99, 98},
	[MEANS_CREEP] = {"creeping drag", 99, 98},
	[MEANS_PAN] = {"pan", 99, 98},
	[MEANS_PAN_PUT_BACK] = {"pan, finger put back", 99, 97},
	[MEANS_SPREAD] = {"spread", 98.5, 96},
	[MEANS_CLOSE] = {"close", 98.5, 98},
	[MEANS_ANCHORED_PINCH] = {"anchored pinch", 99, 90},
	[MEANS_SCROLL] = {"scroll", 99, 98}};

/* What the game was sent for one gesture. */
static struct received {
	int left_count, right_count, notches_up, notches_down;
	struct press {
		struct point down_px, up_px;
	} presses[PRESSES_MAX];
	uint64_t pressed_us;
} received;

static struct filter *filter;
static uint64_t gesture_began_us;

static void receive(void *data, const struct event *event) {
	if (event->kind == EVENT_WHEEL) {
		(*(event->code == CODE_WHEEL_UP ? &received.notches_up : &received.notches_down))++;
	} else if (event->kind == EVENT_BUTTON) {
		if (event->pressed) {
			received.pressed_us = event->time_us - gesture_began_us;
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

/* A slow touchscreen first sees a finger when it has rolled. */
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
	case MEANS_TWO_FINGER_TAP:
		return got_only(0, 0);
	case MEANS_LONG_PRESS:
		return got_only(0, 1) && clicked(0, &fingers[0]);
	case MEANS_DRAG:
	case MEANS_CREEP:
		return got_only(1, 0) && is_near(first->down_px, fingers[0].start_mm, 2.5) &&
			dragged(fingers[0].travel_mm, 5);
	case MEANS_SHORT_DRAG:
		return got_only(1, 0) && !point_equal(first->down_px, first->up_px) &&
			dragged(fingers[0].travel_mm, 3);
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
	bool drags = intent >= MEANS_DRAG && intent <= MEANS_CREEP;
	bool pans = intent == MEANS_PAN || intent == MEANS_PAN_PUT_BACK;
	return received.left_count > (drags ? 1 : 0) || received.right_count > (pans ? 1 : 0);
}

/* In percent. */
struct tally {
	double read, clicked;
};

static void play(const struct touchscreen *touchscreen, const struct hand *hand) {
	received = (struct received){0};
	touchscreen_play(touchscreen, hand, read_touch);
	gesture_began_us += (uint64_t)(hand->end_s * 1e6) + QUIET_US;
	wait_until(gesture_began_us);
}

/* Every other touchscreen is faulty, and the core meets each knowing nothing of it. */
static void play_all(const struct person *person, long count, struct tally tallies[INTENT_COUNT]) {
	static struct touchscreen touchscreen;
	for (long round = 0; round < count; round++) {
		if (round % ROUNDS_PER_TOUCHSCREEN == 0) {
			filter_cancel_source(filter, &touchscreen, gesture_began_us);
			touchscreen = touchscreen_make(round / ROUNDS_PER_TOUCHSCREEN % 2 == 1);
		}
		int first = (int)between(0, INTENT_COUNT);
		for (int i = 0; i < INTENT_COUNT; i++) {
			struct hand hand = hand_make(person, (enum intent)((first + i) % INTENT_COUNT));
			play(&touchscreen, &hand);
			tallies[hand.intent].read += was_read(&hand) ? 100.0 / (double)count : 0;
			tallies[hand.intent].clicked += added_a_click(hand.intent) ? 100.0 / (double)count : 0;
		}
	}
}

static double of_sixteen(double steady, double sliding) {
	return (15 * steady + sliding) / 16;
}

static bool print_row(enum intent intent, struct tally tallies[PERSON_COUNT][INTENT_COUNT]) {
	struct tally steady = tallies[PERSON_STEADY][intent];
	struct tally sliding = tallies[PERSON_SLIDING][intent];
	double read = of_sixteen(steady.read, sliding.read);
	double clicked = of_sixteen(steady.clicked, sliding.clicked);
	bool passed = read >= targets[intent].sixteen;
	printf("| %s | %.1f |", targets[intent].name, read);
	for (int person = 0; person < PERSON_COUNT; person++) {
		printf(" %.1f |", tallies[person][intent].read);
		passed &= tallies[person][intent].read >= targets[intent].anyone;
	}
	if (intent >= MEANS_DRAG) {
		printf(" %.2f", clicked);
		// A click is how these three are misread, so their targets bound it.
		passed &= clicked < MOST_CLICKED_PERCENT || intent == MEANS_SPREAD ||
			intent == MEANS_CLOSE || intent == MEANS_SHORT_DRAG;
	}
	puts(passed ? " |" : " | missed");
	return passed;
}

static bool print_table(long count) {
	struct tally tallies[PERSON_COUNT][INTENT_COUNT] = {0};
	bool passed = true;
	printf("| Read as meant (%%) | The sixteen |");
	for (int person = 0; person < PERSON_COUNT; person++) {
		play_all(
			&people[person], person == PERSON_STEADY ? count : (count + 3) / 4, tallies[person]);
		printf(" %s |", people[person].name);
	}
	puts(" Added a click |\n|---|---|---|---|---|---|---|");
	for (enum intent intent = 0; intent < INTENT_COUNT; intent++) {
		passed &= print_row(intent, tallies);
	}
	return passed;
}

/* How much later the press comes than by the threshold alone, on sound touchscreens. */
static double delay_ms(struct settings *settings, uint64_t seed) {
	static struct touchscreen touchscreen;
	double pressed_ms[2];
	for (int is_plain = 0; is_plain < 2; is_plain++) {
		chance_seed(seed);
		settings->touch.slip = !is_plain;
		filter_set_settings(filter, settings, gesture_began_us);
		filter_cancel_source(filter, &touchscreen, gesture_began_us);
		touchscreen = touchscreen_make(false);
		struct hand hand = hand_make(&people[PERSON_STEADY], MEANS_DRAG);
		play(&touchscreen, &hand);
		pressed_ms[is_plain] = (double)received.pressed_us / 1000;
	}
	return pressed_ms[0] - pressed_ms[1];
}

static bool print_delays(struct settings *settings, long count) {
	double total_ms = 0;
	long late_count = 0;
	for (long round = 0; round < count; round++) {
		double ms = delay_ms(settings, (uint64_t)between(0, 1e15));
		total_ms += ms;
		late_count += ms > 30;
	}
	double late_percent = 100.0 * (double)late_count / (double)count;
	printf("\nA drag starts %.0f ms later than by the threshold alone, and over 30 ms in %.1f%%.\n",
		total_ms / (double)count, late_percent);
	return late_percent < MOST_LATE_PERCENT;
}

int main(int argc, char *argv[]) {
	long count = argc > 1 ? strtol(argv[1], NULL, 10) : 4000;
	chance_seed(argc > 2 ? strtoull(argv[2], NULL, 10) : 1);
	struct config_error error;
	struct config *config = config_resolve(&(struct layers){0}, NULL, &error);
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

	bool passed = print_table(count);
	passed &= print_delays(&config->settings, count);
	filter_destroy(filter);
	config_destroy(config);
	return passed ? 0 : 1;
}
