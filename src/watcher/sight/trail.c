#include "watcher/sight/trail.h"

#include <math.h>
#include <string.h>

// A picture is kept as the key for this long, so that a slow map adds up to a shift that shows.
static const double LONGEST_LEG_S = 0.25;
static const double LONGEST_DOUBT_S = 1;
static const double FASTEST_WEATHER_PX_PER_S = 250;
static const double LEAST_UPHEAVAL = 0.3;    // of the picture's detail, beyond its restlessness
static const double WEATHERS_SHARE = 0.5;    // that it may change in one leg, though not in all
static const double LEAST_SHIFT_PX = 1.2;    // of an image
static const double RUNNING_ON_SHARE = 0.14; // of the whole way, by which the map lags midway
static const double LEAP_SHARE = 0.22;       // of the picture's width
enum { LEAST_LEAP_SUPPORT = 30 };

static struct point shift_px(const struct trail *trail, const struct plane *plane) {
	return point_scale(plane->motion.shift_px, trail->shrink);
}

static bool drifts_at(
	const struct trail *trail, double duration_s, struct point moved_px, struct point px_per_s) {
	struct point drift_px = point_scale(px_per_s, duration_s);
	return point_distance(moved_px, drift_px) <
		LEAST_SHIFT_PX * trail->shrink + 0.3 * point_length(drift_px);
}

bool trail_is_weather(const struct trail *trail, struct point moved_px, double duration_s) {
	for (int i = 0; i < trail->weather.count; i++) {
		if (drifts_at(trail, duration_s, moved_px, trail->weather.drifts_px_per_s[i])) {
			return true;
		}
	}
	return false;
}

static bool is_along(struct point a_px, struct point b_px) {
	return point_dot(a_px, b_px) > 0.95 * point_length(a_px) * point_length(b_px);
}

static bool is_dragged_way(const struct trail *trail, struct point moved_px) {
	return is_along(moved_px, trail->drag_px) ||
		is_along(moved_px, point_scale(trail->drag_px, -1));
}

/* A background that repeats seems to leap by its period, so a leap needs far more support. */
static struct flow without_false_leaps(const struct trail *trail, struct flow flow) {
	struct flow kept = {.changed_share = flow.changed_share};
	for (int i = 0; i < flow.count; i++) {
		const struct plane *plane = &flow.planes[i];
		struct point shift = plane->motion.shift_px;
		int rival_support = flow.planes[i == 0 ? 1 : 0].support;
		if (is_dragged_way(trail, shift) || point_length(shift) < LEAP_SHARE * trail->key.width ||
			(plane->support >= LEAST_LEAP_SUPPORT && plane->support > 2 * rival_support)) {
			kept.planes[kept.count++] = *plane;
		}
	}
	return kept;
}

/*
 * The map may have less detail than a far background, which goes the same way but less far, or than
 * slow weather that is not known yet.
 */
static bool outruns(const struct trail *trail, const struct leg *leg, const struct plane *plane,
	const struct plane *stronger) {
	struct point a_px = shift_px(trail, plane);
	struct point b_px = shift_px(trail, stronger);
	bool is_slow = point_length(b_px) < FASTEST_WEATHER_PX_PER_S * leg->duration_s;
	return !leg->is_idle && point_length(a_px) > 1.3 * point_length(b_px) &&
		plane->support > stronger->support / (is_slow ? 8 : 4) && (is_along(a_px, b_px) || is_slow);
}

/* Returns NULL if only the weather moved. */
static const struct plane *find_map(const struct trail *trail, const struct leg *leg) {
	const struct plane *map = NULL;
	for (const struct plane *plane = leg->flow.planes; plane < leg->flow.planes + leg->flow.count;
		plane++) {
		if (!trail_is_weather(trail, shift_px(trail, plane), leg->duration_s) &&
			(!map || outruns(trail, leg, plane, map))) {
			map = plane;
		}
	}
	return map;
}

static bool is_upheaval(const struct trail *trail, const struct leg *leg) {
	double usual = fmax(trail->weather.restlessness, leg->flow.count > 0 ? WEATHERS_SHARE : 0);
	return leg->flow.changed_share > usual + LEAST_UPHEAVAL;
}

/* On one axis. It counts afresh when the pan turns round, or the map goes its way. */
static double sent_in_vain(double so_far, double sent, double moved_image_px) {
	double in_vain = so_far * sent < 0 ? sent : so_far + sent;
	return moved_image_px * copysign(1, in_vain) > LEAST_SHIFT_PX ? 0 : in_vain;
}

static void add_leg(struct travel *travel, const struct trail *trail, const struct leg *leg) {
	const struct plane *map = find_map(trail, leg);
	bool is_lost = !map && is_upheaval(trail, leg);
	travel->idle_s = leg->is_idle ? travel->idle_s + leg->duration_s : 0;
	travel->quiet_s = leg->is_idle && !map && !is_lost ? travel->quiet_s + leg->duration_s : 0;
	travel->moved_us = map || is_lost ? leg->end_us : travel->moved_us;
	if (is_lost) {
		travel->lost_count++;
		travel->sent_unseen = point_add(travel->sent_unseen, leg->sent);
		return;
	}
	struct point moved_px = map ? shift_px(trail, map) : (struct point){0, 0};
	struct point along = point_scale(moved_px, trail->sense / trail->shrink);
	struct point *since = &travel->sent_since_it_moved;
	*since = (struct point){
		sent_in_vain(since->x, leg->sent.x, along.x), sent_in_vain(since->y, leg->sent.y, along.y)};
	travel->shift_px = point_add(travel->shift_px, moved_px);
	travel->sent = point_add(travel->sent, leg->sent);
	travel->sent_either_way =
		point_add(travel->sent_either_way, (struct point){fabs(leg->sent.x), fabs(leg->sent.y)});
	travel->turn_degrees += map ? map->motion.turn_degrees : 0;
	travel->growth += map ? log(map->motion.scale) : 0;
}

struct travel trail_travel(const struct trail *trail) {
	struct travel travel = trail->earlier;
	for (int i = 0; i < trail->count; i++) {
		add_leg(&travel, trail, &trail->legs[i]);
	}
	return travel;
}

bool trail_runs_on(const struct trail *trail) {
	struct travel whole = trail_travel(trail);
	double all_sent = point_length(point_add(whole.sent, whole.sent_unseen));
	struct travel part = trail->earlier;
	for (int i = 0;
		i < trail->count && point_length(point_add(part.sent, part.sent_unseen)) < 0.4 * all_sent;
		i++) {
		add_leg(&part, trail, &trail->legs[i]);
	}
	double sent_share = point_length(part.sent) / point_length(whole.sent);
	return point_length(part.shift_px) <
		(sent_share - RUNNING_ON_SHARE) * point_length(whole.shift_px);
}

/*
 * What creeps while the map runs is taken for weather, until the game is left alone to show it.
 * What creeps the map's way is a far background.
 */
static void suspect_weather(struct trail *trail, const struct leg *leg) {
	const struct plane *map = find_map(trail, leg);
	for (int i = 0; map && i < leg->flow.count && trail->weather.count < PLANES_MAX; i++) {
		struct point moved_px = shift_px(trail, &leg->flow.planes[i]);
		double most_px = fmin(
			point_length(shift_px(trail, map)) / 2, FASTEST_WEATHER_PX_PER_S * leg->duration_s);
		if (point_length(moved_px) < most_px && !is_along(moved_px, shift_px(trail, map)) &&
			!trail_is_weather(trail, moved_px, leg->duration_s)) {
			trail->weather.drifts_px_per_s[trail->weather.count++] =
				point_scale(moved_px, 1 / leg->duration_s);
		}
	}
}

/* Weather goes on steadily while the game is left alone, whereas a map that glides slows down. */
static void learn_weather(struct trail *trail) {
	const struct leg *last = &trail->legs[trail->count - 1];
	struct weather weather = {.count = last->flow.count};
	for (int i = 0; i < weather.count; i++) {
		weather.drifts_px_per_s[i] =
			point_scale(shift_px(trail, &last->flow.planes[i]), 1 / last->duration_s);
		if (point_length(weather.drifts_px_per_s[i]) > FASTEST_WEATHER_PX_PER_S) {
			return;
		}
	}
	double steady_s = 0;
	for (int i = trail->count - 1; i >= 0 && steady_s < LONGEST_LEG_S; i--) {
		const struct leg *leg = &trail->legs[i];
		bool is_alike = leg->flow.count == 0 && weather.count == 0;
		for (int j = 0; j < weather.count && leg->flow.count > 0; j++) {
			is_alike |= drifts_at(trail, leg->duration_s, shift_px(trail, &leg->flow.planes[0]),
				weather.drifts_px_per_s[j]);
		}
		if (!leg->is_idle || !is_alike) {
			return;
		}
		steady_s += leg->duration_s;
		weather.restlessness = fmax(weather.restlessness, leg->flow.changed_share);
	}
	if (steady_s >= LONGEST_LEG_S) {
		trail->weather = weather;
	}
}

/* Hidden leaps */

/* Of the legs in which a dragged map was not seen, a leap is likeliest where most changed. */
static void suspect_leap(struct trail *trail, const struct leg *leg) {
	struct doubt *doubt = &trail->doubt;
	double most_share = doubt->before.grey ? trail->legs[doubt->leg].flow.changed_share : 0;
	if (!point_is_zero(trail->drag_px) && !leg->is_idle && !find_map(trail, leg) &&
		(leg->flow.changed_share > most_share || is_upheaval(trail, leg))) {
		image_free(&doubt->before);
		*doubt = (struct doubt){image_copy(&trail->key), trail->key_us, trail->count - 1};
	}
}

/* Gives the doubted leg all that the map has done since its start, but for what later legs saw. */
static void make_up_leap(struct trail *trail, struct plane whole) {
	struct leg *doubted = &trail->legs[trail->doubt.leg];
	struct travel since = {0};
	for (const struct leg *leg = doubted + 1; leg < trail->legs + trail->count; leg++) {
		add_leg(&since, trail, leg);
	}
	whole.motion.shift_px =
		point_sub(whole.motion.shift_px, point_scale(since.shift_px, 1.0 / trail->shrink));
	whole.motion.turn_degrees -= since.turn_degrees;
	whole.motion.scale /= exp(since.growth);
	doubted->flow.planes[0] = whole;
	doubted->flow.count = 1;
}

/* Clouds may hide where a leap has led in one picture, and show it in a later one. */
static void seek_leap(struct trail *trail, const struct image *image, uint64_t time_us) {
	struct doubt *doubt = &trail->doubt;
	double duration_s = (double)(time_us - doubt->before_us) / 1e6;
	if (duration_s > LONGEST_DOUBT_S) {
		image_free(&doubt->before);
	}
	if (!doubt->before.grey || doubt->leg == trail->count - 1) {
		return;
	}
	struct leg whole = {.flow = motion_flow(&doubt->before, image), .duration_s = duration_s};
	const struct plane *map = find_map(trail, &whole);
	if (map && is_dragged_way(trail, shift_px(trail, map)) &&
		point_length(shift_px(trail, map)) > FASTEST_WEATHER_PX_PER_S * duration_s) {
		make_up_leap(trail, *map);
		image_free(&doubt->before);
	}
}

/* Pictures */

static void set_key(struct trail *trail, struct image image, uint64_t time_us, struct point sent) {
	image_free(&trail->key);
	trail->key = image;
	trail->key_us = time_us;
	trail->key_sent = sent;
	trail->is_open = false;
}

void trail_begin(struct trail *trail, struct image image, uint64_t time_us, struct point sent) {
	set_key(trail, image, time_us, sent);
	trail->earlier = (struct travel){.sent_unseen = sent};
	trail->count = 0;
	image_free(&trail->doubt.before);
}

void trail_add(
	struct trail *trail, struct image image, uint64_t time_us, struct point sent, bool is_idle) {
	trail->count -= trail->is_open ? 1 : 0;
	if (trail->count == LEGS_MAX) {
		add_leg(&trail->earlier, trail, &trail->legs[0]);
		memmove(trail->legs, trail->legs + 1, (size_t)--trail->count * sizeof *trail->legs);
		image_free(&trail->doubt.before);
	}
	struct leg *leg = &trail->legs[trail->count++];
	*leg = (struct leg){.flow = without_false_leaps(trail, motion_flow(&trail->key, &image)),
		.end_us = time_us,
		.duration_s = fmax(1e-3, ((double)time_us - (double)trail->key_us) / 1e6),
		.sent = point_sub(sent, trail->key_sent)};
	leg->is_idle = is_idle && point_is_zero(leg->sent);
	// The leg in which the last was answered is closed too, so that an idle one can follow.
	bool has_shown = leg->flow.count > 0 || is_upheaval(trail, leg) || (is_idle && !leg->is_idle);
	if (has_shown || leg->duration_s >= LONGEST_LEG_S) {
		suspect_weather(trail, leg);
		learn_weather(trail);
		suspect_leap(trail, leg);
		seek_leap(trail, &image, time_us);
		set_key(trail, image, time_us, sent);
	} else {
		trail->is_open = true;
		image_free(&image);
	}
}

bool trail_is_lost(const struct trail *trail) {
	const struct leg *leg = &trail->legs[trail->count - 1];
	return !find_map(trail, leg) && is_upheaval(trail, leg);
}

void trail_amend(struct trail *trail, struct point sent) {
	struct point *booked =
		trail->count > 0 ? &trail->legs[trail->count - 1].sent : &trail->earlier.sent_unseen;
	*booked = point_add(*booked, point_sub(sent, trail->key_sent));
	trail->key_sent = sent;
}

void trail_finish(struct trail *trail) {
	image_free(&trail->doubt.before);
	image_free(&trail->key);
}
