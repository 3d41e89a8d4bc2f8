#include "watcher/watch/search.h"

#include <math.h>
#include <string.h>

static const struct point AXES[] = {{1, 0}, {0, 1}};

static const double CONFIDENT = 0.5;
static const double FOLLOWING_ERROR = 0.25; // of the fingers' way
static const double PATIENCE_MS = 400;      // some games wait before they scroll at an edge
static const double LEAST_PUSH_MS = 20;
static const double USUAL_PX_PER_MS = 0.8;
static const double PROBE_SHARE = 0.04; // of the picture's width
static const double LEAST_NEAR_SHARE = 0.25;
static const double MOST_UNSEEN_GROWTH = 0.4; // that may be on its way at once, as a logarithm
enum { VAIN_LOOKS_MAX = 2 };
enum { CORRECTIONS_MAX = 3 }; // after the lift, so that a map does not hunt

struct method *search_method(struct search *search) {
	return &search->methods.items[search->current];
}

static bool is_pinch(const struct situation *now) {
	return now->gesture.kind == CHASE_PINCH;
}

static double probe_px(const struct search *search) {
	return PROBE_SHARE * search->width_px;
}

static int major_axis(struct point way) {
	return fabs(way.y) > fabs(way.x);
}

static double along(struct point point, int axis) {
	return point_dot(point, AXES[axis]);
}

static void set_along(struct point *point, int axis, double value) {
	*(axis ? &point->y : &point->x) = value;
}

/* A game may reverse a drag or the wheel, but edges and keys have one meaning. */
static bool is_plausible(const struct method *method, double rate) {
	return rate > 0 || method->invert || method_holds_button(method) || method->style == PAN_WHEEL;
}

/* Whether the picture has done the kind of thing that the fingers mean. */
static bool has_answered(struct search *search, const struct situation *now) {
	const struct estimate *seen = &now->estimate;
	if (is_pinch(now)) {
		return seen->zoom_confidence > CONFIDENT;
	}
	return seen->shift_confidence > CONFIDENT &&
		is_plausible(search_method(search), seen->rate.x + seen->rate.y);
}

/* Orders */

static void order_sent(struct search *search, enum search_state state, struct point sent) {
	search->state = state;
	search->order.kind =
		state == SEARCH_PROBING || state == SEARCH_UNDOING ? ORDER_TEST : ORDER_SEND;
	search->order.sent = sent;
}

static void finish(struct search *search, enum verdict verdict) {
	search->verdict = verdict;
	search->state = SEARCH_DONE;
}

static void begin_attempt(struct search *search) {
	struct method *method = search_method(search);
	if (method->style == PAN_RECENTRE && method->rate.x == 0) {
		method->rate = (struct point){4 * probe_px(search), 2.5 * probe_px(search)};
	}
	search->order.attempt++;
	search->order.steering = (struct steering){0};
	search->axes[0] = search->axes[1] = (struct search_axis){0};
	search->probe = (struct point){0, 0};
	search->corrections = search->vain_looks = 0;
	search->was_at_rest = false;
	order_sent(search, SEARCH_WAITING, search->probe);
}

static void insert(struct search *search, int index, struct method method) {
	struct methods *methods = &search->methods;
	if (methods->count < METHODS_MAX) {
		memmove(&methods->items[index + 1], &methods->items[index],
			(size_t)(methods->count++ - index) * sizeof method);
		methods->items[index] = method;
	}
}

static void try_next(struct search *search, const struct situation *now) {
	search->shift_px = point_add(search->shift_px, now->estimate.shift_px);
	if (search->current + 1 == search->methods.count) {
		finish(search, VERDICT_VAIN);
		return;
	}
	const struct method *method = &search->methods.items[search->current++];
	// A drag that ran on cannot be undone, so the next use of its button makes up for it.
	if (method_drags(method) && method->source == search_method(search)->source) {
		search->head_start_px = point_add(search->head_start_px, now->estimate.shift_px);
	}
	begin_attempt(search);
}

/* A notch or a drag is taken back even if it seems to have done nothing: it may have set a value.
 */
static void give_up_method(struct search *search, const struct situation *now) {
	const struct estimate *seen = &now->estimate;
	search->has_stirred |= seen->has_stirred;
	search->probed = *seen;
	search->order.enlarges_picture = is_pinch(now);
	const struct method *method = search_method(search);
	if (seen->has_stirred || method->style == PAN_WHEEL || method->style == PAN_DRAG) {
		order_sent(search, SEARCH_UNDOING, (struct point){0, 0});
	} else {
		try_next(search, now);
	}
}

/* Following a pinch */

/* Each time that the zoom rests, the notches since the last time show its rate or its end. */
static void review_zoom(struct search *search, const struct estimate *seen) {
	struct method *method = search_method(search);
	struct search_axis *axis = &search->axes[0];
	double growth = seen->growth - search->at_rest.growth;
	double expected = method->rate.x * (seen->sent.x - search->at_rest.sent.x);
	if (seen->lost_count > search->at_rest.lost_count) {
		axis->forgiven += expected - growth;
	} else if (growth / expected > 0.5) {
		method->rate.x *= growth / expected;
	} else {
		axis->end = copysign(1, expected);
	}
	search->at_rest = *seen;
}

static void follow_pinch(struct search *search, const struct situation *now) {
	const struct estimate *seen = &now->estimate;
	struct search_axis *axis = &search->axes[0];
	if (seen->is_at_rest && seen->sent.x != search->at_rest.sent.x) {
		search->corrections += now->gesture.phase != CHASE_HELD && search->was_at_rest;
		review_zoom(search, seen);
	}
	double rate = search_method(search)->rate.x;
	double owed = now->gesture.wanted_px.x - axis->forgiven - search->at_rest.growth;
	if (owed * axis->end > 0) {
		axis->forgiven += owed;
		owed = 0;
	}
	double goal = search->at_rest.sent.x + owed / rate;
	double lead = fmax(1, floor(MOST_UNSEEN_GROWTH / fabs(rate)));
	double sent = search->order.sent.x;
	// A little more than half a notch, so that trembling fingers send none.
	if (fabs(goal - sent) > 0.55) {
		sent = clamp(round(goal), seen->sent.x - lead, seen->sent.x + lead);
		axis->end = owed * axis->end < 0 ? 0 : axis->end;
	}
	order_sent(search, SEARCH_FOLLOWING, (struct point){sent, 0});
}

/* Following a pan */

/* -1 where the settings reverse the map, as some players like it. */
static double sense(struct search *search, const struct estimate *seen) {
	return search_method(search)->invert && seen->rate.x + seen->rate.y < 0 ? -1 : 1;
}

/* Until an axis has shown a rate of its own, it is taken to be like the other. */
static void take_rates(struct search *search, const struct estimate *seen) {
	struct method *method = search_method(search);
	for (int i = 0; i < 2; i++) {
		double rate = along(seen->rate, i);
		if (rate != 0 && is_plausible(method, rate) && search->axes[i].end == 0) {
			set_along(&method->rate, i, rate * sense(search, seen));
		}
	}
	for (int i = 0; i < 2; i++) {
		if (along(method->rate, i) == 0) {
			set_along(&method->rate, i, along(method->rate, 1 - i));
		}
	}
}

/* How much must be sent in vain, in the method's own unit, for the map to be at its end. */
static double patience(struct search *search, int axis) {
	const struct method *method = search_method(search);
	if (pan_style_is_timed(method->style)) {
		return PATIENCE_MS;
	}
	return method->style == PAN_WHEEL ? 0.5 : probe_px(search) / fabs(along(method->rate, axis));
}

static void note_heading(struct search_axis *axis, double sent, bool is_held) {
	if (sent != axis->sent) {
		double heading = copysign(1, sent - axis->sent);
		axis->reversals += !is_held && heading * axis->heading < 0;
		axis->heading = heading;
		axis->sent = sent;
	}
}

/* Returns how far the map will be from the fingers, once it has answered all that was sent. */
static double owed_px(struct search *search, const struct situation *now, int index, double rate) {
	const struct estimate *seen = &now->estimate;
	struct search_axis *axis = &search->axes[index];
	double behind_px = along(now->gesture.wanted_px, index) - axis->forgiven -
		sense(search, seen) * along(seen->shift_px, index);
	double stalled = along(seen->stalled, index);
	if (fabs(stalled) > patience(search, index)) {
		axis->end = copysign(1, stalled * rate);
	}
	if (behind_px * axis->end > 0) {
		axis->forgiven += behind_px;
		return 0;
	}
	if (fabs(behind_px) > probe_px(search)) {
		axis->end = 0;
	}
	double unanswered = axis->sent - along(seen->sent, index);
	double owed = behind_px - rate * unanswered;
	// A small correction waits until the map stands, since many glide on. So the map does not hunt.
	bool turns_back = owed * rate * axis->heading < 0;
	bool is_held = now->gesture.phase == CHASE_HELD;
	if (turns_back) {
		// Some of what is unanswered may show already, so only an overshoot that is seen counts.
		double seen_px =
			behind_px * owed > 0 ? copysign(fmin(fabs(behind_px), fabs(owed)), owed) : 0;
		bool may_turn = (is_held && fabs(seen_px) > probe_px(search)) ||
			(seen->is_at_rest && axis->reversals < CORRECTIONS_MAX - 1);
		return may_turn ? seen_px : 0;
	}
	return is_held || fabs(owed) > 2 * probe_px(search) || unanswered != 0 || seen->is_at_rest
		? owed
		: 0;
}

static void steer_axis(struct search *search, const struct situation *now, int index) {
	const struct method *method = search_method(search);
	struct steering *steering = &search->order.steering;
	double rate = along(method->rate, index) != 0 ? along(method->rate, index) : USUAL_PX_PER_MS;
	note_heading(
		&search->axes[index], along(now->gesture.sent, index), now->gesture.phase == CHASE_HELD);
	double owed = owed_px(search, now, index, rate);
	double offset_px =
		along(now->gesture.wanted_px, index) - owed - rate * search->axes[index].sent;
	// Half of the shortest move, so that one more always ends nearer.
	double slack_px = 0.55 * fabs(rate);
	if (pan_style_is_timed(method->style)) {
		// Few pictures make a smooth map seem to go in large steps, so those are put to the test.
		double step_px = along(now->estimate.step_px, index);
		if (search->axes[index].reversals == 0) {
			step_px = fmin(step_px, 1.5 * probe_px(search));
		}
		slack_px = fmax(slack_px * steering->least_ms, step_px / 2);
		slack_px = clamp(slack_px, probe_px(search) / 6, 2 * probe_px(search));
		slack_px *= owed == 0 ? 3 : 1; // a push that is under way may yet go a little further
	}
	// The wheel has been tried on one axis only, and may do something else on the other.
	if (method->style == PAN_WHEEL && along(search->probe, index) == 0 &&
		!method->is_proven[index]) {
		slack_px = search->width_px * search->width_px;
	}
	set_along(&steering->rate, index, rate);
	set_along(&steering->offset_px, index, offset_px);
	set_along(&steering->slack_px, index, slack_px);
}

/* A drag that is near enough is left alone, since it would jump. */
static bool is_near_fingers(struct search *search, const struct situation *now, double share) {
	const struct estimate *seen = &now->estimate;
	struct point wanted_px = now->gesture.wanted_px;
	struct point miss_px = point_sub(wanted_px,
		point_add(search->head_start_px, point_scale(seen->shift_px, sense(search, seen))));
	const struct method *method = search_method(search);
	struct point step_px = method->style == PAN_RECENTRE ? method->rate : seen->step_px;
	for (int i = 0; i < 2; i++) {
		double half_step_px = method_drags(method) ? 0 : along(step_px, i) / 2;
		if (fabs(along(miss_px, i)) > fmax(share * point_length(wanted_px), half_step_px)) {
			return false;
		}
	}
	return true;
}

/* A timed method is steered by every picture. Any other answers at once, and is corrected at rest.
 */
static void follow_pan(struct search *search, const struct situation *now) {
	const struct method *method = search_method(search);
	bool is_first = search->order.kind != ORDER_STEER;
	bool is_timed = pan_style_is_timed(method->style);
	bool corrects = now->estimate.is_at_rest && !now->gesture.is_busy &&
		search->corrections < CORRECTIONS_MAX && !is_near_fingers(search, now, FOLLOWING_ERROR / 4);
	if (!is_first && !is_timed && !corrects) {
		return;
	}
	search->corrections += !is_timed && now->gesture.phase != CHASE_HELD;
	if (has_answered(search, now) && method->style != PAN_RECENTRE) {
		take_rates(search, &now->estimate);
	}
	search->order.steering.least_ms = (int)clamp(1.1 * now->frame_ms, LEAST_PUSH_MS, PATIENCE_MS);
	steer_axis(search, now, 0);
	steer_axis(search, now, 1);
	search->order.kind = ORDER_STEER;
}

/* A timed method's patience allows for a late answer. Any other is given a few more pictures. */
static bool has_failed(struct search *search, const struct situation *now) {
	const struct estimate *seen = &now->estimate;
	enum pan_style style = search_method(search)->style;
	int axis = major_axis(seen->sent);
	if (!now->gesture.is_checked || style == PAN_WHEEL || has_answered(search, now) ||
		fabs(along(seen->sent, axis)) <= patience(search, axis)) {
		return false;
	}
	return pan_style_is_timed(style) || seen->is_at_rest || ++search->vain_looks > VAIN_LOOKS_MAX;
}

/* A map has moved behind something that the fingers are on. That may be a list. */
static bool should_defer(struct search *search, const struct situation *now) {
	struct methods *methods = &search->methods;
	const struct method *wheel = methods_find(methods, &(struct method){.style = PAN_WHEEL});
	return !search->has_deferred && wheel && wheel > search_method(search) &&
		major_axis(now->gesture.wanted_px) == 1 && has_answered(search, now) &&
		now->estimate.near_share < LEAST_NEAR_SHARE;
}

static void conclude(struct search *search, const struct situation *now) {
	const struct estimate *seen = &now->estimate;
	bool clicks = search_method(search)->style == PAN_RECENTRE; // whose probe may have been enough
	enum verdict verdict = VERDICT_NONE;
	if (is_pinch(now)) {
		verdict = VERDICT_FOLLOWED; // its probe did zoom
	} else if (has_answered(search, now) || (clicks && !point_is_zero(search->head_start_px))) {
		verdict = is_near_fingers(search, now, FOLLOWING_ERROR) ? VERDICT_FOLLOWED : VERDICT_MOVED;
	}
	if (verdict == VERDICT_FOLLOWED && !is_pinch(now) && seen->is_at_rest && !clicks) {
		take_rates(search, seen);
	}
	search->has_stirred |= seen->has_stirred;
	search->whole_share = seen->whole_share;
	search->shift_px = point_add(search->shift_px, seen->shift_px);
	finish(search, verdict);
}

/* States */

static void handle_following(struct search *search, const struct situation *now) {
	bool is_at_rest = now->estimate.is_at_rest;
	if (!is_pinch(now) && has_failed(search, now)) {
		give_up_method(search, now);
	} else if (!is_pinch(now) && should_defer(search, now)) {
		search->has_deferred = true;
		insert(search, search->methods.count, *search_method(search));
		give_up_method(search, now);
	} else if (is_at_rest && search->was_at_rest && now->gesture.phase != CHASE_HELD) {
		conclude(search, now); // the last order, given at rest, has sent nothing more
	} else if (is_pinch(now)) {
		follow_pinch(search, now);
	} else if (search->is_blind) {
		double notches = trunc(now->gesture.wanted_px.y / search_method(search)->rate.y);
		order_sent(search, SEARCH_FOLLOWING, (struct point){0, notches});
	} else if (now->gesture.kind != CHASE_DRAG) {
		follow_pan(search, now);
	}
	search->was_at_rest = is_at_rest && now->gesture.phase != CHASE_HELD;
}

static void start_following(struct search *search, const struct situation *now) {
	search->state = SEARCH_FOLLOWING;
	search->was_at_rest = false;
	handle_following(search, now);
}

/* The wheel is probed in each gesture, since what it does depends on what lies under it. */
static void handle_waiting(struct search *search, const struct situation *now) {
	struct method *method = search_method(search);
	struct point wanted = now->gesture.wanted_px;
	int axis = major_axis(wanted);
	double least = is_pinch(now) ? fabs(method->rate.x) / 2 : probe_px(search) / 2;
	double size = method_drags(method) ? probe_px(search) : 1;
	bool needs_probe = method->style == PAN_WHEEL || method->rate.x == 0 ||
		(method->style == PAN_RECENTRE && !method->is_proven[axis]);
	if (pan_style_is_timed(method->style) || !needs_probe) {
		search->axes[0].forgiven = search->head_start_px.x;
		search->axes[1].forgiven = search->head_start_px.y;
		start_following(search, now);
	} else if (fabs(along(wanted, axis)) >= least && !is_pinch(now) && axis == 0 &&
		method->style == PAN_WHEEL && !method->is_proven[0]) {
		try_next(search, now); // some games zoom out by both ways of the wheel's other axis
	} else if (fabs(along(wanted, axis)) >= least) {
		search->probe = point_scale(AXES[axis], copysign(size, along(wanted, axis)));
		order_sent(search, SEARCH_PROBING, search->probe);
	} else if (now->gesture.phase != CHASE_HELD) {
		finish(search, VERDICT_NONE);
	}
}

/*
 * What is clicked comes to the map's centre, in whole tiles. So a probe shows a step that is exact,
 * and how far to one side that centre is.
 */
static void take_centre(struct search *search, const struct estimate *seen) {
	struct method *method = search_method(search);
	int axis = major_axis(search->probe);
	double step_px = fabs(along(seen->shift_px, axis));
	set_along(&method->rate, axis, step_px);
	set_along(&method->centre_px, 1 - axis,
		along(point_add(method->centre_px, seen->shift_px), 1 - axis));
	method->is_proven[axis] = true;
	search->shift_px = point_add(search->shift_px, seen->shift_px);
	search->head_start_px = point_add(search->head_start_px, seen->shift_px);
	begin_attempt(search);
}

static void handle_probing(struct search *search, const struct situation *now) {
	const struct estimate *seen = &now->estimate;
	struct method *method = search_method(search);
	// A game that puts the pointer back takes a slight retreat for the whole way once more.
	bool has_retreated = !point_equal(search->order.sent, search->probe);
	if (method->style == PAN_DRAG && !has_retreated && !seen->runs_on &&
		has_answered(search, now)) {
		search->probed = *seen;
		order_sent(search, SEARCH_PROBING, point_scale(search->probe, 0.9));
		return;
	}
	bool has_repeated =
		has_retreated && point_length(seen->shift_px) > 1.5 * point_length(search->probed.shift_px);
	bool runs_on = (seen->runs_on || has_repeated) && method_drags(method);
	// Either the game puts the pointer back, or it scrolls for as long as the pointer stays away.
	if (runs_on && method->style == PAN_DRAG) {
		insert(search, search->current + 1,
			(struct method){.style = PAN_JOYSTICK, .source = method->source});
		insert(search, search->current + 1,
			(struct method){.style = PAN_STEPS, .source = method->source});
	}
	if (method->style == PAN_RECENTRE &&
		point_dot(seen->shift_px, search->probe) > probe_px(search)) {
		take_centre(search, seen);
		return;
	}
	search->is_blind = now->gesture.kind == CHASE_SCROLL && !has_answered(search, now);
	if (runs_on || method->style == PAN_RECENTRE ||
		!(has_answered(search, now) || search->is_blind)) {
		give_up_method(search, now);
		return;
	}
	if (is_pinch(now)) {
		method->rate.x = seen->growth / seen->sent.x;
		search->at_rest = *seen;
	}
	start_following(search, now);
}

/* A notch that met the end of a zoom, a list or a value did nothing, but taking it back has. */
static void handle_undoing(struct search *search, const struct situation *now) {
	const struct estimate *seen = &now->estimate;
	bool has_moved = seen->is_displaced && !search->probed.is_displaced;
	search->restores_value = seen->is_changed && !search->probed.is_changed && !has_moved;
	if (search_method(search)->style == PAN_WHEEL && (has_moved || search->restores_value)) {
		search->has_stirred |= has_moved;
		order_sent(search, SEARCH_REDOING, search->probe);
	} else {
		try_next(search, now);
	}
}

/* A list that was at its end follows as soon as the fingers turn back. */
static void handle_redoing(struct search *search, const struct situation *now) {
	int axis = major_axis(search->probe);
	double step_px = along(now->estimate.step_px, axis);
	if (search->restores_value && now->estimate.is_changed) {
		order_sent(search, SEARCH_RETRACTING, (struct point){0, 0});
		return;
	}
	if (is_pinch(now) || !has_answered(search, now) || step_px == 0) {
		try_next(search, now);
		return;
	}
	search_method(search)->rate = (struct point){step_px, step_px};
	search->axes[axis].end = along(search->probe, axis);
	start_following(search, now);
}

void search_begin(struct search *search, const struct chase_report *gesture) {
	begin_attempt(search);
	if (!gesture->is_checked) {
		search->order.attempt = 0;
		search->state = SEARCH_FOLLOWING;
	}
}

void search_step(struct search *search, struct situation now) {
	now.estimate.is_at_rest &= !now.gesture.is_busy;
	if (now.gesture.phase == CHASE_OVER && search->state == SEARCH_FOLLOWING) {
		conclude(search, &now);
	} else if (now.gesture.phase == CHASE_OVER && search->state != SEARCH_DONE) {
		finish(search, VERDICT_NONE);
	} else if (search->state == SEARCH_WAITING) {
		handle_waiting(search, &now);
	} else if (search->state == SEARCH_FOLLOWING) {
		handle_following(search, &now);
	} else if (search->state == SEARCH_PROBING && now.estimate.is_at_rest) {
		handle_probing(search, &now);
	} else if (search->state == SEARCH_UNDOING && now.estimate.is_at_rest) {
		handle_undoing(search, &now);
	} else if (search->state == SEARCH_REDOING && now.estimate.is_at_rest) {
		handle_redoing(search, &now);
	} else if (search->state == SEARCH_RETRACTING && now.estimate.is_at_rest) {
		try_next(search, &now);
	}
}
