#include "watcher/sight/landmark.h"

#include <limits.h>
#include <math.h>

#include "util/memory.h"

enum {
	PATCH_SIDE = 12, // samples, two pixels apart
	PATCH_BYTES = PATCH_SIDE * PATCH_SIDE,
	MARGIN_PX = PATCH_SIDE,
	SPOT_PX = 3, // the radius of a landmark, and the least distance between two
	FAINTEST = 3,
	NEARBY_PX = 6, // as far as weather drifts between two pictures
};

// Limits on how much two patches differ: against their contrast, and against the next best.
static const double MOST_UNLIKE = 0.7;
static const double MOST_OF_TWIN = 0.8;
static const double LEAST_CHANGE = 0.2;

static const double STAYING_SHARE = 0.15; // of the landmarks that have changed

struct patch {
	uint8_t grey[PATCH_BYTES];
};

struct landmark {
	struct patch patch;
	struct point at_px; // in the picture at its full size
	int strength;
};

struct landmarks {
	int count, unchanged_count;
	struct landmark *items;
};

PIXEL_LOOP static struct patch patch_at(const struct image *image, int x, int y) {
	struct patch patch;
	for (int row = 0; row < PATCH_SIDE; row++) {
		const uint8_t *pixel = image_at(image, x - PATCH_SIDE + 1, y - PATCH_SIDE + 1 + 2 * row);
		for (int column = 0; column < PATCH_SIDE; column++, pixel += 2) {
			patch.grey[row * PATCH_SIDE + column] = *pixel;
		}
	}
	return patch;
}

PIXEL_LOOP static int unlikeness(const struct patch *a, const struct patch *b) {
	int sum = 0;
	for (int i = 0; i < PATCH_BYTES; i++) {
		sum += abs(a->grey[i] - b->grey[i]);
	}
	return sum;
}

static int contrast(const struct patch *patch) {
	struct patch flat = {0};
	uint8_t mean = (uint8_t)(unlikeness(patch, &flat) / PATCH_BYTES);
	for (int i = 0; i < PATCH_BYTES; i++) {
		flat.grey[i] = mean;
	}
	return unlikeness(patch, &flat);
}

/* How much each pixel stands out in every direction. Along a plain edge it does not. */
PIXEL_LOOP static struct image strengths(const struct image *soft) {
	const int row = soft->width;
	const int ways[] = {
		SPOT_PX, SPOT_PX * row, (SPOT_PX - 1) * (row + 1), (SPOT_PX - 1) * (row - 1)};
	struct image strength = image_create(soft->width, soft->height);
	for (int y = MARGIN_PX; y < soft->height - MARGIN_PX; y++) {
		for (int x = MARGIN_PX; x < soft->width - MARGIN_PX; x++) {
			const uint8_t *pixel = image_at(soft, x, y);
			int least = UINT8_MAX;
			for (int i = 0; i < 4; i++) {
				int bend = abs(2 * *pixel - pixel[ways[i]] - pixel[-ways[i]]);
				least = bend < least ? bend : least;
			}
			*image_at(&strength, x, y) = (uint8_t)least;
		}
	}
	return strength;
}

/* Of equals, the last in reading order is the peak. */
PIXEL_LOOP static bool is_peak(const struct image *strength, int x, int y) {
	const uint8_t *own = image_at(strength, x, y);
	for (int dy = -SPOT_PX; dy <= SPOT_PX; dy++) {
		for (int dx = -SPOT_PX; dx <= SPOT_PX; dx++) {
			const uint8_t *other = image_at(strength, x + dx, y + dy);
			if (*other > *own || (*other == *own && other > own)) {
				return false;
			}
		}
	}
	return true;
}

static bool has_changed(const struct image *own, const struct image *other, struct point at_px) {
	struct patch here = patch_at(own, (int)at_px.x, (int)at_px.y);
	struct patch there = patch_at(other, (int)at_px.x, (int)at_px.y);
	return unlikeness(&here, &there) > LEAST_CHANGE * contrast(&here);
}

/* The landmarks of `own`, seen at that scale, where `other` shows something else. */
static struct landmarks survey(const struct image *own, const struct image *other, double scale) {
	struct image soft = image_soften(own, scale);
	struct image strength = strengths(&soft);
	size_t most = (size_t)(soft.width / SPOT_PX + 1) * (size_t)(soft.height / SPOT_PX + 1);
	struct landmarks found = {.items = allocate(most * sizeof *found.items)};
	for (int y = MARGIN_PX; y < soft.height - MARGIN_PX; y++) {
		for (int x = MARGIN_PX; x < soft.width - MARGIN_PX; x++) {
			if (*image_at(&strength, x, y) < FAINTEST || !is_peak(&strength, x, y)) {
				continue;
			}
			struct point at_px = {(x + 0.5) / scale, (y + 0.5) / scale};
			if (has_changed(own, other, at_px)) {
				found.items[found.count++] =
					(struct landmark){patch_at(&soft, x, y), at_px, *image_at(&strength, x, y)};
			} else {
				found.unchanged_count++;
			}
		}
	}
	image_free(&soft);
	image_free(&strength);
	return found;
}

/* Returns NULL unless one alone is like it. */
PIXEL_LOOP static const struct landmark *recognise(
	const struct landmark *landmark, const struct landmarks *among) {
	const struct landmark *best = NULL;
	int least = INT_MAX;
	int next = INT_MAX;
	for (const struct landmark *each = among->items; each < among->items + among->count; each++) {
		int cost = unlikeness(&landmark->patch, &each->patch);
		if (cost < least) {
			next = least;
			least = cost;
			best = each;
		} else if (cost < next) {
			next = cost;
		}
	}
	// A tile's twin may differ by noise alone, which the added level for each sample outweighs.
	bool is_alone = least + PATCH_BYTES / 2.0 < MOST_OF_TWIN * next;
	return is_alone && least < MOST_UNLIKE * contrast(&landmark->patch) ? best : NULL;
}

void landmarks_pair(
	const struct image *before, const struct image *after, double scale, struct pairs *pairs) {
	struct landmarks from = survey(before, after, fmin(1, scale));
	struct landmarks to = survey(after, before, fmin(1, 1 / scale));
	pairs->count = 0;
	int stayed_count = 0;
	// The strongest of each run of neighbours, so that they come from all over the picture.
	int run = from.count / PAIRS_MAX + 1;
	for (int first = 0; first < from.count; first += run) {
		const struct landmark *chosen = &from.items[first];
		for (int i = first; i < first + run && i < from.count; i++) {
			chosen = from.items[i].strength > chosen->strength ? &from.items[i] : chosen;
		}
		const struct landmark *found = recognise(chosen, &to);
		// One that has changed and yet stayed put lies beside something that moved.
		if (found && point_distance(found->at_px, chosen->at_px) > 1.5) {
			pairs->items[pairs->count++] = (struct pair){chosen->at_px, found->at_px};
		} else if (found) {
			stayed_count += run;
		}
	}
	// A shift of less than a pixel changes all fine detail. Those with a twin have then stayed too.
	bool has_stayed =
		stayed_count > STAYING_SHARE * from.count && stayed_count > pairs->count * run;
	pairs->changed_share = (has_stayed ? pairs->count * run : fmax(0, from.count - stayed_count)) /
		fmax(1, from.count + from.unchanged_count);
	free(from.items);
	free(to.items);
}

static bool is_inside(const struct image *image, int x, int y) {
	return x >= MARGIN_PX && y >= MARGIN_PX && x < image->width - MARGIN_PX &&
		y < image->height - MARGIN_PX;
}

static bool matches_nearby(
	const struct image *before, const struct image *after, struct pair pair) {
	struct patch own = patch_at(before, (int)pair.from.x, (int)pair.from.y);
	struct patch partner = patch_at(after, (int)pair.to.x, (int)pair.to.y);
	double limit = unlikeness(&own, &partner) / MOST_OF_TWIN + PATCH_BYTES / 2.0;
	for (int y = (int)pair.from.y - NEARBY_PX; y <= (int)pair.from.y + NEARBY_PX; y++) {
		for (int x = (int)pair.from.x - NEARBY_PX; x <= (int)pair.from.x + NEARBY_PX; x++) {
			struct patch near = is_inside(after, x, y) ? patch_at(after, x, y) : (struct patch){0};
			if (unlikeness(&own, &near) < limit) {
				return true;
			}
		}
	}
	return false;
}

bool landmarks_repeat(
	const struct image *before, const struct image *after, const struct pairs *pairs) {
	enum { SAMPLES = 8 };
	if (point_distance(pairs->items[0].from, pairs->items[0].to) < 3 * NEARBY_PX) {
		return false;
	}
	struct image soft_before = image_soften(before, 1);
	struct image soft_after = image_soften(after, 1);
	int count = 0;
	for (int i = 0; i < SAMPLES; i++) {
		count += matches_nearby(&soft_before, &soft_after, pairs->items[i * pairs->count / SAMPLES])
			? 1
			: 0;
	}
	image_free(&soft_before);
	image_free(&soft_after);
	return count > SAMPLES / 2;
}
