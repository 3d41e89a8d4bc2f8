/* Finds the one projective map that most pairs of landmarks agree with. */
#include "watcher/sight/motion.h"

#include <math.h>
#include <stdlib.h>

#include "watcher/sight/landmark.h"

enum {
	TERMS = 8,
	GUESSES = 240,
	REFITS = 4,
	LEAST_SUPPORT = 8,
	FIRM_SUPPORT = 60,
	AMPLE_SUPPORT = 300,
	STRAYS_MAX = 2,
	ZOOM_RUNGS = 5
};

static const double TOLERANCE_PX = 2;
// Keeps at zero what the pairs leave open, so that one pair gives a plain shift.
static const double STIFFNESS = 2e-4;
// Of the picture's shorter side. A cursor, a unit or a label is narrower than this.
static const double LEAST_SPREAD = 0.07;
static const double CLEAR_SHARE = 0.9; // of the pairs: more guesses could find nothing better
static const double LEAST_GROWTH = 0.02;
static const double MOST_DRIFT_PX = 12; // of weather, between two pictures
static const double ZOOM_RUNG = 1.26;

/*
 * It takes (x, y) to (x + t0 + t1 x + t2 y, y + t3 + t4 x + t5 y) / (1 + t6 x + t7 y), where x and
 * y are measured from the picture's middle, in half widths.
 */
struct warp {
	double terms[TERMS];
	int support; // the pairs that agree
};

static struct point warp_point(const struct warp *warp, struct point at) {
	const double *t = warp->terms;
	struct point flat = {
		at.x + t[0] + t[1] * at.x + t[2] * at.y, at.y + t[3] + t[4] * at.x + t[5] * at.y};
	return point_scale(flat, 1 / (1 + t[6] * at.x + t[7] * at.y));
}

/* Least squares. The matrix is positive definite, so elimination needs no pivots. */
static struct warp warp_through(const struct pairs *pairs) {
	double normal[TERMS][TERMS + 1] = {0};
	for (const struct pair *pair = pairs->items; pair < pairs->items + pairs->count; pair++) {
		struct point p = pair->from;
		struct point q = pair->to;
		const double rows[2][TERMS + 1] = {
			{1, p.x, p.y, 0, 0, 0, -q.x * p.x, -q.x * p.y, q.x - p.x},
			{0, 0, 0, 1, p.x, p.y, -q.y * p.x, -q.y * p.y, q.y - p.y}};
		for (int i = 0; i < TERMS; i++) {
			for (int j = 0; j <= TERMS; j++) {
				normal[i][j] += rows[0][i] * rows[0][j] + rows[1][i] * rows[1][j];
			}
		}
	}
	for (int i = 0; i < TERMS; i++) {
		normal[i][i] += i == 0 || i == 3 ? 1e-9 : STIFFNESS;
	}
	for (int i = 0; i < TERMS; i++) {
		for (int row = 0; row < TERMS; row++) {
			double factor = row == i ? 0 : normal[row][i] / normal[i][i];
			for (int j = i; j <= TERMS; j++) {
				normal[row][j] -= factor * normal[i][j];
			}
		}
	}
	struct warp warp = {0};
	for (int i = 0; i < TERMS; i++) {
		warp.terms[i] = normal[i][TERMS] / normal[i][i];
	}
	return warp;
}

static void gather(
	struct warp *warp, const struct pairs *pairs, double tolerance, struct pairs *agreeing) {
	agreeing->count = 0;
	for (const struct pair *pair = pairs->items; pair < pairs->items + pairs->count; pair++) {
		struct point miss = point_sub(warp_point(warp, pair->from), pair->to);
		if (point_dot(miss, miss) < tolerance * tolerance) {
			agreeing->items[agreeing->count++] = *pair;
		}
	}
	warp->support = agreeing->count;
}

static int compare_numbers(const void *a, const void *b) {
	double difference = *(const double *)a - *(const double *)b;
	return difference < 0 ? -1 : difference > 0;
}

/* The width of the middle half of them, in the direction in which that is least. */
static double spread(const struct pairs *pairs) {
	static const struct point directions[] = {
		{1, 0}, {0, 1}, {M_SQRT1_2, M_SQRT1_2}, {M_SQRT1_2, -M_SQRT1_2}};
	double least = INFINITY;
	for (size_t way = 0; way < sizeof directions / sizeof *directions; way++) {
		double along[PAIRS_MAX] = {0};
		for (int i = 0; i < pairs->count; i++) {
			along[i] = point_dot(pairs->items[i].from, directions[way]);
		}
		qsort(along, (size_t)pairs->count, sizeof *along, compare_numbers);
		least = fmin(least, along[pairs->count * 3 / 4] - along[pairs->count / 4]);
	}
	return least;
}

/* A camera neither mirrors the map nor squeezes it much more one way than the other. */
static bool is_plausible(const struct warp *warp) {
	const double *t = warp->terms;
	double across = 1 + t[1];
	double down = 1 + t[5];
	return across > 0.2 && down > across / 2 && down < across * 2 && hypot(t[6], t[7]) < 0.7;
}

/* Guesses from one to three pairs, and refits each promising guess to all that agree with it. */
static struct warp find_consensus(
	const struct pairs *pairs, double tolerance, double least_spread) {
	struct warp best = {.support = LEAST_SUPPORT - 1};
	struct pairs chosen;
	uint32_t chance = 1;
	for (int guess = 0; guess < GUESSES && best.support < CLEAR_SHARE * pairs->count; guess++) {
		chosen.count = 1 + guess % 3;
		for (int i = 0; i < chosen.count; i++) {
			chance = chance * 1664525 + 1013904223;
			chosen.items[i] = pairs->items[(chance >> 8) % (uint32_t)pairs->count];
		}
		struct warp warp = warp_through(&chosen);
		gather(&warp, pairs, tolerance, &chosen);
		for (int i = 0; i < REFITS && warp.support > best.support / 2 + 1; i++) {
			warp = warp_through(&chosen);
			gather(&warp, pairs, tolerance, &chosen);
		}
		if (warp.support > best.support && is_plausible(&warp) && spread(&chosen) > least_spread) {
			best = warp;
		}
	}
	return best;
}

static struct motion describe(const struct warp *warp, double half_width_px) {
	// Of the place that passed through the middle half-way.
	struct point from = point_scale(warp_point(warp, (struct point){0, 0}), -0.5);
	struct point to = warp_point(warp, from);
	const double nudge = 0.01;
	struct point across = point_sub(warp_point(warp, (struct point){from.x + nudge, from.y}), to);
	return (struct motion){.is_known = true,
		.shift_px = point_scale(point_sub(to, from), half_width_px),
		.scale = point_length(across) / nudge,
		.turn_degrees = atan2(across.y, across.x) * 180 / M_PI};
}

static void drop_agreeing(const struct warp *warp, struct pairs *pairs, double tolerance) {
	int kept = 0;
	for (int i = 0; i < pairs->count; i++) {
		struct pair pair = pairs->items[i];
		if (point_distance(warp_point(warp, pair.from), pair.to) >= tolerance) {
			pairs->items[kept++] = pair;
		}
	}
	pairs->count = kept;
}

static struct warp commonest_shift(const struct pairs *pairs, double tolerance) {
	struct warp best = {0};
	struct pairs agreeing;
	for (const struct pair *pair = pairs->items; pair < pairs->items + pairs->count; pair++) {
		struct point shift = point_sub(pair->to, pair->from);
		struct warp warp = {.terms = {[0] = shift.x, [3] = shift.y}};
		gather(&warp, pairs, tolerance, &agreeing);
		best = warp.support > best.support ? warp : best;
	}
	return best;
}

/* Clouds would bend a zoom's warp. */
static void drop_drift(struct pairs *pairs, double tolerance) {
	struct warp drift = commonest_shift(pairs, tolerance);
	if (drift.support >= LEAST_SUPPORT) {
		drop_agreeing(&drift, pairs, tolerance);
	}
}

/* A warp through a few pairs bends to take in a stray one, and is then far out at the middle. */
static struct warp unbent(struct warp warp, const struct pairs *agreeing, double tolerance) {
	if (warp.support >= FIRM_SUPPORT) {
		return warp;
	}
	struct warp plain = commonest_shift(agreeing, tolerance);
	struct point middle = {0, 0};
	bool is_bent =
		point_distance(warp_point(&warp, middle), warp_point(&plain, middle)) > tolerance;
	return is_bent && plain.support >= warp.support - STRAYS_MAX ? plain : warp;
}

/* How much further apart they lie afterwards. A warp through a few says little of the middle. */
static double median_widening(const struct pairs *pairs) {
	double ratios[PAIRS_MAX] = {0};
	for (int i = 0; i < pairs->count; i++) {
		struct pair own = pairs->items[i];
		struct pair other = pairs->items[(i + pairs->count / 2) % pairs->count];
		ratios[i] = point_distance(own.to, other.to) / point_distance(own.from, other.from);
	}
	qsort(ratios, (size_t)pairs->count, sizeof *ratios, compare_numbers);
	return ratios[pairs->count / 2];
}

static void rescale(struct pairs *pairs, double factor, struct point offset) {
	for (struct pair *pair = pairs->items; pair < pairs->items + pairs->count; pair++) {
		pair->from = point_add(point_scale(pair->from, factor), offset);
		pair->to = point_add(point_scale(pair->to, factor), offset);
	}
}

static struct flow flow_at_scale(
	const struct image *before, const struct image *after, double scale, bool seeks_zoom) {
	struct pairs pairs;
	landmarks_pair(before, after, scale, &pairs);
	struct point middle_px = {before->width / 2.0, before->height / 2.0};
	double unit = 1 / middle_px.x;
	rescale(&pairs, unit, point_scale(middle_px, -unit));
	double tolerance = TOLERANCE_PX * fmax(1, scale) * unit;
	struct flow flow = {.changed_share = pairs.changed_share};
	if (seeks_zoom) {
		drop_drift(&pairs, tolerance);
	}
	for (int tries = 0; tries <= PLANES_MAX && flow.count < PLANES_MAX; tries++) {
		struct warp warp = find_consensus(
			&pairs, tolerance, LEAST_SPREAD * fmin(before->width, before->height) * unit);
		if (warp.support < LEAST_SUPPORT) {
			break;
		}
		struct pairs agreeing;
		gather(&warp, &pairs, tolerance, &agreeing);
		struct warp simplest = seeks_zoom ? warp : unbent(warp, &agreeing, tolerance);
		rescale(&agreeing, middle_px.x, middle_px);
		if (scale != 1 || !landmarks_repeat(before, after, &agreeing)) {
			struct motion motion = describe(&simplest, middle_px.x);
			motion.scale = seeks_zoom ? median_widening(&agreeing) : motion.scale;
			flow.planes[flow.count++] = (struct plane){motion, warp.support};
		}
		drop_agreeing(&warp, &pairs, 1.5 * tolerance);
	}
	return flow;
}

struct flow motion_flow(const struct image *before, const struct image *after) {
	return image_equal(before, after) ? (struct flow){0} : flow_at_scale(before, after, 1, false);
}

struct motion motion_measure(const struct image *before, const struct image *after) {
	struct flow flow = motion_flow(before, after);
	struct motion motion = flow.planes[0].motion;
	motion.changed_share = flow.changed_share;
	return motion;
}

static bool has_grown(const struct plane *plane) {
	return plane->motion.is_known && fabs(log(plane->motion.scale)) > LEAST_GROWTH;
}

/* What has grown counts for more, since weather may drift over a map that zooms. */
static void keep_best(struct plane *best, struct flow flow) {
	for (struct plane *plane = flow.planes; plane < flow.planes + flow.count; plane++) {
		plane->support *= has_grown(plane) ? 6 : 0;
		*best = plane->support > best->support ? *plane : *best;
	}
}

struct motion motion_measure_zoom(const struct image *before, const struct image *after) {
	struct flow flow = motion_flow(before, after);
	struct plane best = flow.planes[0];
	// What has grown here may be half map and half cloud, and what creeps may be all cloud.
	if (has_grown(&best) || point_length(best.motion.shift_px) < MOST_DRIFT_PX) {
		best.support = 0;
	}
	if (flow.count > 0) {
		keep_best(&best, flow_at_scale(before, after, 1, true));
	}
	// A zoom changes all of a map, and a map is more of the picture than this.
	for (int rung = 1; rung <= ZOOM_RUNGS && flow.changed_share > 0.2 &&
		!(has_grown(&best) && best.support >= AMPLE_SUPPORT);
		rung++) {
		keep_best(&best, flow_at_scale(before, after, pow(ZOOM_RUNG, rung), true));
		keep_best(&best, flow_at_scale(before, after, pow(ZOOM_RUNG, -rung), true));
	}
	best.motion.changed_share = flow.changed_share;
	return best.motion;
}
