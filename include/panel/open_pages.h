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

enum { PAGE_STACK_MAX = 8 };

/* A page, over those that Back leads to. */
struct page_stack {
	int count;
	struct {
		const struct page *page;
		void *self;
	} items[PAGE_STACK_MAX];
	struct sheet sheet; // of the top one
};

/* What only tapbooth can do. */
struct open_pages_output {
	void (*switch_key)(void *data, uint16_t code, bool pressed);
	/* The outcome's changes, request, message and answer. */
	void (*request)(void *data, const struct outcome *outcome);
	void *data;
};

struct open_pages {
	const struct page_context *context;
	struct open_pages_output output;
	struct page_stack stacks[SLOT_COUNT];
	bool held[KEY_CNT];
	uint32_t question_serial;
};

void open_pages_init(struct open_pages *open_pages, const struct page_context *context,
	struct open_pages_output output);

/* Each of these leaves the sheets up to date. */

/* The context may have changed. */
void open_pages_follow(struct open_pages *open_pages);
/* `code` is as in the protocol's event `call`. */
void open_pages_call(struct open_pages *open_pages, uint16_t code);
/* Returns whether it has changed the context, so that the next touch should wait for the new one.
 */
bool open_pages_touch(struct open_pages *open_pages, const struct finger_change *change);
/* Replaces whatever is open in SLOT_PAGE. NULL closes it. */
void open_pages_open(struct open_pages *open_pages, const struct page *page);

/* NULL if none is open there. */
const struct page *open_pages_page(const struct open_pages *open_pages, enum slot slot);
/* The slot whose page gets a finger that lands there, or -1. */
int open_pages_slot_at(const struct open_pages *open_pages, struct point output_px);
struct panel_view open_pages_view(const struct open_pages *open_pages);
