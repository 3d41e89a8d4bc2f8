#pragma once

#include "ipc/wire/command.h"

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline bool is_on_screen(const struct touch *touch, struct size screen_px) {
	struct point at = touch->output_px;
	return !phase_has_point(touch->phase) ||
		(at.x >= 0 && at.x < screen_px.width && at.y >= 0 && at.y < screen_px.height);
}
