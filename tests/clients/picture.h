/* What every probe shows: colours that a screenshot can tell apart. */
#pragma once

#include <stdint.h>

struct area {
	int x, y, width, height;
};

struct patch {
	struct area area;
	uint32_t argb;
};

enum { QUARTER_COUNT = 4 };

/* Red and green above blue and yellow. */
static inline struct patch picture_quarter(int quarter, int width, int height) {
	static const uint32_t colours[QUARTER_COUNT] = {0xffff0000, 0xff00ff00, 0xff0000ff, 0xffffff00};
	struct area area = {
		.x = quarter % 2 * (width / 2),
		.y = quarter / 2 * (height / 2),
		.width = (width + quarter % 2) / 2,
		.height = (height + quarter / 2) / 2,
	};
	return (struct patch){area, colours[quarter]};
}

static const struct patch popup_patch = {{100, 100, 200, 100}, 0xffff00ff};
static const struct patch dialog_patch = {{200, 200, 300, 200}, 0xff00ffff};
static const struct patch cursor_patch = {{0, 0, 16, 16}, 0xffffffff};
