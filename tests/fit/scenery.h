/* An endless map: tiles that are all alike, with a house of its own on one in five. */
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

enum { TILE_PX = 24 };

static inline uint32_t scramble(int x, int y) {
	uint32_t bits = (uint32_t)x * 0x9e3779b1U ^ ((uint32_t)y + 0x7f4a7c15U) * 0x85ebca77U;
	bits = (bits ^ bits >> 15) * 0xc2b2ae3dU;
	return bits ^ bits >> 13;
}

static inline uint8_t scenery_grey(double x_px, double y_px) {
	int column = (int)floor(x_px / TILE_PX);
	int row = (int)floor(y_px / TILE_PX);
	int across = (int)(x_px - column * TILE_PX) / 4;
	int down = (int)(y_px - row * TILE_PX) / 4;
	if (scramble(column, row) % 5 == 0) {
		return (uint8_t)scramble(column * 6 + across, row * 6 + down);
	}
	return (uint8_t)(80 + scramble(across, down) % 64);
}

/* Lines of made-up letters, each line of a length of its own, on a plain ground. */
static inline uint8_t text_grey(int x_px, int y_px) {
	enum { LINE_PX = 12, LETTER_PX = 6 };
	int line = y_px / LINE_PX;
	bool is_letter = y_px % LINE_PX < 8 && x_px < 70 + (int)(scramble(line, 5) % 80) &&
		scramble(x_px / LETTER_PX, line) % 6 != 0;
	return is_letter && scramble(x_px / 2, y_px / 2) % 2 ? 30 : 220;
}

/* Clouds with shapes of their own cover a third of the sky. */
static inline uint8_t clouded_grey(uint8_t ground, double x_px, double y_px) {
	enum { CLOUD_PX = 60, TUFT_PX = 5 };
	if (scramble((int)floor(x_px / CLOUD_PX), 77 + (int)floor(y_px / CLOUD_PX)) % 3 != 0) {
		return ground;
	}
	return (uint8_t)(ground / 4 + 100 +
		scramble((int)floor(x_px / TUFT_PX), (int)floor(y_px / TUFT_PX) - 500) % 90);
}
