/* Where the fingers really are, for each thing that a player may mean. */
#include <math.h>

#include "hands.h"

static const double SLID_MM = 3;

static struct hand_finger *add_finger(struct hand *hand, struct point at_mm, double land_s) {
	struct hand_finger *finger = &hand->fingers[hand->finger_count++];
	*finger = (struct hand_finger){.start_mm = at_mm, .land_s = land_s, .arrive_s = 1};
	finger->landing_roll_mm = any_way(happens(0.1) ? between(0.6, 2) : between(0, 0.6));
	finger->roll_s = between(0.02, 0.15);
	finger->lifting_roll_mm = any_way(between(0, 0.6));
	finger->wobble_mm = any_way(between(0, 0.3));
	finger->wobble_hz = between(1, 10);
	finger->wobble_rad = between(0, 2 * M_PI);
	if (hand->person->tremor_mm > 0) {
		finger->wobble_mm = any_way(between(0.3, 1) * hand->person->tremor_mm);
		finger->wobble_hz = between(4, 8);
	}
	return finger;
}

static void send(
	struct hand_finger *finger, struct point travel_mm, double set_off_s, double arrive_s) {
	finger->travel_mm = travel_mm;
	finger->set_off_s = set_off_s;
	finger->arrive_s = arrive_s;
	finger->lift_s = arrive_s + between(0, 0.03);
}

static double drawn_s(const struct hand *hand, const struct percentile *table_ms) {
	return draw(table_ms) / 1000 * hand->person->slowness;
}

/* A measured travel includes every roll and wobble, though no tremor. */
static void slide_in_tap(const struct hand *hand, struct hand_finger *finger, struct point by_mm) {
	finger->landing_roll_mm = finger->lifting_roll_mm = (struct point){0, 0};
	if (hand->person->tremor_mm == 0) {
		finger->wobble_mm = (struct point){0, 0};
	}
	finger->slide_mm = by_mm;
	finger->slide_power = between(1, 2);
}

static double tap_s(void) {
	return between(0.04, 0.15);
}

static void make_tap(struct hand *hand, struct point at_mm) {
	struct hand_finger *finger = add_finger(hand, at_mm, 0);
	slide_in_tap(hand, finger, any_way(draw(hand->person->tap_travel_mm)));
	finger->lift_s = drawn_s(hand, tap_ms);
	if (point_length(finger->slide_mm) > SLID_MM) {
		finger->slid_s = drawn_s(hand, landing_to_slid_ms);
		finger->lift_s = finger->slid_s + drawn_s(hand, slid_to_lift_ms);
	}
}

/* Assumed: each finger slides as a lone tap does, and mostly both go one way. */
static void make_two_finger_tap(struct hand *hand, struct point centre_mm) {
	struct point half_mm = any_way(draw(pair_span_mm) / 2);
	add_finger(hand, point_sub(centre_mm, half_mm), 0);
	add_finger(hand, point_add(centre_mm, half_mm), drawn_s(hand, pair_skew_ms));
	double end_s = fmax(drawn_s(hand, pair_tap_ms), hand->fingers[1].land_s + 0.05);
	double slid_s = drawn_s(hand, landing_to_slid_ms);
	double slid_share = slid_s / (slid_s + drawn_s(hand, slid_to_lift_ms));
	struct point by_mm = any_way(draw(pair_travel_mm));
	int lead = happens(0.5) ? 0 : 1;
	for (int i = 0; i < 2; i++) {
		struct hand_finger *finger = &hand->fingers[(lead + i) % 2];
		slide_in_tap(hand, finger, by_mm);
		finger->lift_s = end_s - i * between(0, 0.015);
		finger->slid_s = slid_share * (finger->lift_s - finger->land_s);
		by_mm = point_scale(happens(0.75) ? by_mm : any_way(point_length(by_mm)), between(0.3, 1));
	}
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
		// Nearer and sooner than this, they are what was measured as a tap of two fingers.
		double soonest_s = point_length(apart_mm) < 80 ? 0.06 : 0.02;
		first->lift_s = fmax(first->lift_s, soonest_s);
		second = add_finger(
			hand, point_add(first->start_mm, apart_mm), between(soonest_s, first->lift_s));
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
	} else if (hand->intent == MEANS_SHORT_DRAG) {
		finger->landing_roll_mm = finger->lifting_roll_mm = (struct point){0, 0};
		send(finger, any_way(between(4, 6)), set_off_s, set_off_s + between(0.4, 1));
		finger->steady = happens(0.5);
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

/*
 * Fitted to how often a plain threshold misreads each: a spread's fingers start close together, so
 * it mostly has the later of two skews, and the first finger of either is moving as it lands.
 */
static void make_pinch(struct hand *hand, struct point centre_mm) {
	bool is_anchored = hand->intent == MEANS_ANCHORED_PINCH;
	bool spreads = is_anchored ? happens(0.5) : hand->intent == MEANS_SPREAD;
	double angle_rad = between(0, 2 * M_PI);
	double change_mm = between(15, 35);
	hand->wheel_sign = spreads ? 1 : -1;
	struct point half_mm = towards(angle_rad, (between(18, 30) + (spreads ? 0 : change_mm)) / 2);
	double skews_s[] = {drawn_s(hand, pinch_skew_ms), drawn_s(hand, pinch_skew_ms)};
	double late_s =
		spreads == happens(0.8) ? fmax(skews_s[0], skews_s[1]) : fmin(skews_s[0], skews_s[1]);
	add_finger(hand, point_sub(centre_mm, half_mm), 0);
	add_finger(hand, point_add(centre_mm, half_mm), late_s);
	double set_off_s = is_anchored ? late_s + pause_s() : 0;
	double arrive_s =
		fmax(set_off_s, late_s) + log_between(is_anchored ? 0.25 : 0.15, is_anchored ? 1 : 0.6);
	// An anchor is dragged a little either way.
	double share = is_anchored ? between(-0.05, 0.05) : between(0.2, 0.5);
	int lead = is_anchored && happens(0.5) ? 1 : 0;
	for (int i = 0; i < 2; i++) {
		struct hand_finger *finger = &hand->fingers[i];
		double outwards_mm = hand->wheel_sign * change_mm * (i == lead ? 1 - share : share);
		struct point travel_mm =
			towards(angle_rad + gaussian(0.15), i == 0 ? -outwards_mm : outwards_mm);
		send(finger, travel_mm, fmax(set_off_s, finger->land_s) + (i == lead ? 0 : lag_s()),
			arrive_s);
		finger->steady = !is_anchored;
	}
}

static void make_scroll(struct hand *hand, struct point centre_mm) {
	double angle_rad = between(-0.5, 0.5);
	double landed_s = land_row(hand, 3, centre_mm, towards(angle_rad, between(16, 25)));
	hand->wheel_sign = happens(0.5) ? 1 : -1;
	angle_rad = hand->wheel_sign * M_PI / 2 + between(-0.3, 0.3);
	slide(hand, landed_s, angle_rad, log_between(0.25, 1.2));
}

struct hand hand_make(const struct person *person, enum intent intent) {
	struct hand hand = {.person = person, .intent = intent};
	struct point centre_mm = {between(90, 120), between(64, 69)};
	switch (intent) {
	case MEANS_TAP:
		make_tap(&hand, centre_mm);
		break;
	case MEANS_TWO_FINGER_TAP:
		make_two_finger_tap(&hand, centre_mm);
		break;
	case MEANS_DRAG:
	case MEANS_SHORT_DRAG:
	case MEANS_CREEP:
		make_drag(&hand, centre_mm);
		break;
	case MEANS_PAN:
	case MEANS_PAN_PUT_BACK:
		make_pan(&hand, centre_mm);
		break;
	case MEANS_SPREAD:
	case MEANS_CLOSE:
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

/* The shape is assumed: it passes 3 mm with no jolt, and its speed then dies away. */
static double slid_share(const struct hand_finger *finger, double age_s) {
	double length_mm = point_length(finger->slide_mm);
	double life_s = finger->lift_s - finger->land_s;
	if (length_mm <= SLID_MM) {
		return length_mm > 0 ? pow(fmin(1, age_s / life_s), finger->slide_power) : 0;
	}
	if (age_s < finger->slid_s) {
		return pow(age_s / finger->slid_s, finger->slide_power) * SLID_MM / length_mm;
	}
	double rest_mm = length_mm - SLID_MM;
	double decay_s = rest_mm / (SLID_MM * finger->slide_power / finger->slid_s);
	double done =
		expm1((finger->slid_s - age_s) / decay_s) / expm1((finger->slid_s - life_s) / decay_s);
	return (SLID_MM + rest_mm * fmin(1, done)) / length_mm;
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
	at_mm = point_add(at_mm, point_scale(finger->slide_mm, slid_share(finger, age_s)));
	return point_add(at_mm, point_scale(finger->wobble_mm, wobbled));
}
