#include "ctl/shot.h"

#include <errno.h>
#include <png.h>
#include <string.h>

#include "ctl/ctl.h"
#include "util/memory.h"

enum { SIDE_MAX_PX = 16384 };

int shot_padded_row_bytes(int row_bytes) {
	return (row_bytes + 3) / 4 * 4;
}

struct shot shot_create(int width, int height) {
	int stride_bytes = shot_padded_row_bytes(width * SHOT_PIXEL_BYTES);
	return (struct shot){
		width, height, stride_bytes, allocate((size_t)stride_bytes * (size_t)height)};
}

void shot_free(struct shot *shot) {
	free(shot->pixels);
	*shot = (struct shot){0};
}

static const uint8_t *pixel_at(const struct shot *shot, double x, double y) {
	return shot->pixels + (size_t)y * (size_t)shot->stride_bytes + (size_t)x * SHOT_PIXEL_BYTES;
}

struct rect shot_difference_px(const struct shot *a, const struct shot *b, struct rect part_px) {
	if (a->width != b->width || a->height != b->height) {
		return part_px;
	}
	struct rect found_px = {0};
	for (int y = (int)part_px.y; y < part_px.y + part_px.height; y++) {
		const uint8_t *row = pixel_at(a, part_px.x, y);
		const uint8_t *other = pixel_at(b, part_px.x, y);
		int first = 0;
		int end = (int)part_px.width * SHOT_PIXEL_BYTES;
		if (memcmp(row, other, (size_t)end) == 0) {
			continue;
		}
		while (row[first] == other[first]) {
			first++;
		}
		while (row[end - 1] == other[end - 1]) {
			end--;
		}
		int left = first / SHOT_PIXEL_BYTES;
		int right = (end - 1) / SHOT_PIXEL_BYTES;
		found_px = rect_union(found_px, (struct rect){part_px.x + left, y, right - left + 1, 1});
	}
	return found_px;
}

bool shot_write_png(const struct shot *shot, struct rect part_px, FILE *file, const char *name) {
	png_image image = {.version = PNG_IMAGE_VERSION,
		.width = (png_uint_32)part_px.width,
		.height = (png_uint_32)part_px.height,
		.format = PNG_FORMAT_RGB,
		.flags = PNG_IMAGE_FLAG_FAST};
	bool is_written = png_image_write_to_stdio(&image, file, false,
						  pixel_at(shot, part_px.x, part_px.y), shot->stride_bytes, NULL) &&
		fflush(file) == 0;
	if (!is_written) {
		complain("%s: %s", name, strerror(errno));
	}
	return is_written;
}

struct shot shot_read_png(const char *path) {
	png_image image = {.version = PNG_IMAGE_VERSION};
	struct shot shot = {0};
	if (png_image_begin_read_from_file(&image, path) && image.width <= SIDE_MAX_PX &&
		image.height <= SIDE_MAX_PX) {
		image.format = PNG_FORMAT_RGB;
		shot = shot_create((int)image.width, (int)image.height);
		if (!png_image_finish_read(&image, NULL, shot.pixels, shot.stride_bytes, NULL)) {
			shot_free(&shot);
		}
	}
	if (!shot.pixels) {
		complain("%s: %s", path, image.message[0] ? image.message : "larger than any screen");
	}
	png_image_free(&image);
	return shot;
}
