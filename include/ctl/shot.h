/* A picture of the screen: upright, with a byte each for red, green and blue. */
#pragma once

#include <stdint.h>
#include <stdio.h>

#include "core/base/geometry.h"

enum { SHOT_PIXEL_BYTES = 3 };

struct shot {
	int width, height, stride_bytes;
	uint8_t *pixels; // NULL for none
};

/* pixman needs each row of a picture to start at a multiple of four bytes. */
int shot_padded_row_bytes(int row_bytes);

struct shot shot_create(int width, int height);
void shot_free(struct shot *shot);

/* Around the pixels of that part that differ. It is all of the part if the two sizes do. */
struct rect shot_difference_px(const struct shot *a, const struct shot *b, struct rect part_px);

/* Each complains on failure. */
bool shot_write_png(const struct shot *shot, struct rect part_px, FILE *file, const char *name);
struct shot shot_read_png(const char *path);
