#include "watcher/sight/helm.h"

#include <math.h>

static const struct point AXES[] = {{1, 0}, {0, 1}};
static const double LEAST_SHIFT_PX = 15; // that counts as a move
static const double LEAST_PAN_PX = 40;
static const double LEAST_SLACK_PX = 8;
static const double MOST_FIRST_SLACK_PX = 120; // a longer pan always pushes, to measure afresh
static const double FAR_PX = 1e4;
static const double PRIOR_WEIGHT_MS = 20; // of the rate that a pan starts with
static const double STALL_MS = 200;       // beyond the lag: a map that has moved is at its end
static const double MOST_TURN_DEGREES = 6;
static const double LEAST_GROWTH = 0.035; // as a logarithm
static const double MOST_GROWTH_PER_PX = 0.002;
static const double RESTING_S = 0.6; // after which any glide is over
static const double TEST_PUSH_MS = 250;
enum { REVERSALS_MAX = 2 };

/* What is known of one axis. The shift is signed as the fingers' way is. */
struct along {
	double wanted_px, shift_px;
	double sent, sent_either_way, sent_unseen, stalled;
};

static struct along along_axis(
	const struct helm *helm, const struct course *course, const struct travel *travel, int axis) {
	return (struct along){.wanted_px = point_dot(course->wanted_px, AXES[axis]),
		.shift_px = point_dot(travel->shift_px, AXES[axis]) * helm->sense,
		.sent = point_dot(travel->sent, AXES[axis]),
		.sent_either_way = point_dot(travel->sent_either_way, AXES[axis]),
		.sent_unseen = point_dot(travel->sent_unseen, AXES[axis]),
		.stalled = point_dot(travel->sent_since_it_moved, AXES[axis])};
}

/* There and back again, the totals say nothing of the rate. */
static bool shows_rate(struct along along) {
	return fabs(along.shift_px) > LEAST_SHIFT_PX && along.sent != 0 &&
		fabs(along.sent) > along.sent_either_way / 3;
}

static bool is_major(const struct course *course, struct along along) {
	return fabs(along.wanted_px) > 0.4 * fmax(LEAST_PAN_PX, point_length(course->wanted_px));
}

/* Steering */

static double lag_ms(const struct course *course) {
	return (double)course_lag_us(course) / 1e3;
}

static void count_reversals(struct helm_axis *axis, const struct course *course, double sent) {
	double heading = sent == axis->sent ? axis->heading : copysign(1, sent - axis->sent);
	bool has_turned = heading * axis->heading < 0 && axis->probe != PROBE_OUT;
	axis->reversals += !course->is_held && has_turned ? 1 : 0;
	axis->heading = heading;
	axis->sent = sent;
}

/* Returns whether the map is being pushed the other way. */
static bool probe(const struct helm *helm, struct helm_axis *axis, struct along along) {
	if (axis->probe == PROBE_OUT && along.shift_px * axis->probe_heading > LEAST_SHIFT_PX) {
		axis->probe = PROBE_MOVED;
		axis->probe_sent = axis->sent;
		axis->forgiven_px += along.shift_px; // aims past the end, so as to come all the way back
	} else if (axis->probe == PROBE_OUT &&
		along.sent_either_way - fabs(along.sent) > 1.5 * helm->patience_ms) {
		axis->probe = PROBE_FAILED;
	}
	return axis->probe == PROBE_OUT;
}

/* Returns how far the map is from the fingers, once it has answered all that was sent. */
static double follow_axis(const struct helm *helm, struct helm_axis *axis,
	const struct course *course, struct along along) {
	if (shows_rate(along) && !axis->was_blocked) {
		axis->px_per_ms = (axis->px_per_ms * PRIOR_WEIGHT_MS + fabs(along.shift_px)) /
			(PRIOR_WEIGHT_MS + fabs(along.sent));
	}
	double unanswered_px = axis->px_per_ms * (axis->sent - along.sent);
	double owed_px = along.wanted_px - axis->forgiven_px - along.shift_px - unanswered_px;
	bool has_moved = fabs(along.shift_px) > LEAST_SHIFT_PX || axis->probe == PROBE_MOVED;
	double stall_ms = (helm->tests_holding ? STALL_MS / 3 : STALL_MS) + lag_ms(course);
	double limit_ms = has_moved ? stall_ms : helm->patience_ms;
	bool is_stalled = fabs(along.stalled) > limit_ms;
	if (is_stalled && !axis->was_blocked && !has_moved && helm->probes && is_major(course, along)) {
		axis->probe = PROBE_OUT;
		axis->probe_sent = axis->sent;
		axis->probe_heading = -copysign(1, along.stalled);
		axis->forgiven_px = along.wanted_px;
	}
	axis->was_blocked |= is_stalled;
	if (probe(helm, axis, along)) {
		bool is_enough = fabs(axis->sent - axis->probe_sent) > 0.8 * helm->patience_ms;
		return is_enough ? 0 : axis->probe_heading * FAR_PX;
	}
	if (axis->probe == PROBE_FAILED) {
		return 0;
	}
	// What stalled before the push the other way says nothing of the way back.
	bool is_coming_back = axis->probe == PROBE_MOVED &&
		(axis->probe_sent - axis->sent) * axis->probe_heading < stall_ms;
	if (is_stalled && !is_coming_back && (owed_px + unanswered_px) * along.stalled > 0) {
		axis->forgiven_px += owed_px + unanswered_px;
		return 0;
	}
	return owed_px;
}

bool helm_steer(struct helm *helm, const struct course *course, const struct travel *travel,
	struct steering *steering) {
	struct point sent = course_sent(course, UINT64_MAX);
	double extra_ms = helm->tests_holding ? TEST_PUSH_MS + lag_ms(course) : 0;
	*steering = (struct steering){
		.serial = course->serial, .least_ms = (int)(1.1 * course->frame_ms + extra_ms)};
	for (int i = 0; i < 2; i++) {
		struct helm_axis *axis = &helm->axes[i];
		struct along along = along_axis(helm, course, travel, i);
		if (shows_rate(along) && along.shift_px * along.sent < 0 && !axis->was_blocked &&
			fabs(along.shift_px) > LEAST_PAN_PX && is_major(course, along)) {
			return false;
		}
		count_reversals(axis, course, point_dot(sent, AXES[i]));
		double owed_px = follow_axis(helm, axis, course, along);
		// Half of the shortest push, so that one more always ends nearer.
		double slack_px = fmax(LEAST_SLACK_PX,
			axis->px_per_ms * (helm->least_frames * course->frame_ms + extra_ms) / 2);
		slack_px = axis->heading == 0 ? fmin(slack_px, MOST_FIRST_SLACK_PX) : slack_px;
		// A push back waits until the last one has been seen whole, and the map does not hunt.
		bool is_answered = fabs(axis->sent - along.sent - along.sent_unseen) < 1;
		if (owed_px * axis->heading < 0 && axis->probe != PROBE_OUT &&
			(!is_answered || axis->reversals >= REVERSALS_MAX)) {
			owed_px = 0;
		}
		slack_px *= owed_px == 0 ? 3 : 1; // a push that is under way may yet go a little further
		double offset_px = along.wanted_px - owed_px - axis->px_per_ms * axis->sent;
		steering->offset_px = point_add(steering->offset_px, point_scale(AXES[i], offset_px));
		steering->px_per_ms = point_add(steering->px_per_ms, point_scale(AXES[i], axis->px_per_ms));
		steering->slack_px = point_add(steering->slack_px, point_scale(AXES[i], slack_px));
	}
	return true;
}

/* Reading */

/* Whether a good part of the pan was sent after the map had stopped for good. */
static bool was_blocked(
	const struct helm *helm, const struct course *course, const struct travel *travel, int axis) {
	struct point sent = course_sent(course, UINT64_MAX);
	double in_vain = point_distance(sent, course_sent(course, travel->moved_us));
	return course->is_timed ? helm->axes[axis].was_blocked : in_vain > 0.2 * point_length(sent);
}

static bool went_sideways(const struct reading *reading) {
	struct point heading = point_scale(reading->wanted_px, 1 / point_length(reading->wanted_px));
	bool is_straight = fmin(fabs(heading.x), fabs(heading.y)) < 0.25;
	return is_straight &&
		fabs(point_dot(reading->shift_px, heading)) < 0.7 * point_length(reading->shift_px);
}

/* Whether the picture did something else than pan, which in perspective changes sizes a little. */
static bool did_otherwise(const struct reading *reading, const struct travel *travel) {
	double shift_px = point_length(travel->shift_px);
	return fabs(travel->turn_degrees) > MOST_TURN_DEGREES ||
		fabs(travel->growth) > LEAST_GROWTH + MOST_GROWTH_PER_PX * shift_px ||
		(shift_px > LEAST_SHIFT_PX ? went_sideways(reading) : travel->lost_count > 0);
}

static void read_rates(struct reading *reading, const struct helm *helm,
	const struct course *course, const struct travel *travel) {
	for (int i = 0; i < 2 && reading->kind != READING_BLOCKED; i++) {
		struct along along = along_axis(helm, course, travel, i);
		if (is_major(course, along) && was_blocked(helm, course, travel, i)) {
			reading->kind = READING_BLOCKED;
		} else if (is_major(course, along) && shows_rate(along)) {
			double rate = along.shift_px / along.sent;
			reading->kind = READING_MOVED;
			reading->rate = point_add(reading->rate, point_scale(AXES[i], rate));
			reading->shift_px =
				point_add(reading->shift_px, point_scale(AXES[i], rate * along.sent_unseen));
		}
	}
}

struct reading helm_read(
	const struct helm *helm, const struct course *course, const struct trail *trail) {
	struct travel travel = trail_travel(trail);
	struct reading reading = {.wanted_px = course->wanted_px,
		.shift_px = point_scale(travel.shift_px, helm->sense),
		.runs_on = trail_runs_on(trail)};
	double seen_sent = point_length(travel.sent_either_way);
	bool never_rests = travel.idle_s > RESTING_S && travel.quiet_s == 0;
	if (point_length(course->wanted_px) < LEAST_PAN_PX) {
		return reading;
	}
	if (helm->axes[0].probe == PROBE_MOVED || helm->axes[1].probe == PROBE_MOVED) {
		reading.kind = READING_BLOCKED;
	} else if (never_rests ||
		(travel.lost_count > 1 && point_length(travel.sent_unseen) > seen_sent / 2)) {
		reading.kind = READING_LOST;
	} else if (did_otherwise(&reading, &travel)) {
		reading.kind = READING_OTHER;
	} else if (point_length(reading.shift_px) > LEAST_SHIFT_PX) {
		read_rates(&reading, helm, course, &travel);
	} else if (seen_sent > (course->is_timed ? helm->patience_ms / 2 : 0)) {
		reading.kind = READING_STILL;
	}
	return reading;
}

bool reading_went_backwards(const struct reading *reading) {
	return point_dot(reading->shift_px, reading->wanted_px) <
		-LEAST_SHIFT_PX * point_length(reading->wanted_px);
}

double reading_error(const struct reading *reading) {
	return point_distance(reading->shift_px, reading->wanted_px) / point_length(reading->wanted_px);
}
