/* The touch frames that a hand would make for a gesture command. */
#pragma once

#include "ipc/wire/command.h"

struct finger_path {
	int finger_count;
	struct point from_px[2], to_px[2];
	uint64_t duration_us; // on the screen, and between the taps of a double tap
	int move_count;
	int frame_count;
};

struct finger_path_frame {
	uint64_t gap_us; // since the frame before
	struct touch changes[2];
};

/* Returns false when a finger would be off the screen. */
bool finger_path_init(struct finger_path *path, const struct command *command,
	const struct screen *screen, int long_press_ms);
/* Its fingers have negative ids, so they never meet those of `touch`. */
struct finger_path_frame finger_path_frame(const struct finger_path *path, int index);
