/*
 * The later picture is cut into blocks. A few of them are sought all over the earlier one, and each
 * find, or pair of finds, suggests a warp. The warp that most blocks agree with is then refined.
 * Points are complex numbers, so that one factor both scales and turns.
 */
#include "watcher/sight/motion.h"

#include <complex.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "util/memory.h"
#include "watcher/sight/scroll.h"

enum {
	BLOCK_PX = 16,
	SCOUTS = 24,      // blocks that are sought
	REACH_PX = 160,   // of that search, each way; half as far in a picture that has been scaled
	LEAST_BLOCKS = 6, // more than a cursor or a unit covers
	DRIFT_PX = 8,     // as far as clouds go between two pictures
	TILTS = 5,
	ZOOM_RUNGS = 6, // each way
};

static const double FAINTEST = 0.7;    // grey levels of detail in a block that counts
static const double MOST_UNLIKE = 0.7; // of a block's detail, or of a rival's cost, in a match
static const double NOISE = 0.15;      // of a block's detail, by which a tile differs from its twin
static const double MOST_TILT = 0.8;   // by which the shift grows from top to bottom
static const double RUNG_GROWTH = 0.14;
static const double NEAR_SHARE = 0.06;  // of the picture's width: what lies under the fingers
static const double LEAST_SHARE = 0.15; // of the detail around the fingers, that must be recognised

struct block {
	int x, y;
	double complex place; // of its middle, from the fingers
	double weight;
	double detail, still_cost;
	double nearby_cost; // the least within a pixel of that
	bool is_set_aside;
};

/* The block at `place` came from `factor * place + shift`, and in perspective from further. */
struct warp {
	double complex factor, shift;
	double tilt; // by how much the shift grows for each pixel further down
	double score;
};

struct comparison {
	struct image before, after; // their detail
	struct point at_px;
	bool seeks_zoom;
	bool has_set_aside; // then few blocks are clear, and every scout may find a twin
	double growth;      // by which the earlier picture has been scaled
	int count;
	struct block *blocks; // the nearest first
};

/* Blocks */

/* It stops counting at `limit`. */
PIXEL_LOOP static int difference(const uint8_t *a, const uint8_t *b, int width, int limit) {
	int sum = 0;
	for (int row = 0; row < BLOCK_PX && sum < limit; row++, a += width, b += width) {
#pragma GCC unroll 1 // unrolled, it would not become one instruction
		for (int column = 0; column < BLOCK_PX; column++) {
			sum += abs(a[column] - b[column]);
		}
	}
	return sum;
}

static bool is_in_sight(
	const struct comparison *both, const struct block *block, double complex by) {
	int x = block->x + (int)lrint(creal(by));
	int y = block->y + (int)lrint(cimag(by));
	return x >= 0 && y >= 0 && x <= both->after.width - BLOCK_PX &&
		y <= both->after.height - BLOCK_PX;
}

/* Of a block having come from that far away. Infinite if that is outside the picture. */
static double cost_of(const struct comparison *both, const struct block *block, double complex by) {
	if (!is_in_sight(both, block, by)) {
		return INFINITY;
	}
	int x = block->x + (int)lrint(creal(by));
	int y = block->y + (int)lrint(cimag(by));
	return difference(image_at(&both->after, block->x, block->y), image_at(&both->before, x, y),
		both->after.width, INT_MAX);
}

/* Ground that is nearer moves further, and what comes nearer also grows. */
static double complex perspective(double complex place, double complex shift, double tilt) {
	return tilt * (shift * cimag(place) + cimag(shift) * place);
}

static double complex way_of(const struct block *block, const struct warp *warp) {
	return (warp->factor - 1) * block->place + warp->shift +
		perspective(block->place, warp->shift, warp->tilt);
}

static double nearness(const struct block *block, double reach_px) {
	return pow(1 + pow(cabs(block->place) / reach_px, 2), -2);
}

static double weight_around(const struct comparison *both, const struct block *block) {
	return nearness(block, 4 * NEAR_SHARE * both->after.width);
}

static int by_weight(const void *a, const void *b) {
	double more = ((const struct block *)b)->weight - ((const struct block *)a)->weight;
	return (more > 0) - (more < 0);
}

/* Plain blocks would match anywhere, and are left out. */
static void cut_blocks(struct comparison *both) {
	int width = both->after.width;
	struct image flat = image_create(width, BLOCK_PX);
	for (int i = 0; i < width * BLOCK_PX; i++) {
		flat.grey[i] = FLAT_GREY;
	}
	both->blocks =
		allocate((size_t)(width * both->after.height / BLOCK_PX + 1) * sizeof *both->blocks);
	for (int y = 0; y + BLOCK_PX <= both->after.height; y += BLOCK_PX) {
		for (int x = 0; x + BLOCK_PX <= width; x += BLOCK_PX) {
			struct block block = {.x = x,
				.y = y,
				.place =
					(x + BLOCK_PX / 2.0 - both->at_px.x) + (y + BLOCK_PX / 2.0 - both->at_px.y) * I,
				.detail = difference(image_at(&both->after, x, y), flat.grey, width, INT_MAX)};
			block.weight = weight_around(both, &block);
			block.still_cost = cost_of(both, &block, 0);
			block.nearby_cost = block.still_cost;
			for (int i = 0; i < 9; i++) {
				int down = i / 3 - 1;
				block.nearby_cost =
					fmin(block.nearby_cost, cost_of(both, &block, i % 3 - 1 + down * I));
			}
			if (block.detail > FAINTEST * BLOCK_PX * BLOCK_PX) {
				both->blocks[both->count++] = block;
			}
		}
	}
	qsort(both->blocks, (size_t)both->count, sizeof *both->blocks, by_weight);
	image_free(&flat);
}

/*
 * A block agrees with a way that costs less than this: so it is like, and did not just stay. Nor
 * has it leapt if it may have crept, as a background that repeats seems to.
 */
static double cost_limit(const struct block *block, double complex way) {
	bool is_leap = fmax(fabs(creal(way)), fabs(cimag(way))) > DRIFT_PX;
	double rival_cost = is_leap
		? fmin(block->still_cost, block->nearby_cost - NOISE * block->detail)
		: block->still_cost;
	return MOST_UNLIKE * fmin(block->detail, rival_cost - NOISE * block->detail);
}

/*
 * How well it agrees, up to a plain match, so that tiles tie and what is unique decides. A block
 * counts by its detail, so that a faint grid or sky does not outvote what stands in front of it.
 */
static double agreement(
	const struct comparison *both, const struct block *block, double complex way) {
	return clamp(cost_limit(block, way) - cost_of(both, block, way), 0, NOISE * block->detail);
}

/* Warps */

static void consider(const struct comparison *both, struct warp warp, struct warp *best) {
	double all = 0;
	double in_sight = 0;
	warp.score = 0;
	for (const struct block *block = both->blocks; block < both->blocks + both->count; block++) {
		double complex way = way_of(block, &warp);
		warp.score += block->weight * agreement(both, block, way);
		all += block->weight;
		in_sight += is_in_sight(both, block, way) ? block->weight : 0;
	}
	// A long way leaves less to compare, which is nothing against it. Among equals the shortest
	// wins.
	if (warp.score > 0) {
		warp.score *= all / fmax(in_sight, all / 2) / (1 + cabs(warp.shift) / (8 * REACH_PX));
	}
	if (warp.score > best->score) {
		*best = warp;
	}
}

/* Copies a column that is one block wide, so that each block in it is one run of bytes. */
PIXEL_LOOP static void copy_column(uint8_t *to, const uint8_t *from, int width, int row_count) {
	for (int row = 0; row < row_count; row++, to += BLOCK_PX, from += width) {
		memcpy(to, from, BLOCK_PX);
	}
}

/* As difference(), for blocks from copy_column(). It takes a fraction of the time. */
PIXEL_LOOP static int packed_difference(const uint8_t *a, const uint8_t *b, int limit) {
	enum { HALF_BYTES = BLOCK_PX * BLOCK_PX / 2 };
	int sum = 0;
	for (int half = 0; half < 2 && sum < limit; half++, a += HALF_BYTES, b += HALF_BYTES) {
		for (int i = 0; i < HALF_BYTES; i++) {
			sum += abs(a[i] - b[i]);
		}
	}
	return sum;
}

/* Returns the way to where the block matches best, or 0 if it matches nowhere. */
PIXEL_LOOP static double complex seek(const struct comparison *both, const struct block *block) {
	int width = both->after.width;
	uint8_t own[BLOCK_PX * BLOCK_PX];
	uint8_t column[(2 * REACH_PX + BLOCK_PX) * BLOCK_PX];
	copy_column(own, image_at(&both->after, block->x, block->y), width, BLOCK_PX);
	int least = (int)cost_limit(block, 0);
	double complex way = 0;
	int reach_px = both->growth == 0 ? REACH_PX : REACH_PX / 2;
	int first_y = (int)fmax(0, block->y - reach_px);
	int last_x = (int)fmin(block->x + reach_px, width - BLOCK_PX);
	int last_y = (int)fmin(block->y + reach_px, both->after.height - BLOCK_PX);
	for (int x = (int)fmax(0, block->x - reach_px); x <= last_x; x++) {
		copy_column(
			column, image_at(&both->before, x, first_y), width, last_y - first_y + BLOCK_PX);
		const uint8_t *other = column;
		for (int y = first_y; y <= last_y; y++, other += BLOCK_PX) {
			int cost = packed_difference(own, other, least);
			if (cost < least) {
				least = cost;
				way = (x - block->x) + (y - block->y) * I;
			}
		}
	}
	return way;
}

static bool has_changed(const struct block *block) {
	return block->still_cost > (1 - MOST_UNLIKE) * block->detail;
}

/* Scouts are blocks that have changed: most of them near the fingers, and some far away. */
static void consider_finds(const struct comparison *both, struct warp *best) {
	int changed_count = 0;
	for (int i = 0; i < both->count; i++) {
		changed_count += has_changed(&both->blocks[i]);
	}
	double complex places[SCOUTS];
	double complex ways[SCOUTS];
	for (int i = 0, rank = 0, scout = 0, found = 0; i < both->count && scout < SCOUTS; i++) {
		if (!has_changed(&both->blocks[i]) ||
			rank++ < changed_count * scout * scout / (SCOUTS * SCOUTS)) {
			continue;
		}
		scout++;
		places[found] = both->blocks[i].place;
		ways[found] = seek(both, &both->blocks[i]);
		if (ways[found] == 0) {
			continue;
		}
		for (int step = 0; step < TILTS; step++) {
			double tilt = step * MOST_TILT / (TILTS - 1) / both->after.height;
			double down = cimag(ways[found]) / (1 + 2 * tilt * cimag(places[found]));
			double across = (creal(ways[found]) - tilt * down * creal(places[found])) /
				(1 + tilt * cimag(places[found]));
			consider(both, (struct warp){1, across + down * I, tilt, 0}, best);
		}
		for (int other = 0; other < found; other++) {
			double complex bend = (ways[found] - ways[other]) / (places[found] - places[other]);
			if (bend != 0 && cabs(bend) < RUNG_GROWTH) {
				consider(
					both, (struct warp){1 + bend, ways[found] - bend * places[found], 0, 0}, best);
			}
		}
		found++;
	}
}

/* How far along `axis` from a whole pixel the block matches best, by a V through three costs. */
static double fraction(const struct comparison *both, const struct block *block, double complex by,
	double complex axis) {
	double less = cost_of(both, block, by - axis);
	double more = cost_of(both, block, by + axis);
	double rise = fmax(less, more) - cost_of(both, block, by);
	return isfinite(rise) && rise > 0 ? clamp((less - more) / (2 * rise), -1, 1) : 0;
}

/* Least squares, through the blocks that agree. */
static struct warp refine(const struct comparison *both, struct warp warp) {
	double total = 0;
	double squares = 0;
	double complex places = 0;
	double complex ways = 0;
	double complex products = 0;
	for (const struct block *block = both->blocks; block < both->blocks + both->count; block++) {
		double complex way = way_of(block, &warp);
		way = rint(creal(way)) + rint(cimag(way)) * I;
		if (agreement(both, block, way) > 0) {
			way += fraction(both, block, way, 1) + fraction(both, block, way, I) * I;
			way -= perspective(block->place, warp.shift, warp.tilt);
			total += block->weight;
			squares += block->weight * pow(cabs(block->place), 2);
			places += block->weight * block->place;
			ways += block->weight * way;
			products += block->weight * way * conj(block->place);
		}
	}
	double spread = total > 0 ? squares - pow(cabs(places), 2) / total : 0;
	if (spread > total) {
		double complex bend = (products - ways * conj(places) / total) / spread;
		warp.factor = 1 + bend;
		warp.shift = (ways - bend * places) / total;
	}
	return warp;
}

/* A grid or a plain drawing has no block that is unlike all others, but zooms about the pointer. */
static struct warp find_warp(const struct comparison *both) {
	struct warp best = {.factor = 1};
	for (int step = -6; both->seeks_zoom && step <= 6; step++) {
		consider(both, (struct warp){.factor = exp(step * RUNG_GROWTH / 12)}, &best);
	}
	consider_finds(both, &best);
	// Among tiles the best find may be a twin to one side, and most pans go along one axis.
	struct warp found = best;
	consider(both, (struct warp){found.factor, creal(found.shift), found.tilt, 0}, &best);
	consider(both, (struct warp){found.factor, cimag(found.shift) * I, found.tilt, 0}, &best);
	for (int way_px = -REACH_PX; both->has_set_aside && both->growth == 0 && way_px <= REACH_PX;
		way_px += 2) {
		consider(both, (struct warp){1, way_px, found.tilt, 0}, &best);
		consider(both, (struct warp){1, way_px * I, found.tilt, 0}, &best);
	}
	struct warp refined = refine(both, refine(both, refine(both, best)));
	best.score = 0;
	consider(both, refined, &best);
	return best;
}

/* The verdict */

/* A motion, and how well it accounts for the two pictures. */
struct account {
	struct motion motion;
	struct warp warp;
	bool is_enough; // so much has stayed or moved that nothing else is worth seeking
};

/* A grid looks the same whether it has moved or not, and so is nothing against a warp. */
static bool objects(
	const struct comparison *both, const struct block *block, const struct warp *warp) {
	return block->still_cost < MOST_UNLIKE * block->detail &&
		cost_of(both, block, way_of(block, warp)) > MOST_UNLIKE * block->detail;
}

/* Bubbles and leaves cross a map that stands, so more stays among them than moves. */
static bool is_scattered(const struct comparison *both, const struct warp *warp,
	struct rect bounds_px, int moved_count) {
	int stayed_count = 0;
	for (const struct block *block = both->blocks; block < both->blocks + both->count; block++) {
		stayed_count += rect_contains(bounds_px, (struct point){block->x, block->y}) &&
			!block->is_set_aside && objects(both, block, warp);
	}
	return moved_count < LEAST_SHARE * both->count && stayed_count > 2 * moved_count;
}

static struct account account_for(const struct comparison *both) {
	struct account account = {.warp = find_warp(both)};
	int moved_count = 0;
	struct rect bounds_px = {0};
	double all = 0;
	double moved = 0;
	double stayed = 0;
	double moved_near = 0;
	double against = 0;
	double against_near = 0;
	double all_around = 0;
	double stayed_around = 0;
	for (const struct block *block = both->blocks; block < both->blocks + both->count; block++) {
		double near = block->detail * nearness(block, NEAR_SHARE * both->after.width);
		if (block->is_set_aside) {
			continue;
		}
		all += block->weight;
		all_around += weight_around(both, block);
		if (agreement(both, block, way_of(block, &account.warp)) > 0) {
			moved_count++;
			bounds_px =
				rect_union(bounds_px, (struct rect){block->x, block->y, BLOCK_PX, BLOCK_PX});
			moved += block->weight;
			moved_near += near;
		} else if (block->still_cost < MOST_UNLIKE * block->detail) {
			stayed += block->weight;
			stayed_around += weight_around(both, block);
			if (objects(both, block, &account.warp)) {
				against += block->weight;
				against_near += near;
			}
		}
	}
	account.is_enough = stayed > (1 - LEAST_SHARE) * all || moved > MOST_UNLIKE * (all - stayed);
	// A label that follows the pointer is narrow. A list is under the fingers, and a map is large.
	bool is_wide =
		moved_count >= LEAST_BLOCKS && fmin(bounds_px.width, bounds_px.height) > 2 * BLOCK_PX;
	bool is_large = moved_near > (both->growth ? LEAST_SHARE : 1) * against_near ||
		moved > LEAST_SHARE * against;
	if (!is_wide || !is_large || is_scattered(both, &account.warp, bounds_px, moved_count) ||
		moved < LEAST_SHARE * (all - stayed)) {
		account.motion.kind = stayed_around < LEAST_SHARE * all_around ? MOTION_LOST : MOTION_STILL;
		account.warp.score = 0;
		return account;
	}
	// Of the place that passed under the fingers half-way.
	double complex shift = -2 * account.warp.shift / (1 + account.warp.factor);
	account.motion = (struct motion){.kind = MOTION_MOVED,
		.shift_px = {creal(shift), cimag(shift)},
		.growth = both->growth - log(cabs(account.warp.factor)),
		.turn_rad = -carg(account.warp.factor),
		.near_share = moved_near / (moved_near + against_near),
		.whole_share = (double)moved_count / both->count};
	return account;
}

static bool creeps(const struct motion *motion) {
	return motion->kind == MOTION_MOVED && point_length(motion->shift_px) < DRIFT_PX &&
		fabs(motion->growth) < RUNG_GROWTH / 12;
}

/* A far background goes the map's way, but only about half as far. */
static bool outruns(const struct motion *near, const struct motion *far) {
	return near->kind == MOTION_MOVED &&
		point_distance(near->shift_px, point_scale(far->shift_px, 2)) <
		point_length(far->shift_px) / 2;
}

/* What moved may be clouds or a background, so the rest is looked at without it. */
static void set_aside(struct comparison *both, const struct warp *warp) {
	both->has_set_aside = true;
	for (struct block *block = both->blocks; block < both->blocks + both->count; block++) {
		double cost = cost_of(both, block, way_of(block, warp));
		block->is_set_aside = cost < cost_limit(block, 0);
		block->still_cost = fmin(block->still_cost, cost);
		block->weight = 1; // what lies under the fingers may be all cloud
	}
}

static void improve(struct account *best, struct account other) {
	if (other.warp.score > best->warp.score && !creeps(&other.motion)) {
		*best = other;
	}
}

/* Comparing */

static struct comparison compare(
	const struct image *from, const struct image *to, struct point at_px, bool seeks_zoom) {
	struct comparison both = {.before = image_detail(from),
		.after = image_detail(to),
		.at_px = at_px,
		.seeks_zoom = seeks_zoom};
	cut_blocks(&both);
	return both;
}

static void end_comparison(struct comparison *both) {
	image_free(&both->before);
	image_free(&both->after);
	free(both->blocks);
}

static struct account account_shrunk(
	struct comparison *both, const struct image *before, int rung) {
	both->growth = -rung * RUNG_GROWTH;
	struct image shrunk = image_scale(before, exp(both->growth), both->at_px);
	image_free(&both->before);
	both->before = image_detail(&shrunk);
	image_free(&shrunk);
	return account_for(both);
}

/* An enlarged picture would lack the other's detail, so a zoom in is sought backwards in time. */
static void seek_zoom(struct comparison *forwards, const struct image *before,
	const struct image *after, struct account *best) {
	struct comparison backwards = compare(after, before, forwards->at_px, true);
	for (int rung = 1; rung <= ZOOM_RUNGS && !best->is_enough; rung++) {
		improve(best, account_shrunk(forwards, before, rung));
		struct account in = account_shrunk(&backwards, after, rung);
		in.motion.shift_px = point_scale(in.motion.shift_px, -1);
		in.motion.growth *= -1;
		in.motion.turn_rad *= -1;
		improve(best, in);
	}
	end_comparison(&backwards);
}

static void seek_scroll(const struct comparison *both, struct account *best) {
	int down_px = scroll_measure_px(&both->before, &both->after, both->at_px);
	if (down_px != 0) {
		*best = (struct account){
			.motion = {.kind = MOTION_MOVED, .shift_px.y = down_px, .near_share = 1},
			.is_enough = true};
	}
}

struct motion motion_measure(
	const struct image *before, const struct image *after, struct point at_px, bool seeks_zoom) {
	if (image_equal(before, after)) {
		return (struct motion){.kind = MOTION_STILL};
	}
	struct image lit = image_lit_like(before, after);
	struct comparison both = compare(&lit, after, at_px, seeks_zoom);
	struct account best = account_for(&both);
	if (seeks_zoom && best.motion.whole_share < LEAST_SHARE) {
		seek_scroll(&both, &best);
	}
	if (best.motion.kind == MOTION_MOVED && !best.is_enough &&
		(!seeks_zoom || creeps(&best.motion))) {
		set_aside(&both, &best.warp);
		struct account rest = account_for(&both);
		if (creeps(&best.motion)) {
			best.is_enough = rest.is_enough;
			best.warp.score = 0;
			if (rest.motion.kind == MOTION_LOST && best.motion.whole_share < 0.5) {
				best = rest; // all but the clouds has changed
			}
			improve(&best, rest);
		} else if (outruns(&rest.motion, &best.motion)) {
			best = rest;
		}
	}
	if (seeks_zoom && !best.is_enough) {
		seek_zoom(&both, &lit, after, &best);
	}
	end_comparison(&both);
	image_free(&lit);
	return best.motion;
}
