#include "watcher/sight/track.h"

#include <math.h>
#include <string.h>

// The frame in progress may have read its input already, so only the one after it answers.
enum { FRAMES_TO_ANSWER = 2 };

static const double QUICKEST_ANSWER_S = 0.03;
static const double ON_DEMAND_ANSWER_S = 0.25; // of a game that draws only what changes
static const double STALL_S = 1;               // of one that draws steadily
static const double REST_S = 0.12;
static const double LONGEST_LEG_S = 0.35;
static const double RESTLESS_S = 0.7; // a picture that has not come to rest by then never will
static const double LEAST_SENT_SHARE = 0.1; // of all that was sent, for an axis to have a rate
// Shares of the picture's width.
static const double NOISE_SHARE = 0.012;           // a shift of less shows nothing
static const double NEAR_SHARE = 0.06;             // is under the fingers, to each side
static const double MOST_DRIFT_SHARE_PER_S = 0.15; // what goes faster is a map that glides
static const double LEVER_SHARE = 0.25; // at which a turn or a zoom is weighed against a shift

static double seconds_between(struct moment from, struct moment to) {
	return ((double)to.time_us - (double)from.time_us) / 1e6;
}

/* What was sent */

void track_begin(struct track *track, struct view view) {
	track->view = view;
	image_free(&track->start);
	track->start = image_copy(&track->key);
	track->sending_count = track->leg_count = 0;
	track->is_open = false;
}

static struct tally tally_of(const struct track *track, int sending_count) {
	return sending_count ? track->sendings[(sending_count - 1) % SENDINGS_MAX].tally
						 : (struct tally){0};
}

void track_note_sent(struct track *track, struct point sent, struct moment at, bool was_waiting) {
	struct tally last = tally_of(track, track->sending_count);
	struct point more = {fabs(sent.x - last.net.x), fabs(sent.y - last.net.y)};
	bool replaces = was_waiting && track->sending_count > 0;
	if (replaces || !point_is_zero(more)) {
		track->sending_count -= replaces;
		track->sendings[track->sending_count++ % SENDINGS_MAX] =
			(struct sending){at, {sent, point_add(last.there_and_back, more)}};
	}
}

static bool answers(const struct track *track, struct moment picture, struct moment sent) {
	double passed_s = seconds_between(sent, picture);
	return passed_s > (track->view.draws_steadily ? STALL_S : ON_DEMAND_ANSWER_S) ||
		(passed_s > QUICKEST_ANSWER_S && picture.frames >= sent.frames + FRAMES_TO_ANSWER);
}

/* How many of the sendings a picture has had time to answer. */
static int answered_count(const struct track *track, struct moment picture) {
	int count = track->sending_count;
	while (count > 0 && count > track->sending_count - SENDINGS_MAX + 1 &&
		!answers(track, picture, track->sendings[(count - 1) % SENDINGS_MAX].at)) {
		count--;
	}
	return count;
}

/* What was seen */

/* A gap of more than a stall is a game that had nothing to draw. */
static void time_frames(struct track *track, struct moment at) {
	double passed_s = seconds_between(track->frame_at, at);
	if (at.frames == track->frame_at.frames) {
		return;
	}
	if (passed_s < STALL_S / 2) {
		double frame_ms = 1e3 * passed_s / (double)(at.frames - track->frame_at.frames);
		track->pace.frame_ms += (frame_ms - track->pace.frame_ms) / (track->pace.frame_ms ? 4 : 1);
	}
	track->frame_at = at;
}

/* Where the place is now that the fingers took hold of. In perspective each place has its own pace.
 */
static struct point held_px(const struct track *track) {
	struct point at_px = track->view.at_px;
	for (int i = 0; i < track->leg_count - 1 && !track->view.seeks_zoom; i++) {
		at_px = point_add(at_px, track->legs[i].motion.shift_px);
	}
	return rect_clamp(track->view.picture_px, at_px);
}

static struct motion measure(
	const struct track *track, const struct image *before, const struct image *image) {
	if (!image_same_size(image, before)) {
		return (struct motion){.kind = MOTION_LOST};
	}
	const struct view *view = &track->view;
	struct rect image_px = {0, 0, image->width, image->height};
	struct motion motion =
		motion_measure(before, image, rect_map(view->picture_px, image_px, held_px(track)),
			view->seeks_zoom && track->sending_count > 0);
	motion.shift_px = point_sub(rect_map(image_px, view->picture_px, motion.shift_px),
		(struct point){view->picture_px.x, view->picture_px.y});
	return motion;
}

/* Two pictures must agree, so that rain does not count. */
static bool has_changed_near(const struct track *track, const struct image *image) {
	const struct image *start = &track->start;
	struct rect image_px = {0, 0, image->width, image->height};
	struct point at_px = rect_map(track->view.picture_px, image_px, track->view.at_px);
	struct rect near_px = rect_intersection(
		image_px, rect_inset((struct rect){at_px.x, at_px.y, 1, 1}, -NEAR_SHARE * image->width));
	if (!image_same_size(image, start) || !image_same_size(image, &track->key)) {
		return true;
	}
	for (int y = (int)near_px.y; y < (int)(near_px.y + near_px.height); y++) {
		for (int x = (int)near_px.x; x < (int)(near_px.x + near_px.width); x++) {
			if (image_differs(start, image, x, y) && image_differs(start, &track->key, x, y)) {
				return true;
			}
		}
	}
	return false;
}

/* Whether that way is what such a drift makes in that time, to within a picture's pixel. */
static bool is_drift(
	const struct track *track, struct point way_px, double duration_s, struct point px_per_s) {
	struct point drift_px = point_scale(px_per_s, duration_s);
	double pixel_px = track->view.picture_px.width / fmax(1, track->key.width);
	return point_distance(way_px, drift_px) < point_length(drift_px) / 4 + pixel_px / 2;
}

/* The mean velocity over the idle legs before `*end`, for that long. It moves `*end` back. */
static bool take_velocity(const struct track *track, int *end, struct point *px_per_s) {
	struct point way_px = {0, 0};
	double duration_s = 0;
	double growth = 0;
	while (duration_s < REST_S && *end > 0 && track->legs[*end - 1].is_idle) {
		const struct leg *leg = &track->legs[--*end];
		way_px = point_add(way_px, leg->motion.shift_px);
		growth += leg->motion.growth;
		duration_s += leg->duration_s;
	}
	*px_per_s = point_scale(way_px, 1 / fmax(duration_s, REST_S));
	return duration_s >= REST_S && fabs(growth) < NOISE_SHARE / 2; // a zoom is no drift
}

/* Drift keeps its velocity while nothing is sent, whereas a map that glides slows down. */
static bool find_drift(const struct track *track, struct point *drift_px_per_s) {
	int end = track->leg_count;
	struct point last;
	struct point before;
	if (!take_velocity(track, &end, &last) || !take_velocity(track, &end, &before) ||
		!is_drift(track, point_scale(before, REST_S), REST_S, last)) {
		return false;
	}
	if (!track->view.holds_button &&
		point_length(last) > MOST_DRIFT_SHARE_PER_S * track->view.picture_px.width) {
		return false;
	}
	*drift_px_per_s = point_between(last, before);
	return true;
}

/* A long gesture runs out of legs. The two oldest then become one. */
static void make_room(struct track *track) {
	struct leg *legs = track->legs;
	legs[1].motion.kind = MOTION_MOVED;
	legs[1].motion.shift_px = point_add(legs[0].motion.shift_px, legs[1].motion.shift_px);
	legs[1].motion.growth += legs[0].motion.growth;
	legs[1].motion.turn_rad += legs[0].motion.turn_rad;
	legs[1].duration_s += legs[0].duration_s;
	memmove(legs, legs + 1, (size_t)--track->leg_count * sizeof *legs);
}

/* The key stays while nothing moves, so that a slow motion adds up to one that shows. */
void track_see(struct track *track, struct image image, struct moment at) {
	int count = answered_count(track, at);
	bool is_answered = count == track->sending_count;
	time_frames(track, at);
	if (track->key.grey) {
		track->leg_count -= track->is_open;
		if (track->leg_count == LEGS_MAX) {
			make_room(track);
		}
		struct leg *leg = &track->legs[track->leg_count++];
		*leg = (struct leg){.motion = measure(track, &track->key, &image),
			.duration_s = seconds_between(track->key_at, at),
			.has_frame = at.frames > track->key_at.frames,
			.is_changed = track->view.seeks_zoom && has_changed_near(track, &image),
			.sent = tally_of(track, track->sending_count),
			.answered = tally_of(track, count),
			.is_idle = answered_count(track, track->key_at) == track->sending_count};
		track->is_open = leg->motion.kind == MOTION_STILL && leg->duration_s < LONGEST_LEG_S &&
			(leg->is_idle || !is_answered);
	}
	if (track->key.grey && !track->view.holds_button) {
		find_drift(track, &track->pace.drift_px_per_s);
	}
	if (track->is_open) {
		image_free(&image);
	} else {
		image_free(&track->key);
		track->key = image;
		track->key_at = at;
	}
}

void track_finish(struct track *track) {
	track->is_open = false;
	image_free(&track->start);
	image_free(&track->key);
}

/* The estimate */

/* Clouds are what moves most in some legs only, so drift is taken out only where it fits. */
static struct point without_drift(const struct track *track, const struct leg *leg) {
	struct point rest_px =
		point_sub(leg->motion.shift_px, point_scale(track->pace.drift_px_per_s, leg->duration_s));
	double drift_px = point_length(track->pace.drift_px_per_s) * leg->duration_s;
	return point_length(rest_px) < drift_px ? (struct point){0, 0} : leg->motion.shift_px;
}

/* What has shown along one axis. */
struct response {
	double shift_px, furthest_px, step_px;
	double rate, stalled;
};

static struct response respond(const struct track *track, struct point axis, double noise_px) {
	struct response response = {0};
	double travel_px = 0;
	double agreement = 0; // positive if it goes the way of what is sent
	double lost_net = 0;
	double lost_both_ways = 0;
	struct tally at_motion = {0};
	struct leg last = {0};
	for (const struct leg *leg = track->legs; leg < track->legs + track->leg_count; leg++) {
		double moved_px = point_dot(without_drift(track, leg), axis);
		bool was_lost = leg->motion.kind == MOTION_LOST && response.furthest_px > noise_px;
		if (was_lost) {
			struct point more = point_between(point_sub(leg->sent.net, last.sent.net),
				point_sub(leg->answered.net, last.answered.net));
			lost_net += point_dot(more, axis);
			lost_both_ways += fabs(point_dot(more, axis));
		}
		response.shift_px += moved_px;
		response.furthest_px = fmax(response.furthest_px, fabs(response.shift_px));
		if (fabs(moved_px) > noise_px / 4 || was_lost) {
			travel_px += fabs(moved_px);
			agreement += response.shift_px * point_dot(leg->sent.net, axis);
			at_motion = leg->sent;
		}
		if (fabs(moved_px) > noise_px && (!response.step_px || fabs(moved_px) < response.step_px)) {
			response.step_px = fabs(moved_px);
		}
		last = *leg;
	}
	double answered = point_dot(last.answered.there_and_back, axis);
	double moving = point_dot(at_motion.there_and_back, axis);
	// A map may slide along a slanting edge, which says nothing of the little that was sent across.
	bool was_sent = answered > LEAST_SENT_SHARE * point_length(last.answered.there_and_back);
	if (was_sent && response.furthest_px > noise_px && fmin(answered, moving) > lost_both_ways) {
		response.rate = copysign(travel_px / (fmin(answered, moving) - lost_both_ways), agreement);
	}
	response.shift_px += response.rate * lost_net;
	response.stalled = copysign(
		fmax(0, answered - moving), point_dot(point_sub(last.answered.net, at_motion.net), axis));
	return response;
}

/* Adds up what no axis has to itself. */
static void add_legs(const struct track *track, struct estimate *estimate) {
	double still_s = 0;
	double idle_s = 0;
	bool has_drawn_still = false;
	int moved_count = 0;
	for (const struct leg *leg = track->legs; leg < track->legs + track->leg_count; leg++) {
		const struct motion *motion = &leg->motion;
		bool has_moved = motion->kind == MOTION_MOVED &&
			(!point_is_zero(without_drift(track, leg)) || fabs(motion->growth) > NOISE_SHARE);
		if (has_moved) {
			moved_count++;
			estimate->growth += motion->growth;
			estimate->turn_rad += motion->turn_rad;
			estimate->near_share += (motion->near_share - estimate->near_share) / moved_count;
			estimate->whole_share += (motion->whole_share - estimate->whole_share) / moved_count;
		}
		estimate->lost_count += motion->kind == MOTION_LOST;
		estimate->sent = leg->answered.net;
		estimate->is_changed = leg->is_changed;
		estimate->is_answered = point_equal(
			leg->answered.there_and_back, tally_of(track, track->sending_count).there_and_back);
		still_s = has_moved || !leg->is_idle ? 0 : still_s + leg->duration_s;
		idle_s = leg->is_idle ? idle_s + leg->duration_s : 0;
		has_drawn_still = still_s > 0 && (has_drawn_still || leg->has_frame);
	}
	// A slow game shows one frame for longer than a rest, and the next may still bring the answer.
	bool stands = still_s >= REST_S && (has_drawn_still || !track->view.draws_steadily);
	estimate->is_at_rest = estimate->is_answered && (stands || idle_s >= RESTLESS_S);
}

/* How far a picture that has never come to rest may have gone by itself, as its idle legs did. */
static double unrest_px(const struct track *track) {
	double idle_px = 0;
	double idle_s = 0;
	double all_s = 0;
	for (const struct leg *leg = track->legs; leg < track->legs + track->leg_count; leg++) {
		double moved_px = point_length(without_drift(track, leg));
		bool is_restless = leg->is_idle && (moved_px > 0 || leg->duration_s < REST_S);
		idle_px = is_restless ? idle_px + moved_px : 0;
		idle_s = is_restless ? idle_s + leg->duration_s : 0;
		all_s += leg->duration_s;
	}
	return idle_s >= RESTLESS_S ? idle_px * all_s / idle_s : 0;
}

/* Legs that were missed do not add up to nothing, so a way there and back is looked at whole. */
static bool differs_from_start(const struct track *track, double noise_px) {
	struct leg whole = {.motion = measure(track, &track->start, &track->key)};
	for (int i = 0; i < track->leg_count; i++) {
		whole.duration_s += track->legs[i].duration_s;
	}
	return fabs(whole.motion.growth) > NOISE_SHARE ||
		point_length(without_drift(track, &whole)) > noise_px;
}

struct estimate track_estimate(const struct track *track) {
	struct estimate estimate = {0};
	double width_px = track->view.picture_px.width;
	double noise_px = NOISE_SHARE * width_px;
	add_legs(track, &estimate);
	struct point running_px_per_s = {0, 0};
	if (find_drift(track, &running_px_per_s)) {
		estimate.is_at_rest = estimate.is_answered;
		estimate.runs_on = !is_drift(
			track, point_scale(running_px_per_s, REST_S), REST_S, track->pace.drift_px_per_s);
	}

	struct response x = respond(track, (struct point){1, 0}, noise_px);
	struct response y = respond(track, (struct point){0, 1}, noise_px);
	estimate.shift_px = (struct point){x.shift_px, y.shift_px};
	estimate.rate = (struct point){x.rate, y.rate};
	estimate.stalled = (struct point){x.stalled, y.stalled};
	estimate.step_px = (struct point){x.step_px, y.step_px};

	double along_px = hypot(x.rate ? x.furthest_px : 0, y.rate ? y.furthest_px : 0);
	double aside_px = hypot(x.rate ? 0 : x.shift_px, y.rate ? 0 : y.shift_px);
	double bent_px = LEVER_SHARE * width_px * hypot(estimate.growth, estimate.turn_rad);
	estimate.shift_confidence =
		along_px / (along_px + aside_px + bent_px + unrest_px(track) + noise_px);
	estimate.has_stirred = point_length(estimate.shift_px) + bent_px > 2 * noise_px ||
		2 * estimate.lost_count > track->leg_count;
	// A zoom about the picture's middle shifts what is under the fingers, but only so far.
	double grown_px = width_px * fabs(estimate.growth);
	estimate.zoom_confidence = grown_px /
		(grown_px + point_length(estimate.shift_px) + width_px * fabs(estimate.turn_rad) +
			noise_px);
	estimate.is_displaced = estimate.is_at_rest && track->view.seeks_zoom &&
		(point_length(estimate.shift_px) > noise_px || estimate.zoom_confidence > 0.5) &&
		(!point_is_zero(estimate.sent) || differs_from_start(track, noise_px));
	return estimate;
}
