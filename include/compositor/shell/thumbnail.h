/*
 * A small grey copy of the game's own picture, for the watcher. It is drawn from the game's
 * buffers, so it shows no cursor, panel or magnifier of ours, and leaves the output alone.
 */
#pragma once

#include <wlr/types/wlr_output.h>

#include "compositor/shell/picture.h"

/* A zeroed one is empty, and may be finished. */
struct thumbnail {
	struct wlr_buffer *buffer; // twice as wide and as high, so that every pixel of the game counts
	int width, height;
};

/* Starts the drawing, with `side_px` as the longer side. Returns false if the renderer fails. */
bool thumbnail_begin(struct thumbnail *thumbnail, const struct picture *picture,
	struct wlr_output *output, struct rect game_px, int side_px);
/* Whether it can be read without waiting for the GPU. */
bool thumbnail_is_drawn(const struct thumbnail *thumbnail);
/* A byte for each pixel, row after row, for the caller to free. NULL if the renderer fails. */
uint8_t *thumbnail_read(const struct thumbnail *thumbnail, struct wlr_renderer *renderer);
void thumbnail_finish(struct thumbnail *thumbnail);
