/* Finds a list or a text that has scrolled, which is often too small to be seen block by block. */
#pragma once

#include "watcher/sight/image.h"

/*
 * How far down all has gone that changed around that point, or 0 if it did not go as one. The
 * pictures are from image_detail(), and have one size.
 */
int scroll_measure_px(const struct image *before, const struct image *after, struct point at_px);
