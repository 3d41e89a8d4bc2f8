/*
 * A page is a value: it lists widgets from its own state and the context, and answers a touch with
 * an outcome. It reaches no other page, but for naming the one that it opens.
 */
#pragma once

#include "panel/base/sheet.h"

struct page {
	const char *name;         // as `status` has it
	const char *route;        // of its fingers, as the socket's events have it; NULL to take none
	size_t size;              // of its state, `self`, which starts as zeros
	bool is_modal;            // the game gets no finger, and is dimmed
	bool hides_controls;      // it lies where they do
	bool claims_only_buttons; // tapbooth itself takes the taps on the rest
	bool slides_in;           // from the menu's edge

	void (*list)(const void *self, const struct page_context *context, struct sheet *sheet);

	// Any of the rest may be NULL.

	/* It has been opened, or returned to, with an outcome's subject. */
	void (*enter)(void *self, const struct page_context *context, const char *subject);
	/* The context may have changed. */
	void (*follow)(void *self, const struct page_context *context);
	press_handler *tapped_beside;
	/* Marks the keys that it holds down. They are released when it no longer does, or closes. */
	void (*hold)(const void *self, bool held[KEY_CNT]);
	/* Says what it does to the game's picture. */
	void (*frame)(const void *self, const struct page_context *context, struct panel_view *view);
};

/* Handlers that many pages share. */
struct outcome go_back(const struct press *press);
struct outcome go_out(const struct press *press);
/* The widget's index is the request. */
struct outcome run_request(const struct press *press);

/* For what cannot be taken back: it takes one tap to ask, and a second, separate tap to do it. */
struct confirmation {
	bool is_asking;
	int index; // of the widget
	uint32_t asked_ms;
};

/* Takes a tap. Returns whether it is the one that confirms. */
bool confirm(struct confirmation *confirmation, const struct press *press);
/* Makes the widget ask, if it is the one that does. */
void confirmation_show(
	const struct confirmation *confirmation, struct widget *widget, const char *consequence);
