#include "watcher/sight/image.h"

#include <math.h>
#include <stddef.h>
#include <string.h>

#include "util/memory.h"

struct image image_create(int width, int height) {
	return (struct image){width, height, allocate((size_t)width * (size_t)height)};
}

struct image image_copy(const struct image *image) {
	if (!image->grey) {
		return *image;
	}
	struct image copy = image_create(image->width, image->height);
	memcpy(copy.grey, image->grey, (size_t)image->width * (size_t)image->height);
	return copy;
}

bool image_equal(const struct image *a, const struct image *b) {
	return a->width == b->width && a->height == b->height &&
		memcmp(a->grey, b->grey, (size_t)a->width * (size_t)a->height) == 0;
}

void image_free(struct image *image) {
	free(image->grey);
	*image = (struct image){0};
}

static int within(int index, int count) {
	if (index < 0) {
		return 0;
	}
	return index < count ? index : count - 1;
}

/* Blurs and shrinks each row, and writes it as a column. Twice over, that does both axes. */
PIXEL_LOOP static struct image soften_rows(const struct image *image, double scale) {
	enum { TAPS_MAX = 32, WHOLE = 1024 };
	struct image turned = image_create(image->height, (int)fmax(1, image->width * scale));
	double reach = fmin(2.5 / scale, TAPS_MAX / 2.0 - 1);
	for (int to = 0; to < turned.height; to++) {
		double middle = (to + 0.5) / scale - 0.5;
		int first = (int)ceil(middle - reach);
		int count = (int)floor(middle + reach) - first + 1;
		int weights[TAPS_MAX] = {0};
		int columns[TAPS_MAX] = {0};
		int total = 0;
		for (int i = 0; i < count; i++) {
			weights[i] = (int)(WHOLE * (1 - fabs(first + i - middle) / reach));
			columns[i] = within(first + i, image->width);
			total += weights[i];
		}
		for (int y = 0; y < image->height && total > 0; y++) {
			const uint8_t *row = image_at(image, 0, y);
			int sum = total / 2;
			for (int i = 0; i < count; i++) {
				sum += weights[i] * row[columns[i]];
			}
			*image_at(&turned, y, to) = (uint8_t)(sum / total);
		}
	}
	return turned;
}

/* The same blur at full size. Each picture of a pan needs it, so it reads memory in order. */
PIXEL_LOOP static struct image blur(const struct image *image, ptrdiff_t stride) {
	struct image soft = image_copy(image);
	const uint8_t *restrict from = image->grey;
	uint8_t *restrict to = soft.grey;
	ptrdiff_t end = (ptrdiff_t)image->width * image->height - 2 * stride;
	for (ptrdiff_t i = 2 * stride; i < end; i++) {
		uint16_t sum = (uint16_t)(from[i - 2 * stride] + from[i + 2 * stride] +
			4 * (from[i - stride] + from[i + stride]) + 6 * from[i]);
		to[i] = (uint8_t)((sum + 8) / 16);
	}
	return soft;
}

struct image image_soften(const struct image *image, double scale) {
	if (scale == 1) {
		struct image across = blur(image, 1);
		struct image soft = blur(&across, image->width);
		image_free(&across);
		return soft;
	}
	struct image turned = soften_rows(image, scale);
	struct image soft = soften_rows(&turned, scale);
	image_free(&turned);
	return soft;
}
