/* The tab that shows, at the start, where the menu comes from. It has no text, and so no font. */
#pragma once

#include "ui/sprite.h"

struct handle {
	struct sprite sprite;
	bool has_begun, is_over;
	uint64_t began_us;
};

/* Returns when it next changes. */
uint64_t handle_update(struct handle *handle, const struct easel *easel);
