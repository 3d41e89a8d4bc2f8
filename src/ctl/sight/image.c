#include "ctl/sight/image.h"

#include <math.h>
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
static struct image soften_rows(const struct image *image, double scale) {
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

struct image image_soften(const struct image *image, double scale) {
	struct image turned = soften_rows(image, scale);
	struct image soft = soften_rows(&turned, scale);
	image_free(&turned);
	return soft;
}
