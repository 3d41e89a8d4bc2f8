#include "watcher/sight/image.h"

#include <math.h>
#include <stddef.h>
#include <string.h>

#include "util/memory.h"

enum { PLAIN_DIFFERENCE = 20 };

static size_t bytes_of(const struct image *image) {
	return (size_t)image->width * (size_t)image->height;
}

struct image image_create(int width, int height) {
	return (struct image){width, height, allocate((size_t)width * (size_t)height + 1)};
}

struct image image_copy(const struct image *image) {
	if (!image->grey) {
		return *image;
	}
	struct image copy = image_create(image->width, image->height);
	memcpy(copy.grey, image->grey, bytes_of(image));
	return copy;
}

bool image_same_size(const struct image *a, const struct image *b) {
	return a->width == b->width && a->height == b->height;
}

bool image_equal(const struct image *a, const struct image *b) {
	return image_same_size(a, b) && memcmp(a->grey, b->grey, bytes_of(a)) == 0;
}

void image_free(struct image *image) {
	free(image->grey);
	*image = (struct image){0};
}

bool image_differs(const struct image *a, const struct image *b, int x, int y) {
	return abs(*image_at(a, x, y) - *image_at(b, x, y)) > PLAIN_DIFFERENCE;
}

/* The median ratio counts, since a bright dialog that opens is no change of light. */
PIXEL_LOOP struct image image_lit_like(const struct image *image, const struct image *other) {
	enum { ONE = 32, RATIOS = 4 * ONE, SAMPLE_STEP = 7 };
	int counts[RATIOS] = {0};
	int total = 0;
	for (size_t i = 0; i < bytes_of(image); i += SAMPLE_STEP) {
		if (image->grey[i] > PLAIN_DIFFERENCE) {
			int ratio = (ONE * other->grey[i] + image->grey[i] / 2) / image->grey[i];
			counts[ratio < RATIOS ? ratio : RATIOS - 1]++;
			total++;
		}
	}
	int median = 0;
	for (int below = counts[0]; 2 * below < total; below += counts[median]) {
		median++;
	}
	struct image lit = image_copy(image);
	for (size_t i = 0; median != ONE && total > 0 && i < bytes_of(image); i++) {
		int level = image->grey[i] * median / ONE;
		lit.grey[i] = (uint8_t)(level > UINT8_MAX ? UINT8_MAX : level);
	}
	return lit;
}

/* Mixes each pixel with those that lie `stride` before and after it. */
PIXEL_LOOP static void blur(struct image *image, ptrdiff_t stride) {
	struct image sharp = image_copy(image);
	const uint8_t *restrict from = sharp.grey;
	uint8_t *restrict to = image->grey;
	ptrdiff_t end = (ptrdiff_t)bytes_of(image) - stride;
	for (ptrdiff_t i = stride; i < end; i++) {
		to[i] = (uint8_t)((from[i - stride] + 2 * from[i] + from[i + stride] + 2) / 4);
	}
	image_free(&sharp);
}

/* Scales each row, and writes it as a column. Twice over, that does both axes. */
PIXEL_LOOP static struct image scale_rows(const struct image *image, double scale, double about) {
	struct image turned = image_create(image->height, image->width);
	for (int x = 0; x < image->width; x++) {
		double from = clamp(about + (x - about) / scale, 0, image->width - 1.001);
		int right_share = (int)(256 * (from - floor(from)));
		for (int y = 0; y < image->height; y++) {
			const uint8_t *left = image_at(image, (int)from, y);
			*image_at(&turned, y, x) =
				(uint8_t)((left[0] * (256 - right_share) + left[1] * right_share) / 256);
		}
	}
	return turned;
}

struct image image_scale(const struct image *image, double scale, struct point about_px) {
	struct image soft = image_copy(image);
	if (scale < M_SQRT1_2) { // or some pixels would not count at all
		blur(&soft, 1);
		blur(&soft, image->width);
	}
	struct image turned = scale_rows(&soft, scale, about_px.x);
	image_free(&soft);
	struct image scaled = scale_rows(&turned, scale, about_px.y);
	image_free(&turned);
	return scaled;
}

PIXEL_LOOP struct image image_detail(const struct image *image) {
	struct image detail = image_copy(image);
	blur(&detail, 1);
	blur(&detail, image->width);
	struct image light = image_copy(&detail);
	for (ptrdiff_t reach = 2; reach <= 4; reach += 2) {
		blur(&light, reach);
		blur(&light, reach * image->width);
	}
	uint8_t *restrict to = detail.grey;
	const uint8_t *restrict lights = light.grey;
	for (size_t i = 0, count = bytes_of(image); i < count; i++) {
		int level = FLAT_GREY + to[i] - lights[i];
		level = level < 0 ? 0 : level;
		to[i] = (uint8_t)(level > UINT8_MAX ? UINT8_MAX : level);
	}
	image_free(&light);
	return detail;
}
