/* The pages that are open. It hands them their fingers, and carries out what they return. */
#pragma once

#include "panel/base/page.h"

/* Where a page can lie, bottom first. */
enum slot {
	SLOT_NOTICE,
	SLOT_DIALOG,
	SLOT_BAR,
	SLOT_QUESTION,
	SLOT_PAGE,
	SLOT_LEGEND,
	SLOT_COUNTDOWN,
	SLOT_MESSAGE,
	SLOT_COUNT
};

enum { PILE_MAX = 8 };

/* A page, over those that Back leads to. */
struct pile {
	int count;
	struct {
		const struct page *page;
		void *self;
	} items[PILE_MAX];
	struct sheet sheet; // of the top one
};

/* What only tapbooth can do. */
struct desk_output {
	void (*switch_key)(void *data, uint16_t code, bool pressed);
	/* The outcome's changes, chore, message and answer. */
	void (*request)(void *data, const struct outcome *outcome);
	void *data;
};

struct desk {
	const struct world *world;
	struct desk_output output;
	struct pile piles[SLOT_COUNT];
	bool held[KEY_CNT];
	uint32_t question_serial;
};

void desk_init(struct desk *desk, const struct world *world, struct desk_output output);
void desk_finish(struct desk *desk);

/* Each of these leaves the sheets up to date. */

/* The world may have changed. */
void desk_follow(struct desk *desk);
/* `code` is as in the protocol's event `call`. */
void desk_call(struct desk *desk, uint16_t code);
/* Returns whether it has changed the world, so that the next touch should wait for the new one. */
bool desk_touch(struct desk *desk, const struct finger_change *change);
/* Replaces whatever is open in SLOT_PAGE. NULL closes it. */
void desk_open(struct desk *desk, const struct page *page);

/* NULL if none is open there. */
const struct page *desk_page(const struct desk *desk, enum slot slot);
/* The slot whose page gets a finger that lands there, or -1. */
int desk_slot_at(const struct desk *desk, struct point output_px);
struct panel_view desk_view(const struct desk *desk);
