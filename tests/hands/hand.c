/* Where the fingers really are, for each thing that a player may mean. */
#include <math.h>

#include "hands.h"

static struct hand_finger *add_finger(struct hand *hand, struct point at_mm, double land_s) {
	struct hand_finger *finger = &hand->fingers[hand->finger_count++];
	*finger = (struct hand_finger){.start_mm = at_mm, .land_s = land_s, .arrive_s = 1};
	finger->landing_roll_mm = any_way(happens(0.1) ? between(0.6, 2) : between(0, 0.6));
	finger->roll_s = between(0.02, 0.15);
	finger->lifting_roll_mm = any_way(between(0, 0.6));
	finger->wobble_mm = any_way(between(0, 0.3));
	finger->wobble_hz = between(1, 10);
	finger->wobble_rad = between(0, 2 * M_PI);
	return finger;
}

static void send(
	struct hand_finger *finger, struct point travel_mm, double set_off_s, double arrive_s) {
	finger->travel_mm = travel_mm;
	finger->set_off_s = set_off_s;
	finger->arrive_s = arrive_s;
	finger->lift_s = arrive_s + between(0, 0.03);
}

static double tap_s(void) {
	return between(0.04, 0.15);
}

/* Between the landings of two fingers of one hand. */
static double skew_s(void) {
	return happens(0.5) ? between(0, 0.01) : between(0.01, 0.06);
}

/* From the last landing until the hand sets off. */
static double pause_s(void) {
	return between(0, 0.15);
}

/* How much later than the first finger another one sets off. */
static double lag_s(void) {
	return happens(0.5) ? between(0, 0.02) : between(0.02, 0.08);
}

static void make_taps(struct hand *hand, struct point centre_mm) {
	struct point apart_mm = {0, 0};
	if (hand->intent == MEANS_OVERLAPPING_TAPS) {
		apart_mm = towards(between(-0.3, 0.3), between(60, 140));
	}
	struct hand_finger *first =
		add_finger(hand, point_sub(centre_mm, point_scale(apart_mm, 0.5)), 0);
	first->lift_s = hand->intent == MEANS_LONG_PRESS ? between(0.8, 1.6) : tap_s();
	struct hand_finger *second = NULL;
	if (hand->intent == MEANS_DOUBLE_TAP) {
		first->lift_s = between(0.08, 0.11);
		struct point at_mm = point_add(centre_mm, any_way(between(0.5, 4.3)));
		second = add_finger(hand, at_mm, between(0.205, 0.25));
	} else if (hand->intent == MEANS_OVERLAPPING_TAPS) {
		second =
			add_finger(hand, point_add(first->start_mm, apart_mm), between(0.02, first->lift_s));
	}
	if (second) {
		second->lift_s = second->land_s + tap_s();
	}
}

static void make_drag(struct hand *hand, struct point centre_mm) {
	struct hand_finger *finger = add_finger(hand, centre_mm, 0);
	double set_off_s = pause_s();
	if (hand->intent == MEANS_CREEP) {
		double length_mm = between(5, 10);
		send(finger, any_way(length_mm), set_off_s, set_off_s + length_mm / between(2, 8));
		finger->steady = true;
	} else {
		send(finger, any_way(between(10, 40)), set_off_s, set_off_s + log_between(0.15, 0.9));
	}
}

/* Lands fingers in a row, in any order. Returns the time of the last landing. */
static double land_row(struct hand *hand, int count, struct point centre_mm, struct point gap_mm) {
	double last_s = 0;
	int first = (int)between(0, count);
	for (int i = 0; i < count; i++) {
		double land_s = i == first ? 0 : skew_s();
		add_finger(hand, point_add(centre_mm, point_scale(gap_mm, i - (count - 1) / 2.0)), land_s);
		last_s = fmax(last_s, land_s);
	}
	return last_s;
}

/* The lead may set off before the others have landed. No two fingers go quite the same way. */
static void slide(struct hand *hand, double landed_s, double angle_rad, double duration_s) {
	double length_mm = between(20, 40);
	double set_off_s = fmax(0, landed_s + between(-0.04, 0.15));
	int lead = (int)between(0, hand->finger_count);
	for (int i = 0; i < hand->finger_count; i++) {
		struct hand_finger *finger = &hand->fingers[i];
		struct point travel_mm = towards(angle_rad + gaussian(0.05), 1);
		travel_mm = point_scale(travel_mm, length_mm * between(0.85, 1));
		// A lag is a share of the motion: the measured one was 80 ms in 750.
		double late_s = i == lead ? 0 : lag_s() * fmin(1, duration_s / 0.75);
		send(finger, travel_mm, fmax(finger->land_s, set_off_s + late_s), set_off_s + duration_s);
	}
}

static void make_pan(struct hand *hand, struct point centre_mm) {
	double landed_s = land_row(hand, 2, centre_mm, any_way(between(18, 50)));
	bool puts_back = hand->intent == MEANS_PAN_PUT_BACK;
	slide(
		hand, landed_s, between(0, 2 * M_PI), puts_back ? between(1, 1.4) : log_between(0.25, 1.2));
	if (puts_back) {
		struct hand_finger *lifted = &hand->fingers[happens(0.5) ? 0 : 1];
		struct hand_finger *again = &hand->fingers[hand->finger_count++];
		*again = *lifted;
		lifted->lift_s = (lifted->set_off_s + lifted->arrive_s) / 2;
		again->land_s = lifted->lift_s + between(0.06, 0.35);
		again->start_mm = point_add(again->start_mm, any_way(between(0, 5)));
	}
}

static void make_pinch(struct hand *hand, struct point centre_mm) {
	double angle_rad = between(0, 2 * M_PI);
	double change_mm = between(15, 35);
	hand->wheel_sign = happens(0.5) ? 1 : -1;
	double span_mm = between(18, 30) + (hand->wheel_sign < 0 ? change_mm : 0);
	double set_off_s = land_row(hand, 2, centre_mm, towards(angle_rad, span_mm)) + pause_s();
	double arrive_s = set_off_s + log_between(0.25, 1);
	// An anchor is dragged a little either way.
	double share = hand->intent == MEANS_ANCHORED_PINCH ? between(-0.05, 0.05) : between(0.2, 0.5);
	int lead = happens(0.5) ? 0 : 1;
	for (int i = 0; i < 2; i++) {
		double outwards_mm = hand->wheel_sign * change_mm * (i == lead ? 1 - share : share);
		struct point travel_mm =
			towards(angle_rad + gaussian(0.15), i == 0 ? -outwards_mm : outwards_mm);
		send(&hand->fingers[i], travel_mm, set_off_s + (i == lead ? 0 : lag_s()), arrive_s);
	}
}

static void make_scroll(struct hand *hand, struct point centre_mm) {
	double angle_rad = between(-0.5, 0.5);
	double landed_s = land_row(hand, 3, centre_mm, towards(angle_rad, between(16, 25)));
	hand->wheel_sign = happens(0.5) ? 1 : -1;
	angle_rad = hand->wheel_sign * M_PI / 2 + between(-0.3, 0.3);
	slide(hand, landed_s, angle_rad, log_between(0.25, 1.2));
}

struct hand hand_make(enum intent intent) {
	struct hand hand = {.intent = intent};
	struct point centre_mm = {between(90, 120), between(64, 69)};
	switch (intent) {
	case MEANS_DRAG:
	case MEANS_CREEP:
		make_drag(&hand, centre_mm);
		break;
	case MEANS_PAN:
	case MEANS_PAN_PUT_BACK:
		make_pan(&hand, centre_mm);
		break;
	case MEANS_PINCH:
	case MEANS_ANCHORED_PINCH:
		make_pinch(&hand, centre_mm);
		break;
	case MEANS_SCROLL:
		make_scroll(&hand, centre_mm);
		break;
	default:
		make_taps(&hand, centre_mm);
		break;
	}
	for (int i = 0; i < hand.finger_count; i++) {
		hand.end_s = fmax(hand.end_s, hand.fingers[i].lift_s);
	}
	return hand;
}

struct point hand_position_mm(const struct hand_finger *finger, double time_s) {
	const double lifting_s = 0.02;
	double share =
		clamp((time_s - finger->set_off_s) / (finger->arrive_s - finger->set_off_s), 0, 1);
	double age_s = fmax(0, time_s - finger->land_s);
	double travelled = finger->steady ? share : share * share * (3 - 2 * share);
	double rolled_on = 1 - exp(-age_s / finger->roll_s * 3);
	double rolled_off = clamp(1 - (finger->lift_s - time_s) / lifting_s, 0, 1);
	double wobbled =
		sin(2 * M_PI * finger->wobble_hz * age_s + finger->wobble_rad) - sin(finger->wobble_rad);
	struct point at_mm = point_add(finger->start_mm, point_scale(finger->travel_mm, travelled));
	at_mm = point_add(at_mm, point_scale(finger->landing_roll_mm, rolled_on));
	at_mm = point_add(at_mm, point_scale(finger->lifting_roll_mm, rolled_off));
	return point_add(at_mm, point_scale(finger->wobble_mm, wobbled));
}
