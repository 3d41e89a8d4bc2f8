/* A small grey picture. Like all of this folder, it knows no game, no socket and no clock. */
#pragma once

#include <stdint.h>

#include "core/base/geometry.h"

// Nearly all the time goes into such loops, and sanitizers would keep them from being vectorised.
#define PIXEL_LOOP __attribute__((no_sanitize("address", "undefined")))

enum { FLAT_GREY = 128 };

/* A zeroed one is empty, and may be freed. */
struct image {
	int width, height;
	uint8_t *grey; // row after row
};

/* All black. */
struct image image_create(int width, int height);
struct image image_copy(const struct image *image);
bool image_same_size(const struct image *a, const struct image *b);
bool image_equal(const struct image *a, const struct image *b);
void image_free(struct image *image);

PIXEL_LOOP static inline uint8_t *image_at(const struct image *image, int x, int y) {
	return &image->grey[y * image->width + x];
}

/* Whether two pictures of one size plainly differ at that pixel. */
bool image_differs(const struct image *a, const struct image *b, int x, int y);
/* A copy that is made as bright as the other picture, if the light has changed between them. */
struct image image_lit_like(const struct image *image, const struct image *other);
/* A copy of the same size, in which all is `scale` times as far from that point. */
struct image image_scale(const struct image *image, double scale, struct point about_px);
/* Its detail alone, around FLAT_GREY, without its light and without the noise of single pixels. */
struct image image_detail(const struct image *image);
