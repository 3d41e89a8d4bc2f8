/* What a page wants to happen. A zeroed outcome is nothing. */
#pragma once

#include "config/table.h"
#include "overlay/wire/shared.h"

enum { SUBJECT_MAX = FIELD_KEY_MAX };

enum way {
	WAY_STAY,
	WAY_INTO,    // opens `page` over this one
	WAY_INSTEAD, // opens `page`, with nothing to go back to
	WAY_BACK,
	WAY_OUT,
};

struct outcome {
	enum way way;
	const struct page *page;
	char subject[SUBJECT_MAX]; // for the page that the way leads to
	int turned_leaves;

	int change_count; // settings that change together, as one step for Undo
	struct change {
		char key[FIELD_KEY_MAX], value[TEXT_MAX_BYTES];
	} *changes; // freed by whoever carries it out
	enum request request;
	uint16_t pressed_code;      // a key or built-in action, pressed and released
	const char *title, *detail; // a message, in English
	const char *command;        // of the game to start
	const char *answer;         // to the question that shows
};

/* `subject` may be NULL. */
struct outcome outcome_going(enum way way, const struct page *page, const char *subject);
void outcome_set(struct outcome *outcome, const char *key, const char *value);
