/* Spots of a picture that can be recognised in another, and pairs of them. */
#pragma once

#include "watcher/sight/image.h"

enum { PAIRS_MAX = 512 };

struct pair {
	struct point from, to;
};

struct pairs {
	int count;
	struct pair items[PAIRS_MAX];
	double changed_share; // of the first picture's landmarks
};

/*
 * Finds again in `after` the landmarks of `before`, supposing that they have grown about `scale`
 * times. It leaves out those that stayed put, as on a panel, and those with a twin, as on a tile.
 */
void landmarks_pair(
	const struct image *before, const struct image *after, double scale, struct pairs *pairs);
/*
 * Whether those pairs, of pictures of one scale, match as well near where they began. They are then
 * a pattern that repeats, whose true partners were missed, and show no motion.
 */
bool landmarks_repeat(
	const struct image *before, const struct image *after, const struct pairs *pairs);
