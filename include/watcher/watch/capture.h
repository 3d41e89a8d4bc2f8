/* Pictures of an output, by screencopy. */
#pragma once

#include "watcher/sight/image.h"

struct capture;

/* Returns NULL if that display cannot be reached, or has no such output. */
struct capture *capture_open(const char *display_path, const char *output_name);
void capture_close(struct capture *capture);
/*
 * That part of the output, upright, with `shrink` pixels a side made one, and when it was composed.
 * Empty on failure.
 */
struct image capture_take(
	struct capture *capture, struct rect area_px, int shrink, uint64_t *time_us);
