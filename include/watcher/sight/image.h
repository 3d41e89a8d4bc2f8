/* A small grey picture. Like all of this folder, it knows no game, no socket and no clock. */
#pragma once

#include <stdint.h>

#include "core/base/geometry.h"

// Nearly all the time goes into such loops, and sanitizers would keep them from being vectorised.
#define PIXEL_LOOP __attribute__((no_sanitize("address", "undefined")))

/* A zeroed one is empty, and may be freed. */
struct image {
	int width, height;
	uint8_t *grey; // row after row
};

/* All black. */
struct image image_create(int width, int height);
struct image image_copy(const struct image *image);
bool image_equal(const struct image *a, const struct image *b);
void image_free(struct image *image);

PIXEL_LOOP static inline uint8_t *image_at(const struct image *image, int x, int y) {
	return &image->grey[y * image->width + x];
}

/* A softened copy, `scale` times the size. The scale is at most 1. */
struct image image_soften(const struct image *image, double scale);
